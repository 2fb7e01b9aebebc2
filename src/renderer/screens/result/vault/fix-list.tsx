import { Inbox } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import type { FolderSummary } from '../../../../shared/items.ts';
import type { FixPage } from '../../../../shared/queries.ts';
import { NoMatches } from '../../../components/no-matches.tsx';
import { countedEntries } from '../../../components/reason-list.tsx';
import { Empty } from '../../../components/states.tsx';
import type { Order } from '../../../components/table/columns.tsx';
import { DataTable } from '../../../components/table/data-table.tsx';
import { usePages } from '../../../data/use-pages.ts';
import { useSettled } from '../../../data/use-settled.ts';
import { EntryPane } from './entry-pane.tsx';
import { fixColumns, loginWords, type FixSort } from './fix-columns.tsx';
import { FixToolbar, type FixFilters, type Grouping } from './fix-toolbar.tsx';

type Row = FixPage['rows'][number];

function groupHeading({ group }: Row, previous: Row | undefined): ReactNode {
  if (!group || group.name === previous?.group?.name) return null;
  return (
    <>
      <strong className="truncate">{group.name}</strong>
      <small>· {countedEntries(group.size, 'vault')}</small>
    </>
  );
}

interface Props {
  audit: AuditSummary;
  folders: FolderSummary[];
  filters: FixFilters;
  onFilters: (filters: FixFilters) => void;
}

export function FixList({ audit, folders, filters, onFilters }: Props): ReactNode {
  const [order, setOrder] = useState<Order<FixSort>>({ sort: 'rank', descending: false });
  const [groupBy, setGroupBy] = useState<Grouping>();
  const search = useSettled(filters.search?.trim() || undefined);
  const source = usePages('fixList', { id: audit.id, ...filters, search, ...order, groupBy });
  return (
    <>
      <FixToolbar
        audit={audit}
        folders={folders}
        owners={source.page?.owners ?? []}
        filters={filters}
        onFilters={onFilters}
        groupBy={groupBy}
        onGroupBy={setGroupBy}
      >
        <output className="toolbar-count">{source.page && countedEntries(source.page.total, 'vault')}</output>
      </FixToolbar>
      <DataTable<Row, FixSort>
        label="Fix list"
        source={source}
        columns={fixColumns(audit.range)}
        order={order}
        onOrder={setOrder}
        heading={groupHeading}
        empty={
          audit.totals.entries > 0 ? (
            <NoMatches onClear={() => onFilters({})} />
          ) : (
            <Empty icon={Inbox} title="No entries were saved">
              The audit stopped before any entry had been read.
            </Empty>
          )
        }
        detail={{
          key: ({ entry }) => entry.row,
          show: ({ entry }) => ({
            title: entry.title,
            subtitle: loginWords(entry),
            content: <EntryPane audit={audit} row={entry.row} />,
          }),
        }}
      />
    </>
  );
}
