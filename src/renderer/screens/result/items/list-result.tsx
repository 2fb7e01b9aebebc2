import { useState, type ReactNode } from 'react';
import { LISTED_ITEMS } from '../../../../shared/audits.ts';
import { useQuery } from '../../../data/use-query.ts';
import { FoldedSummary } from '../folded-summary.tsx';
import { ResultTabs, type ResultProps } from '../result-tabs.tsx';
import { TaskTable } from '../table/task-table.tsx';
import { CardCharts } from './card-charts.tsx';
import { Sum } from './sum.tsx';

/** The result of a card batch or an address list. */
export function ListResult({ audit, initialTab, initialView }: ResultProps): ReactNode {
  const [tab, setTab] = useState(initialTab);
  const [view, setView] = useState(initialView);
  const exposures = useQuery('auditExposures', { id: audit.id });
  const kind = LISTED_ITEMS[audit.kind];
  const table = (
    <TaskTable audit={audit} rowKind={kind} exposures={exposures.data} view={view} onView={setView} />
  );
  return (
    <>
      <FoldedSummary audit={audit}>
        <Sum
          audit={audit}
          kind={kind}
          chosen={view.verdict}
          onChoose={(chosen) => {
            setView(chosen);
            setTab('findings');
          }}
        />
        {kind === 'card' && <CardCharts totals={audit.totals} exposures={exposures} />}
      </FoldedSummary>
      <ResultTabs
        audit={audit}
        exposures={exposures}
        selected={tab}
        onSelect={setTab}
        own={[{ id: 'findings', name: kind === 'card' ? 'Cards' : 'Addresses', content: table }]}
      />
    </>
  );
}
