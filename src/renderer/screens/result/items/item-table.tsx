import { Inbox } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { AuditSummary } from '../../../../shared/audits.ts';
import type { AuditExposure } from '../../../../shared/exposures.ts';
import { formatCount } from '../../../../shared/format.ts';
import { describeLine } from '../../../../shared/items.ts';
import { SearchField } from '../../../components/fields.tsx';
import { NoMatches } from '../../../components/no-matches.tsx';
import { Empty } from '../../../components/states.tsx';
import type { Order } from '../../../components/table/columns.tsx';
import { DataTable } from '../../../components/table/data-table.tsx';
import { PaneSection } from '../../../components/table/detail-pane.tsx';
import { usePages } from '../../../data/use-pages.ts';
import { useSettled } from '../../../data/use-settled.ts';
import { ExposureList } from '../../exposures/exposure-list.tsx';
import { VerdictFilters, type ItemFilters } from '../filters.tsx';
import { exposuresOf, itemColumns, type ItemSort } from './item-columns.tsx';
import { ItemFacts } from './item-facts.tsx';

interface Props {
  audit: AuditSummary;
  kind: 'card' | 'email';
  exposures: AuditExposure[] | undefined;
  filters: ItemFilters;
  onFilters: (filters: ItemFilters) => void;
}

export function ItemTable({ audit, kind, exposures, filters, onFilters }: Props): ReactNode {
  const [order, setOrder] = useState<Order<ItemSort>>({ sort: 'verdict', descending: false });
  const search = useSettled(filters.search?.trim() || undefined);
  const source = usePages('items', { id: audit.id, kind, ...filters, search, ...order });
  const index = useMemo(() => new Map(exposures?.map((exposure) => [exposure.id, exposure])), [exposures]);
  const change = (changed: ItemFilters): void => onFilters({ ...filters, ...changed });
  return (
    <>
      <div className="row">
        <SearchField
          label={kind === 'card' ? 'Search by ID or last 4' : 'Search addresses'}
          value={filters.search ?? ''}
          onChange={(text) => change({ search: text })}
        />
        <VerdictFilters audit={audit} kinds={[kind]} filters={filters} onChange={change} />
      </div>
      <DataTable
        label={kind === 'card' ? 'Cards' : 'Addresses'}
        source={source}
        columns={itemColumns(audit, kind, index)}
        order={order}
        onOrder={setOrder}
        empty={
          search || Object.values(filters).some(Boolean) ? (
            <NoMatches onClear={() => onFilters({})} />
          ) : (
            <Empty icon={Inbox} title="No rows were saved">
              The audit stopped before any row had been read.
            </Empty>
          )
        }
        detail={{
          key: (item) => item.number,
          show: (item) => ({
            title: item.label,
            subtitle: [
              `Row ${formatCount(item.row)} of ${audit.files[item.file]?.name ?? 'the input'}`,
              describeLine(item),
            ]
              .filter(Boolean)
              .join(' · '),
            content: (
              <>
                <PaneSection>
                  <ItemFacts audit={audit} item={item} />
                </PaneSection>
                <ExposureList exposures={exposuresOf(item, index)} />
              </>
            ),
          }),
        }}
      />
    </>
  );
}
