import { useState, type ReactNode } from 'react';
import type { TriageView } from '../../../../shared/triage.ts';
import { useQuery } from '../../../data/use-query.ts';
import { FoldedSummary } from '../folded-summary.tsx';
import { ResultTabs, type ResultProps } from '../result-tabs.tsx';
import { TriageTable } from '../triage/triage-table.tsx';
import { CardCharts } from './card-charts.tsx';
import { Sum } from './sum.tsx';

/** The result of a card batch or an address list. */
export function ListResult({ audit, initialTab, search }: ResultProps): ReactNode {
  const [tab, setTab] = useState(initialTab);
  const [view, setView] = useState<TriageView>({ search });
  const exposures = useQuery('auditExposures', { id: audit.id });
  const kind = audit.kind === 'cards' ? 'card' : 'email';
  const table = (
    <TriageTable audit={audit} subject={kind} exposures={exposures.data} view={view} onView={setView} />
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
