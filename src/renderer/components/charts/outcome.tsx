import { Fragment, type ReactNode } from 'react';
import { auditView } from '../../../shared/audit-view.ts';
import { ITEM_KIND_WORDS, type AuditSummary } from '../../../shared/audits.ts';
import { describeRange, explainRange, type DateRange } from '../../../shared/exposures.ts';
import { VERDICTS, type Verdict } from '../../../shared/verdicts.ts';
import { VerdictBadge } from '../badge.tsx';
import { VerdictBar } from './verdict-bar.tsx';

/** A bar for each kind of item, since one sum would pass addresses off as passwords. */
export function Outcomes({ audit }: { audit: AuditSummary }): ReactNode {
  return (
    <dl className="kind-bars">
      {auditView(audit).kinds.map((kind) => (
        <Fragment key={kind}>
          <dt>{ITEM_KIND_WORDS[kind].title}</dt>
          <dd>
            <Outcome
              label={ITEM_KIND_WORDS[kind].title}
              counts={audit.totals.items[kind]}
              range={kind === 'email' ? audit.range : {}}
            />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** A bar of verdicts with its counts in words. */
function Outcome({
  label,
  counts,
  range,
}: {
  label: string;
  counts: Record<Verdict, number>;
  range: DateRange;
}): ReactNode {
  const dates = describeRange(range);
  return (
    <div className="outcome">
      <VerdictBar label={label} counts={counts} />
      <div className="legend">
        {VERDICTS.filter((verdict) => counts[verdict] > 0).map((verdict) => (
          <VerdictBadge key={verdict} verdict={verdict} count={counts[verdict]} bare />
        ))}
        {dates && <small title={explainRange(range)}>Only exposures {dates}</small>}
      </div>
    </div>
  );
}
