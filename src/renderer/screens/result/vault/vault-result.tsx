import { useState, type ReactNode } from 'react';
import { auditView } from '../../../../shared/audit-view.ts';
import { ITEM_KIND_WORDS, type AuditSummary } from '../../../../shared/audits.ts';
import type { TabSpec } from '../../../components/tabs.tsx';
import { useQuery } from '../../../data/use-query.ts';
import type { ItemFilters } from '../filters.tsx';
import { ItemTable } from '../items/item-table.tsx';
import { ResultTabs, type TabId } from '../result-tabs.tsx';
import { FixList } from './fix-list.tsx';
import type { FixFilters } from './fix-toolbar.tsx';
import { Folders } from './folders.tsx';
import { VaultSummary } from './vault-summary.tsx';

export function VaultResult({ audit, initialTab }: { audit: AuditSummary; initialTab: TabId }): ReactNode {
  const { id } = audit;
  const { byKind } = auditView(audit);
  const [tab, setTab] = useState(initialTab);
  const [filters, setFilters] = useState<FixFilters>({});
  const [itemFilters, setItemFilters] = useState<Record<'email' | 'card', ItemFilters>>({
    email: {},
    card: {},
  });
  const exposures = useQuery('auditExposures', { id });
  const folders = useQuery('folders', { id });

  function show(only: FixFilters): void {
    setFilters(only);
    setTab('findings');
  }

  const itemTabs = (['email', 'card'] as const)
    .filter((kind) => byKind[kind] > 0)
    .map((kind): TabSpec<TabId> => ({
      id: kind,
      name: ITEM_KIND_WORDS[kind].title,
      count: byKind[kind],
      content: (
        <ItemTable
          audit={audit}
          kind={kind}
          exposures={exposures.data}
          filters={itemFilters[kind]}
          onFilters={(changed) => setItemFilters({ ...itemFilters, [kind]: changed })}
        />
      ),
    }));

  return (
    <>
      <VaultSummary audit={audit} filters={filters} onShow={show} />
      <ResultTabs
        audit={audit}
        exposures={exposures}
        selected={tab}
        onSelect={setTab}
        own={[
          {
            id: 'findings',
            name: 'Fix list',
            content: (
              <FixList audit={audit} folders={folders.data ?? []} filters={filters} onFilters={setFilters} />
            ),
          },
          ...itemTabs,
          {
            id: 'folders',
            name: 'Folders',
            content: <Folders auditId={id} folders={folders} onShow={(folder) => show({ folder })} />,
          },
        ]}
      />
    </>
  );
}
