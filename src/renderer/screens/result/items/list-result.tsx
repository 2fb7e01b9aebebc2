import { useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import { useQuery } from '../../../data/use-query.ts';
import type { ItemFilters } from '../filters.tsx';
import { ResultTabs, type TabId } from '../result-tabs.tsx';
import { CardCharts } from './card-charts.tsx';
import { ItemTable } from './item-table.tsx';
import { Sum } from './sum.tsx';

/** The result of a card batch or an address list. */
export function ListResult({ audit, initialTab }: { audit: AuditSummary; initialTab: TabId }): ReactNode {
  const [tab, setTab] = useState(initialTab);
  const [filters, setFilters] = useState<ItemFilters>({});
  const exposures = useQuery('auditExposures', { id: audit.id });
  const kind = audit.kind === 'cards' ? 'card' : 'email';
  const table = (
    <ItemTable
      audit={audit}
      kind={kind}
      exposures={exposures.data}
      filters={filters}
      onFilters={setFilters}
    />
  );
  return (
    <>
      <Sum
        audit={audit}
        kind={kind}
        chosen={filters.verdict}
        onChoose={(chosen) => {
          setFilters(chosen);
          setTab('findings');
        }}
      />
      {kind === 'card' && <CardCharts totals={audit.totals} exposures={exposures} />}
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
