import { useState, type ReactNode } from 'react';
import { counted, listed, joined } from '../../../shared/format.ts';
import type { Overview } from '../../../shared/overview.ts';
import type { HeldRow } from '../../../shared/people.ts';
import { VerdictBadge } from '../../components/badge.tsx';
import { Banner } from '../../components/banner.tsx';
import { Button } from '../../components/button.tsx';
import { Panel } from '../../components/page.tsx';
import { EntryLink } from './entry-link.tsx';

const PASSWORDS_AT_A_TIME = 10;
const MOST_ENTRIES = 12;

export function SharedPasswords({ data: { sharedPasswords, notCompared } }: { data: Overview }): ReactNode {
  const [shown, setShown] = useState(PASSWORDS_AT_A_TIME);
  if (sharedPasswords.length === 0 && notCompared.length === 0) return null;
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
              <Holders entries={entries} />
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

export function Holders({ entries }: { entries: HeldRow[] }): ReactNode {
  return (
    <ul className="holders">
      {entries.slice(0, MOST_ENTRIES).map((entry, place) => (
        <li key={place}>
          <EntryLink entry={entry} />
          <small className="truncate">{joined(' · ', [entry.series, entry.username])}</small>
        </li>
      ))}
      {entries.length > MOST_ENTRIES && <li className="muted">and {entries.length - MOST_ENTRIES} more</li>}
    </ul>
  );
}
