import { Globe } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { OwnDomain } from '../../../shared/domains.ts';
import { formatCount } from '../../../shared/format.ts';
import { useApp } from '../../app/context.ts';
import { Button } from '../../components/button.tsx';
import { SearchField } from '../../components/fields.tsx';
import { MonitoringBadge } from '../../components/monitoring-badge.tsx';
import { NoMatches } from '../../components/no-matches.tsx';
import { Empty } from '../../components/states.tsx';
import { Lines, type Column } from '../../components/table/columns.tsx';
import { DataTable } from '../../components/table/data-table.tsx';
import type { Query } from '../../data/use-query.ts';

const COLUMNS: Column<OwnDomain>[] = [
  { name: 'Domain', cell: (row) => <Lines first={row.domain} second={row.customData ?? undefined} strong /> },
  { name: 'Monitoring', width: 150, cell: (row) => <MonitoringBadge monitored={row.monitored} /> },
  { name: 'Addresses', width: 96, className: 'right roomy-only', cell: (row) => formatCount(row.addresses) },
  {
    name: 'Exposed',
    width: 130,
    className: 'right roomy-only',
    cell: ({ addresses, exposed, notChecked }) => (
      <Lines
        first={addresses > notChecked ? formatCount(exposed) : '–'}
        second={notChecked > 0 ? `${formatCount(notChecked)} not checked` : undefined}
      />
    ),
  },
  {
    name: 'Found in',
    className: 'roomy-only',
    cell: ({ series: [first = 'No audit', ...others] }) => <Lines first={first} second={others.join(', ')} />,
  },
  { name: 'Alerts go to', className: 'roomy-only', cell: (row) => <Lines first={row.webhookHost ?? ''} /> },
];

export function DomainList({ domains }: { domains: Query<OwnDomain[]> }): ReactNode {
  const { navigate } = useApp();
  const [search, setSearch] = useState('');
  const wanted = search.trim().toLowerCase();
  const rows = domains.data?.filter(({ domain, customData }) =>
    `${domain} ${customData ?? ''}`.toLowerCase().includes(wanted),
  );
  const hasAny = Boolean(domains.data?.length);
  return (
    <>
      {hasAny && (
        <div className="row">
          <SearchField label="Search domains" value={search} onChange={setSearch} />
          <span className="toolbar-count">Public mail providers are left out.</span>
        </div>
      )}
      <DataTable
        label="Domains"
        source={{ rows, problem: domains.problem, reload: domains.reload }}
        columns={COLUMNS}
        empty={
          hasAny ? (
            <NoMatches onClear={() => setSearch('')} />
          ) : (
            <Empty
              icon={Globe}
              title="No domains yet"
              actions={<Button onPress={() => navigate({ screen: 'new' })}>Audit an address list</Button>}
            >
              They come from the addresses in your vaults and lists, apart from those at public mail
              providers.
            </Empty>
          )
        }
      />
    </>
  );
}
