import { Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AuditSummary } from '../../../shared/audits.ts';
import { formatCount } from '../../../shared/format.ts';
import { describeAge } from '../../components/age.ts';
import { ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { MonitoringBadge } from '../../components/monitoring-badge.tsx';
import { Empty } from '../../components/states.tsx';
import { Lines } from '../../components/table/columns.tsx';
import { DataTable } from '../../components/table/data-table.tsx';
import { useCommand } from '../../data/use-command.ts';
import { refreshQueries, useQuery } from '../../data/use-query.ts';

export function DomainCoverage({ audit }: { audit: AuditSummary }): ReactNode {
  const { data, problem, reload } = useQuery('domainCoverage', { id: audit.id });
  const listing = useCommand('listDomains');
  return (
    <>
      <div className="row spread">
        <p className="muted">
          {data &&
            (data.listedAt
              ? `The service was asked ${describeAge(data.listedAt)}.`
              : 'Which domains are monitored is not known yet.')}{' '}
          Public mail providers are left out.
        </p>
        <Button
          isPending={listing.pending}
          onPress={() => void listing.run({ demo: audit.sample, webhooks: true }).then(refreshQueries)}
        >
          Ask the service
        </Button>
      </div>
      <ProblemBanner problem={listing.problem} />
      {listing.data?.saved && (
        <output className="muted">The service did not answer, so the saved list stands.</output>
      )}
      <DataTable
        label="Domains in this audit"
        source={{ rows: data?.domains, problem, reload }}
        empty={
          <Empty icon={Globe} title="No domains of your own">
            Every address here is at a public mail provider, or was given as a hash.
          </Empty>
        }
        columns={[
          { name: 'Domain', cell: (row) => <Lines first={row.domain} strong /> },
          { name: 'Monitoring', width: 160, cell: (row) => <MonitoringBadge monitored={row.monitored} /> },
          {
            name: 'Addresses',
            width: 110,
            className: 'right roomy-only',
            cell: (row) => formatCount(row.addresses),
          },
          {
            name: 'Exposed',
            width: 110,
            className: 'right',
            cell: (row) =>
              row.exposed === 0 && audit.totals.items.email['not-checked'] > 0
                ? 'None so far'
                : formatCount(row.exposed),
          },
        ]}
      />
    </>
  );
}
