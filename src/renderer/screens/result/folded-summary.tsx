import { ListTodo } from 'lucide-react';
import type { ReactNode } from 'react';
import { auditView } from '../../../shared/audit-view.ts';
import { countedItems, type AuditSummary } from '../../../shared/audits.ts';
import { counted, listed } from '../../../shared/format.ts';
import { matchTotal } from '../../../shared/totals.ts';
import { countedVerdict, type Verdict } from '../../../shared/verdicts.ts';
import { Badge, VerdictBadge } from '../../components/badge.tsx';
import { useQuery } from '../../data/use-query.ts';

/** Leaves the room to the table. Its one line has the worst that was found, and how much was not checked. */
export function FoldedSummary({ audit, children }: { audit: AuditSummary; children: ReactNode }): ReactNode {
  const { headline, verdicts, kinds } = auditView(audit);
  const open = useQuery('progress', { id: audit.id }).data?.open ?? 0;
  // The headline speaks of this file's verdicts alone, and must not pass for an all-clear on the series.
  const saysOpen = open > 0 && (audit.extent === 'partial' || matchTotal(verdicts) === 0);
  /** Beside "5 passwords are exposed", a bare "4 not checked" would be taken for passwords. */
  function named(verdict: Verdict): string {
    if (kinds.length === 1 || verdict !== 'not-checked') return countedVerdict(verdicts[verdict], verdict);
    const counts = kinds.map((kind) => [audit.totals.items[kind][verdict], kind] as const);
    return `${listed(counts.filter(([count]) => count > 0).map((count) => countedItems(...count)))} not checked`;
  }
  return (
    <details className="disclosure folded-summary">
      <summary>
        <strong>{headline.title}</strong>
        {(['dictionary', 'possible', 'not-checked'] as const)
          .filter((verdict) => verdicts[verdict] > 0 && verdict !== headline.tone)
          .map((verdict) => (
            <VerdictBadge key={verdict} verdict={verdict} bare>
              {named(verdict)}
            </VerdictBadge>
          ))}
        {saysOpen && (
          <Badge tone="warning" icon={ListTodo} bare>
            {counted(open, 'open task')} in the series
          </Badge>
        )}
        <span className="muted">Summary</span>
      </summary>
      <div className="stack">{children}</div>
    </details>
  );
}
