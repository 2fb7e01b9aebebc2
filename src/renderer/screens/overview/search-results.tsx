import { Bug, SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted, listed } from '../../../shared/format.ts';
import type { SeriesEntry } from '../../../shared/overview.ts';
import type { FoundPerson } from '../../../shared/people.ts';
import { isOutstanding } from '../../../shared/tasks.ts';
import { Badge, VerdictBadge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { ClearButton } from '../../components/no-matches.tsx';
import { PriorityBadge } from '../../components/priority-badge.tsx';
import { RequireChange } from '../../components/require-change.tsx';
import { Answer, Empty } from '../../components/states.tsx';
import { StatusBadge } from '../../components/status-badge.tsx';
import { PlainTable } from '../../components/table/plain-table.tsx';
import { useQuery } from '../../data/use-query.ts';
import { useSettled } from '../../data/use-settled.ts';
import { EntryLink, PersonLink } from './entry-link.tsx';
import { EraseDialog } from './erase-dialog.tsx';

/** People lead to their pages, which have their logins. Only what was found in some other way is listed here. */
export function SearchResults({ text, onClear }: { text: string; onClear: () => void }): ReactNode {
  const sought = useSettled(text).trim();
  const found = useQuery('search', { text: sought }, { keepPrevious: true });
  const [erasing, setErasing] = useState<string>();

  return (
    <>
      <Answer query={found}>
        {({ people, entries, sites, more }) => {
          const others = entries.filter(({ person }) => !person);
          const counts = [
            people.length > 0 && counted(people.length, 'person', 'people'),
            sites.length > 0 && counted(sites.length, 'site'),
            others.length > 0 && counted(others.length, 'entry', 'entries'),
          ].filter((count) => count !== false);
          return counts.length === 0 ? (
            <Empty
              card
              icon={SearchX}
              title="Nothing has that text"
              actions={
                <>
                  <ClearButton onClear={onClear}>Clear the search</ClearButton>
                  <Button onPress={() => setErasing(sought)}>Erase from earlier audits…</Button>
                </>
              }
            >
              The search covers the titles, sites, usernames, addresses, owners and customer IDs that each
              series holds now. An earlier audit may still name a person who has left.
            </Empty>
          ) : (
            <>
              <output className="muted">
                {listed(counts)} in what each series holds now{more && '. Narrow the search to see the rest.'}
              </output>
              {people.length > 0 && <People people={people} />}
              {sites.length > 0 && <Sites sites={sites} />}
              {others.length > 0 && <Entries entries={others} />}
            </>
          );
        }}
      </Answer>
      {erasing && <EraseDialog person={erasing} onClose={() => setErasing(undefined)} />}
    </>
  );
}

function People({ people }: { people: FoundPerson[] }): ReactNode {
  return (
    <PlainTable
      label="People"
      rows={people}
      rowKey={({ person }) => person}
      columns={[
        { name: 'Person', cell: ({ person, name }) => <PersonLink person={person} name={name} /> },
        { name: 'Series', className: 'roomy-only', cell: ({ series }) => series.join(', ') },
        {
          name: 'Address or card',
          width: 140,
          cell: ({ verdict, isInMalwareLog, priority }) =>
            isInMalwareLog ? (
              <Badge tone="danger" icon={Bug} bare>
                Malware log
              </Badge>
            ) : (
              verdict && <VerdictBadge verdict={verdict} hasTask={priority !== 'none'} bare />
            ),
        },
        {
          name: 'Most urgent',
          width: 140,
          cell: ({ priority }) => priority !== 'none' && <PriorityBadge priority={priority} bare />,
        },
      ]}
    />
  );
}

function Sites({ sites }: { sites: string[] }): ReactNode {
  return (
    <PlainTable
      label="Sites"
      rows={sites}
      rowKey={(site) => site}
      columns={[
        { name: 'Site', cell: (site) => site },
        {
          name: 'All its logins',
          width: 180,
          className: 'right',
          cell: (site) => <RequireChange on={{ site }} of={site} />,
        },
      ]}
    />
  );
}

function Entries({ entries }: { entries: SeriesEntry[] }): ReactNode {
  return (
    <PlainTable
      label="Entries"
      rows={entries}
      rowKey={({ auditId, row, label }) => `${auditId} ${row} ${label}`}
      columns={[
        { name: 'Entry', cell: (entry) => <EntryLink entry={entry} /> },
        { name: 'Series', className: 'roomy-only', cell: ({ series }) => series },
        { name: 'Username', className: 'roomy-only', cell: ({ username }) => username },
        { name: 'Site', className: 'wide-only', cell: ({ site }) => URL.parse(site)?.host || site },
        {
          name: 'Verdict',
          width: 140,
          cell: ({ verdict, status }) => (
            <VerdictBadge verdict={verdict} hasTask={isOutstanding(status)} bare />
          ),
        },
        {
          name: 'Status',
          width: 140,
          cell: ({ status, priority, subject }) =>
            status && <StatusBadge status={status} priority={priority} subject={subject} />,
        },
      ]}
    />
  );
}
