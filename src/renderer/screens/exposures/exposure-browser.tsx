import { Radar } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  exposureDay,
  exposureTitle,
  newestFirst,
  type Exposure,
  type ExposureOverview,
} from '../../../shared/exposures.ts';
import { formatCount } from '../../../shared/format.ts';
import { OptionalSelect, SearchField } from '../../components/fields.tsx';
import { NoMatches } from '../../components/no-matches.tsx';
import { Empty } from '../../components/states.tsx';
import { Lines, type Column, type Order } from '../../components/table/columns.tsx';
import { DataTable } from '../../components/table/data-table.tsx';
import { ExposurePane } from './exposure-pane.tsx';
import { Timeline } from './timeline.tsx';

const FACETS: { label: string; values: (record: Exposure) => string[] }[] = [
  { label: 'Category', values: (record) => [record.category] },
  { label: 'Source', values: (record) => [record.source] },
  { label: 'Kind of data', values: (record) => record.exposedData },
];

const ORDERS = {
  date: (first: ExposureOverview, second: ExposureOverview): number => newestFirst(second, first),
  title: (first: ExposureOverview, second: ExposureOverview): number =>
    exposureTitle(first).localeCompare(exposureTitle(second)),
  items: (first: ExposureOverview, second: ExposureOverview): number => first.items - second.items,
};
type Sort = keyof typeof ORDERS;

const COLUMNS: Column<ExposureOverview, Sort>[] = [
  {
    name: 'Exposure',
    sort: 'title',
    cell: (row) => <Lines first={exposureTitle(row)} second={row.record?.category} strong />,
  },
  { name: 'Date', sort: 'date', width: 190, cell: (row) => <Lines first={exposureDay(row)} /> },
  {
    name: 'Source',
    width: 150,
    className: 'roomy-only',
    cell: (row) => <Lines first={row.record?.source ?? ''} />,
  },
  {
    name: 'Exposed data',
    className: 'wide-only',
    cell: (row) => <Lines first={row.record?.exposedData.join(', ') ?? ''} />,
  },
  {
    name: 'Your items',
    sort: 'items',
    width: 110,
    className: 'right',
    cell: (row) => formatCount(row.items),
  },
];

/** `demo`: missing details are asked of the bundled sandbox. */
export function ExposureBrowser({
  exposures,
  demo,
}: {
  exposures: ExposureOverview[];
  demo: boolean;
}): ReactNode {
  const [filters, setFilters] = useState<Partial<Record<string, string>>>({});
  const [order, setOrder] = useState<Order<Sort>>({ sort: 'date', descending: true });
  if (exposures.length === 0) {
    return (
      <Empty card icon={Radar} title="No exposures to show">
        Exposures appear here when an address or a card is matched. The service does not say where it saw a
        password, so exposed passwords are only in each series’ own list.
      </Empty>
    );
  }

  const search = filters.search?.trim().toLowerCase() ?? '';
  const passes = (exposure: ExposureOverview): boolean =>
    exposureTitle(exposure).toLowerCase().includes(search) &&
    FACETS.every(
      ({ label, values }) =>
        !filters[label] || (exposure.record && values(exposure.record).includes(filters[label])),
    );
  const shown = exposures
    .filter(passes)
    .sort((first, second) => ORDERS[order.sort](first, second) * (order.descending ? -1 : 1));

  return (
    <>
      <div className="row">
        <SearchField
          label="Search exposures"
          value={filters.search ?? ''}
          onChange={(text) => setFilters({ ...filters, search: text })}
        />
        {FACETS.map(({ label, values }) => {
          const present = new Set(
            exposures.flatMap(({ record }) => (record ? values(record) : [])).filter(Boolean),
          );
          return (
            <OptionalSelect
              key={label}
              compact
              label={label}
              none={`Any ${label.toLowerCase()}`}
              value={filters[label]}
              options={[...present].sort().map((value) => [value, value])}
              onChange={(value) => setFilters({ ...filters, [label]: value })}
            />
          );
        })}
      </div>
      <Timeline exposures={shown} />
      <DataTable
        label="Exposures"
        source={{ rows: shown }}
        columns={COLUMNS}
        order={order}
        onOrder={setOrder}
        empty={<NoMatches onClear={() => setFilters({})} />}
        detail={{
          key: (row) => row.id,
          show: (row) => ({
            title: exposureTitle(row),
            content: <ExposurePane exposure={row} demo={demo} />,
          }),
        }}
      />
    </>
  );
}
