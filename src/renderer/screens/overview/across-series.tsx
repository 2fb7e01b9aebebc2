import { SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted, listed } from '../../../shared/format.ts';
import type { Overview, SeriesEntry } from '../../../shared/overview.ts';
import { useApp } from '../../app/context.ts';
import { VerdictBadge } from '../../components/badge.tsx';
import { Banner } from '../../components/banner.tsx';
import { Button, LinkButton } from '../../components/button.tsx';
import { ClearButton } from '../../components/no-matches.tsx';
import { Panel } from '../../components/page.tsx';
import { Answer, Empty } from '../../components/states.tsx';
import { PlainTable } from '../../components/table/plain-table.tsx';
import { useQuery } from '../../data/use-query.ts';
import { useSettled } from '../../data/use-settled.ts';

const PASSWORDS_AT_A_TIME = 10;
const MOST_ENTRIES = 12;

function EntryLink({ entry: { auditId, label } }: { entry: SeriesEntry }): ReactNode {
  const { navigate } = useApp();
  return (
    <LinkButton onPress={() => navigate({ screen: 'audit', id: auditId, search: label })}>{label}</LinkButton>
  );
}

export function SharedPasswords({
  data: { sharedPasswords, notCompared, series },
}: {
  data: Overview;
}): ReactNode {
  const [shown, setShown] = useState(PASSWORDS_AT_A_TIME);
  if (series.filter(({ kind }) => kind === 'vault').length < 2) return null;
  return (
    <div id="shared-passwords" tabIndex={-1}>
      <Panel
        title="Passwords shared between vaults"
        aside={<small>One login saved in two vaults does not count.</small>}
      >
        {notCompared.length > 0 && (
          <Banner tone="warning">
            Not compared, being audited under another data key: {listed(notCompared)}. Audit the files again
            to include them.
          </Banner>
        )}
        {sharedPasswords.length === 0 && <p className="muted">None was found in the latest audits.</p>}
        <ul className="divided shared-passwords">
          {sharedPasswords.slice(0, shown).map(({ verdict, entries }, index) => (
            <li key={index}>
              <div className="stack tight">
                <strong>
                  {counted(entries.length, 'entry', 'entries')} in{' '}
                  {counted(new Set(entries.map(({ series: name }) => name)).size, 'vault')}
                </strong>
                <VerdictBadge verdict={verdict} bare />
              </div>
              <ul className="holders">
                {entries.slice(0, MOST_ENTRIES).map((entry, place) => (
                  <li key={place}>
                    <EntryLink entry={entry} />
                    <small className="truncate">
                      {[entry.series, entry.username].filter(Boolean).join(' · ')}
                    </small>
                  </li>
                ))}
                {entries.length > MOST_ENTRIES && (
                  <li className="muted">and {entries.length - MOST_ENTRIES} more</li>
                )}
              </ul>
            </li>
          ))}
        </ul>
        {sharedPasswords.length > shown && (
          <div className="row">
            <Button small onPress={() => setShown(shown + PASSWORDS_AT_A_TIME)}>
              Show more of the {sharedPasswords.length}
            </Button>
          </div>
        )}
      </Panel>
    </div>
  );
}

export function SearchResults({ text, onClear }: { text: string; onClear: () => void }): ReactNode {
  const found = useQuery('search', { text: useSettled(text) }, { keepPrevious: true });
  return (
    <Answer query={found}>
      {({ entries, more }) =>
        entries.length === 0 ? (
          <div className="card">
            <Empty
              icon={SearchX}
              title="Nothing has that text"
              actions={<ClearButton onClear={onClear}>Clear the search</ClearButton>}
            >
              The search covers titles, sites, usernames and addresses in the latest audit of each vault and
              address list.
            </Empty>
          </div>
        ) : (
          <>
            <output className="muted">
              {more ? 'The first ' : ''}
              {counted(entries.length, 'result')} in the latest audit of each vault and address list
            </output>
            <PlainTable
              label="Search results"
              rows={entries}
              rowKey={({ auditId, row, label }) => `${auditId} ${row} ${label}`}
              columns={[
                { name: 'Found', cell: (entry) => <EntryLink entry={entry} /> },
                { name: 'Series', cell: ({ series }) => series },
                { name: 'Username', className: 'roomy-only', cell: ({ username }) => username },
                { name: 'Site', className: 'wide-only', cell: ({ site }) => URL.parse(site)?.host || site },
                {
                  name: 'Verdict',
                  width: 160,
                  cell: ({ verdict }) => <VerdictBadge verdict={verdict} bare />,
                },
              ]}
            />
          </>
        )
      }
    </Answer>
  );
}
