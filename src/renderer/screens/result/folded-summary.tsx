import type { ReactNode } from 'react';
import { auditView } from '../../../shared/audit-view.ts';
import type { AuditSummary } from '../../../shared/audits.ts';
import { VerdictBadge } from '../../components/badge.tsx';

/** Leaves the room to the table. Its one line has the worst that was found, and how much was not checked. */
export function FoldedSummary({ audit, children }: { audit: AuditSummary; children: ReactNode }): ReactNode {
  const { headline, verdicts } = auditView(audit);
  return (
    <details className="disclosure folded-summary">
      <summary>
        <strong>{headline.title}</strong>
        {(['dictionary', 'possible', 'not-checked'] as const)
          .filter((verdict) => verdicts[verdict] > 0 && verdict !== headline.tone)
          .map((verdict) => (
            <VerdictBadge key={verdict} verdict={verdict} count={verdicts[verdict]} bare />
          ))}
        <span className="muted">Summary</span>
      </summary>
      <div className="stack">{children}</div>
    </details>
  );
}
