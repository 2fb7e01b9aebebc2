import { Globe } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { MonitoredDomain } from '../../../shared/domains.ts';
import { counted } from '../../../shared/format.ts';
import { describeAge } from '../../components/age.ts';
import { DemoBadge } from '../../components/audit-labels.tsx';
import { Banner, ProblemBanner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { Form, SearchField, TextField, Toggle } from '../../components/fields.tsx';
import { NoMatches } from '../../components/no-matches.tsx';
import { Panel } from '../../components/page.tsx';
import { Empty } from '../../components/states.tsx';
import { Lines, type Column } from '../../components/table/columns.tsx';
import { DataTable } from '../../components/table/data-table.tsx';
import { useCommand } from '../../data/use-command.ts';
import { useQuery } from '../../data/use-query.ts';

const COLUMNS: Column<MonitoredDomain>[] = [
  { name: 'Domain', cell: (row) => <Lines first={row.domain} strong /> },
  { name: 'Custom data', cell: (row) => <Lines first={row.customData ?? ''} /> },
];
const WEBHOOK: Column<MonitoredDomain> = {
  name: 'Webhook',
  cell: (row) => <Lines first={row.webhookHost ?? ''} second={row.webhookId ?? undefined} />,
};

/** Opens on the saved listing, so that nothing is asked of the service until the user says so. */
export function DomainList({ demo, beside }: { demo: boolean; beside: ReactNode }): ReactNode {
  const [customData, setCustomData] = useState('');
  const [webhooks, setWebhooks] = useState(false);
  const [search, setSearch] = useState('');
  const saved = useQuery('savedDomains', { demo });
  const fetching = useCommand('listDomains');
  const listing = fetching.data ?? saved.data;
  const rows =
    listing === null
      ? []
      : listing?.domains.filter(({ domain }) => domain.toLowerCase().includes(search.trim().toLowerCase()));

  function empty(): ReactNode {
    if (!listing)
      return (
        <Empty icon={Globe} title="The list has not been fetched yet">
          Fetch it once, and it is kept for use offline.
        </Empty>
      );
    if (listing.domains.length > 0) return <NoMatches onClear={() => setSearch('')} />;
    return (
      <Empty icon={Globe} title="No domains are listed">
        The service monitors none for this account, or none with that custom data.
      </Empty>
    );
  }

  return (
    <>
      <div className="columns">
        <Panel title="List the domains">
          <Form
            onSubmit={() =>
              fetching.run({ demo, webhooks, customData: customData.trim() || undefined }).then(saved.reload)
            }
          >
            <div className="row bottom">
              <div className="grow">
                <TextField
                  label="Only with this custom data"
                  placeholder="Any"
                  maxLength={1000}
                  value={customData}
                  onChange={setCustomData}
                />
              </div>
              <Button type="submit" variant="primary" isPending={fetching.pending}>
                Fetch the list
              </Button>
            </div>
            <Toggle
              label="Show webhooks"
              hint="Only the host is kept, as the rest of the address can hold a token."
              checked={webhooks}
              onChange={setWebhooks}
            />
          </Form>
        </Panel>
        {beside}
      </div>
      <ProblemBanner problem={fetching.problem} />
      {fetching.data?.saved && (
        <Banner tone="warning" role="status" title="This is the saved list.">
          The service could not be asked, or did not answer.
        </Banner>
      )}
      {listing && (
        <div className="row">
          <SearchField label="Search domains" value={search} onChange={setSearch} />
          <output className="toolbar-count">
            {counted(listing.domains.length, 'domain')}, fetched {describeAge(listing.fetchedAt)}
          </output>
          {listing.demo && !demo && <DemoBadge />}
        </div>
      )}
      <DataTable
        label="Monitored domains"
        source={{ rows, problem: saved.problem, reload: saved.reload }}
        columns={webhooks ? [...COLUMNS, WEBHOOK] : COLUMNS}
        empty={empty()}
      />
    </>
  );
}
