import { useState, type ReactNode } from 'react';
import { auditView } from '../../../../shared/audit-view.ts';
import { ITEM_KIND_WORDS } from '../../../../shared/audits.ts';
import type { TableView } from '../../../../shared/table.ts';
import type { TabSpec } from '../../../components/tabs.tsx';
import { useQuery } from '../../../data/use-query.ts';
import { FoldedSummary } from '../folded-summary.tsx';
import { ResultTabs, type ResultProps, type TabId } from '../result-tabs.tsx';
import { TaskTable } from '../table/task-table.tsx';
import type { RowKind } from '../table/words.ts';
import { Folders } from './folders.tsx';
import { OwnerProgress } from './owner-progress.tsx';
import { VaultSummary } from './vault-summary.tsx';

export function VaultResult({ audit, initialTab, initialView }: ResultProps): ReactNode {
  const { id } = audit;
  const { byKind } = auditView(audit);
  const [tab, setTab] = useState(initialTab);
  const [views, setViews] = useState<Record<RowKind, TableView>>({ entry: initialView, email: {}, card: {} });
  const exposures = useQuery('auditExposures', { id });
  const folders = useQuery('folders', { id });

  function show(only: TableView): void {
    setViews({ ...views, entry: only });
    setTab('findings');
    // A link in another tab goes with that tab, and would take the focus with it.
    if (tab !== 'findings') document.querySelector<HTMLElement>('[role="tab"]')?.focus();
  }

  const table = (rowKind: RowKind): ReactNode => (
    <TaskTable
      audit={audit}
      rowKind={rowKind}
      exposures={exposures.data}
      view={views[rowKind]}
      onView={(view) => setViews({ ...views, [rowKind]: view })}
    />
  );
  const itemTabs = (['email', 'card'] as const)
    .filter((kind) => byKind[kind] > 0)
    .map((kind): TabSpec<TabId> => ({
      id: kind,
      name: ITEM_KIND_WORDS[kind].title,
      count: byKind[kind],
      content: table(kind),
    }));

  return (
    <>
      <FoldedSummary audit={audit}>
        <VaultSummary audit={audit} filters={views.entry} onShow={show} />
      </FoldedSummary>
      <ResultTabs
        audit={audit}
        exposures={exposures}
        selected={tab}
        onSelect={setTab}
        own={[
          {
            id: 'findings',
            name: 'Fix list',
            content: table('entry'),
          },
          ...itemTabs,
          {
            id: 'folders',
            name: 'Folders and owners',
            content: (
              <>
                <OwnerProgress auditId={id} onShow={(owner) => show({ owner })} />
                <Folders
                  series={audit.series}
                  auditId={id}
                  folders={folders}
                  onShow={(folder) => show({ folder })}
                />
              </>
            ),
          },
        ]}
      />
    </>
  );
}
