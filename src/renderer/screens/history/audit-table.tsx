import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import { useApp } from '../../app/context.ts';
import { AuditBadges, auditFacts, earlierAudits } from '../../components/audit-labels.tsx';
import { Button, LinkButton } from '../../components/button.tsx';
import { Outcomes } from '../../components/charts/outcome.tsx';
import { DeleteAudit } from '../../components/delete-audit.tsx';
import { PlainTable } from '../../components/table/plain-table.tsx';

export function AuditTable({ shown, all }: { shown: AuditSummary[]; all: AuditSummary[] }): ReactNode {
  const { navigate } = useApp();
  return (
    <PlainTable
      label="Audits"
      rows={shown}
      rowKey={(audit) => audit.id}
      columns={[
        {
          name: 'Audit',
          cell: (audit) => (
            <>
              <div className="row">
                <LinkButton onPress={() => navigate({ screen: 'audit', id: audit.id })}>
                  {audit.name}
                </LinkButton>
                <AuditBadges audit={audit} />
              </div>
              <small>{auditFacts(audit)}</small>
            </>
          ),
        },
        {
          name: 'Result',
          cell: (audit) =>
            audit.running ? <span className="muted">No result yet</span> : <Outcomes audit={audit} />,
        },
        {
          name: 'Actions',
          width: 140,
          className: 'right',
          cell: (audit) => (
            <div className="row end">
              {earlierAudits(all, audit).some(({ series }) => series === audit.series) && (
                <Button small onPress={() => navigate({ screen: 'audit', id: audit.id, tab: 'changes' })}>
                  Compare
                </Button>
              )}
              {!audit.running && <DeleteAudit audit={audit} />}
            </div>
          ),
        },
      ]}
    />
  );
}
