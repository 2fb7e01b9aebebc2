import { SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted } from '../../../shared/format.ts';
import type { SeriesEntry } from '../../../shared/overview.ts';
import { isOutstanding } from '../../../shared/tasks.ts';
import { useApp } from '../../app/context.ts';
import { VerdictBadge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { ClearButton } from '../../components/no-matches.tsx';
import { Answer, Empty } from '../../components/states.tsx';
import { StatusBadge } from '../../components/status-badge.tsx';
import { PlainTable } from '../../components/table/plain-table.tsx';
import { useQuery } from '../../data/use-query.ts';
import { useSettled } from '../../data/use-settled.ts';
import { EntryLink } from './entry-link.tsx';
import { EraseDialog } from './erase-dialog.tsx';

const looksLikeAddress = (text: string): boolean => /^\S+@\S+$/.test(text);

export function SearchResults({ text, onClear }: { text: string; onClear: () => void }): ReactNode {
  const audits = useApp().audits.data;
  const sought = useSettled(text).trim();
  const found = useQuery('search', { text: sought }, { keepPrevious: true });
  const [erasing, setErasing] = useState<string>();

  /** A person is known by an address or a merchant's ID. A vault's other usernames could be anybody's. */
  function eraseButton({ auditId, label, username }: SeriesEntry): ReactNode {
    const isLogin = audits?.find(({ id }) => id === auditId)?.kind === 'vault';
    if (isLogin && !looksLikeAddress(username)) return null;
    const person = isLogin ? username : label;
    return (
      <Button small variant="quiet" aria-label={`Erase ${person}…`} onPress={() => setErasing(person)}>
        Erase…
      </Button>
    );
  }

  return (
    <>
      <Answer query={found}>
        {({ entries, more }) =>
          entries.length === 0 ? (
            <div className="card">
              <Empty
                icon={SearchX}
                title="Nothing has that text"
                actions={
                  <>
                    <ClearButton onClear={onClear}>Clear the search</ClearButton>
                    <Button onPress={() => setErasing(sought)}>Erase from earlier audits…</Button>
                  </>
                }
              >
                The search covers the titles, sites, usernames, addresses and customer IDs that each series
                holds now. An earlier audit may still name a person who has left.
              </Empty>
            </div>
          ) : (
            <>
              <output className="muted">
                {more ? 'The first ' : ''}
                {counted(entries.length, 'result')} in what each series holds now
              </output>
              <PlainTable
                label="Search results"
                rows={entries}
                rowKey={({ auditId, row, label }) => `${auditId} ${row} ${label}`}
                columns={[
                  { name: 'Found', cell: (entry) => <EntryLink entry={entry} /> },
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
                    cell: ({ status, priority }) =>
                      status && <StatusBadge status={status} priority={priority} />,
                  },
                  { name: 'Person', width: 104, className: 'right', cell: eraseButton },
                ]}
              />
            </>
          )
        }
      </Answer>
      {erasing && <EraseDialog person={erasing} onClose={() => setErasing(undefined)} />}
    </>
  );
}
