import type { ReactNode } from 'react';
import { countedItems } from '../../shared/audits.ts';
import { andMore, counted } from '../../shared/format.ts';
import { isSkipReason, REASON_WORDS, type Reason } from '../../shared/reasons.ts';
import type { ItemKind } from '../../shared/verdicts.ts';
import { VerdictBadge } from './badge.tsx';

/** Why items are not checked or are skipped, the former first. */
export function ReasonList({
  reasons,
}: {
  reasons: { kind: ItemKind; reason: Reason; count: number; rows?: number[] }[];
}): ReactNode {
  const ordered = reasons.toSorted(
    (first, second) => Number(isSkipReason(first.reason)) - Number(isSkipReason(second.reason)),
  );
  return (
    <ul className="divided">
      {ordered.map(({ kind, reason, count, rows = [] }) => (
        <li key={`${kind} ${reason}`}>
          <div className="row">
            <VerdictBadge verdict={isSkipReason(reason) ? 'skipped' : 'not-checked'} />
            <strong>
              {isSkipReason(reason) ? counted(count, 'entry', 'entries') : countedItems(count, kind)}
            </strong>
            {rows.length > 0 && (
              <small>
                {count === 1 ? 'Row' : 'Rows'} {andMore(rows, count)}
              </small>
            )}
          </div>
          <small>{REASON_WORDS[reason]}</small>
        </li>
      ))}
    </ul>
  );
}
