import type { ReactNode } from 'react';
import type { Totals } from '../../../shared/audits.ts';
import { isSkipReason, REASON_WORDS } from '../../../shared/reasons.ts';
import { countedItems } from '../../components/reason-list.tsx';

/** Keeps the reasons beside any count of what was not checked. */
export function UncheckedNote({ totals }: { totals: Totals }): ReactNode {
  const unchecked = totals.reasons.filter(({ reason }) => !isSkipReason(reason));
  if (unchecked.length === 0) return null;
  return (
    <details className="disclosure unchecked">
      <summary>
        <small>
          Why not checked:{' '}
          {[...new Set(unchecked.map(({ reason }) => reason.replaceAll('-', ' ')))].join(', ')}
        </small>
      </summary>
      <ul>
        {unchecked.map(({ kind, reason, count }) => (
          <li key={`${kind} ${reason}`}>
            <small>
              <strong>{countedItems(count, kind)}:</strong> {REASON_WORDS[reason]}
            </small>
          </li>
        ))}
      </ul>
    </details>
  );
}
