import type { ReactNode } from 'react';
import { auditView } from '../../../../shared/audit-view.ts';
import type { AuditSummary } from '../../../../shared/audits.ts';
import { PRIORITIES } from '../../../../shared/tasks.ts';
import { Outcomes } from '../../../components/charts/outcome.tsx';
import type { TableView } from '../../../../shared/table.ts';
import { Panel } from '../../../components/page.tsx';
import { useQuery } from '../../../data/use-query.ts';
import { Figure } from '../figure.tsx';
import { FindingCounts } from '../finding-counts.tsx';
import { UncheckedNote } from '../unchecked-note.tsx';
import { PriorityBadge } from '../../../components/priority-badge.tsx';

interface Props {
  audit: AuditSummary;
  filters: TableView;
  onShow: (filters: TableView) => void;
}

export function VaultSummary({ audit, filters, onShow }: Props): ReactNode {
  const { id } = audit;
  const view = auditView(audit);
  const progress = useQuery('progress', { id }).data;
  return (
    <div className="columns">
      <Panel title="Entries to fix">
        <div className="figures">
          {PRIORITIES.filter((priority) => priority !== 'none').map((priority) => (
            <Figure
              key={priority}
              count={progress?.priorities[priority]}
              pressed={filters.priority === priority}
              onPress={() => onShow(filters.priority === priority ? {} : { priority })}
            >
              <PriorityBadge priority={priority} bare />
            </Figure>
          ))}
        </div>
        <FindingCounts view={view} onChoose={(finding) => onShow({ finding })} />
      </Panel>
      <Panel title="Verdicts">
        <Outcomes audit={audit} />
        <UncheckedNote view={view} />
      </Panel>
    </div>
  );
}
