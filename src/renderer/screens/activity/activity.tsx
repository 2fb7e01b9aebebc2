import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { ACTIVITY_WORDS, describeBreak, type Activity as Event } from '../../../shared/activity.ts';
import { formatUtc } from '../../../shared/format.ts';
import { useApp } from '../../app/context.ts';
import { auditName } from '../../components/audit-labels.tsx';
import { Badge } from '../../components/badge.tsx';
import { Banner } from '../../components/banner.tsx';
import { Facts, Page } from '../../components/page.tsx';
import { SaveButton } from '../../components/save-button.tsx';
import { Empty } from '../../components/states.tsx';
import { Lines } from '../../components/table/columns.tsx';
import { DataTable } from '../../components/table/data-table.tsx';
import { PaneSection } from '../../components/table/detail-pane.tsx';
import { call } from '../../data/bridge.ts';
import { usePages } from '../../data/use-pages.ts';
import { useQuery } from '../../data/use-query.ts';

export default function Activity(): ReactNode {
  const { audits } = useApp();
  const log = usePages('activity', {});
  const chain = useQuery('activityChain', {}).data;

  function subject({ auditId }: Event): string | undefined {
    if (!auditId) return undefined;
    const audit = audits.data?.find(({ id }) => id === auditId);
    return audit ? `${auditName(audit)} · ${audit.name}` : `Deleted audit ${auditId}`;
  }

  return (
    <Page
      title="Activity"
      lead="Who imported, looked up, marked, changed, exported or deleted what, and when."
      actions={
        <SaveButton isDisabled={!log.rows?.length} run={() => call('saveActivity', {})}>
          Export the log…
        </SaveButton>
      }
    >
      {chain?.brokenAt && <Banner tone="danger" role="alert" title={describeBreak(chain)} />}
      <DataTable
        label="Activity"
        source={log}
        empty={
          <Empty icon={ScrollText} title="Nothing has happened yet">
            The log starts with your first audit, and outlives the audits that you delete.
          </Empty>
        }
        columns={[
          { name: 'When', width: 190, cell: (event) => <Lines first={formatUtc(event.at)} /> },
          {
            name: 'Kind',
            width: 150,
            className: 'roomy-only',
            cell: (event) => <Badge>{ACTIVITY_WORDS[event.kind]}</Badge>,
          },
          { name: 'What', cell: (event) => <Lines first={event.detail} second={subject(event)} /> },
          { name: 'Who', width: 190, className: 'wide-only', cell: (event) => <Lines first={event.who} /> },
        ]}
        detail={{
          key: (event) => event.number,
          show: (event) => ({
            title: ACTIVITY_WORDS[event.kind],
            subtitle: formatUtc(event.at),
            content: (
              <PaneSection>
                <Facts
                  facts={{
                    What: event.detail,
                    Who: event.who,
                    Audit: subject(event),
                    'File’s SHA-256': event.fileSha256 && <code>{event.fileSha256}</code>,
                    Event: String(event.number),
                    Hash: <code>{event.hash}</code>,
                  }}
                />
              </PaneSection>
            ),
          }),
        }}
      />
    </Page>
  );
}
