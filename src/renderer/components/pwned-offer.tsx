import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { PWNED_SENDS } from '../../shared/outgoing.ts';
import { areInUse, SITE_LISTS_SEND } from '../../shared/site-lists.ts';
import { refreshQueries, useQuery } from '../data/use-query.ts';
import { useCommand } from '../data/use-command.ts';
import { Banner, ProblemBanner } from './banner.tsx';
import { Button } from './button.tsx';
import { useFetchSiteLists } from './site-lists.tsx';

/** Turns the free checks on, for an audit whose passwords have no source: Pwned Passwords, and the lists about sites. */
export function PwnedOffer({ action, onTurnedOn }: { action: string; onTurnedOn: () => void }): ReactNode {
  const save = useCommand('saveSettings');
  const { fetchLists, pending } = useFetchSiteLists();
  // Whoever reads the lists from a folder has chosen not to fetch them.
  const known = useQuery('siteLists', {}).data;
  const lacksLists = known !== undefined && !areInUse(known.lists);

  async function turnOn(): Promise<void> {
    if (lacksLists) await fetchLists();
    if (!(await save.run({ pwned: true })).ok) return;
    onTurnedOn();
    await refreshQueries();
  }

  return (
    <>
      <Banner
        tone="info"
        icon={ShieldCheck}
        title="Check the passwords for free, with no account."
        actions={
          <Button small variant="primary" isPending={pending || save.pending} onPress={() => void turnOn()}>
            {action}
          </Button>
        }
      >
        {PWNED_SENDS} You can turn it off in Settings.
        {lacksLists && <p className="second-paragraph">{SITE_LISTS_SEND}</p>}
      </Banner>
      <ProblemBanner problem={save.problem} />
    </>
  );
}
