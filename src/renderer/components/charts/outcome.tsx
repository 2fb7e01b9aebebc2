import { Fragment, type ReactNode } from 'react';
import { auditView, describeVerdictCount, rangeFor } from '../../../shared/audit-view.ts';
import { ITEM_KIND_WORDS, type AuditSummary } from '../../../shared/audits.ts';
import { explainRange } from '../../../shared/exposures.ts';
import { VERDICTS } from '../../../shared/verdicts.ts';
import { useQuery } from '../../data/use-query.ts';
import { VerdictBadge } from '../badge.tsx';
import { VerdictBar } from './verdict-bar.tsx';

/** A bar for each kind of item, since one sum would pass addresses off as passwords. */
export function Outcomes({ audit }: { audit: AuditSummary }): ReactNode {
  const spread = useQuery('exposedSpread', { id: audit.id }).data ?? [];
  return (
    <dl className="kind-bars">
      {auditView(audit).kinds.map((kind) => {
        const counts = audit.totals.items[kind];
        const parts = VERDICTS.filter((verdict) => counts[verdict] > 0).map((verdict) => ({
          verdict,
          count: counts[verdict],
          words: describeVerdictCount(audit, kind, verdict, spread),
        }));
        const dates = rangeFor(audit, kind);
        return (
          <Fragment key={kind}>
            <dt>{ITEM_KIND_WORDS[kind].title}</dt>
            <dd className="outcome">
              <VerdictBar label={ITEM_KIND_WORDS[kind].title} parts={parts} />
              <div className="legend">
                {parts.map(({ verdict, words }) => (
                  <VerdictBadge key={verdict} verdict={verdict} bare>
                    {words}
                  </VerdictBadge>
                ))}
                {dates && <small title={explainRange(audit.range)}>Only exposures {dates}</small>}
              </div>
            </dd>
          </Fragment>
        );
      })}
    </dl>
  );
}
