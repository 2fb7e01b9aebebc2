import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../shared/errors.ts';
import { PWNED_SENDS } from '../../shared/outgoing.ts';
import { areInUse, SITE_LISTS_SEND } from '../../shared/site-lists.ts';
import { refreshQueries, useQuery } from '../data/use-query.ts';
import { useCommand } from '../data/use-command.ts';
import { Banner, ProblemBanner } from './banner.tsx';
import { Button } from './button.tsx';
import { useFetchSiteLists } from './site-lists.tsx';

interface FreeChecks {
  /** False when the setting could not be saved. */
  turnOn: () => Promise<boolean>;
  /** Turning them on fetches the lists about sites. */
  lacksLists: boolean;
  pending: boolean;
  problem: Problem | undefined;
}

/** Pwned Passwords and the lists about sites, which one consent turns on. */
export function useFreeChecks(): FreeChecks {
  const save = useCommand('saveSettings');
  const { fetchLists, pending } = useFetchSiteLists();
  // Whoever reads the lists from a folder has chosen not to fetch them.
  const known = useQuery('siteLists', {}).data;
  const lacksLists = known !== undefined && !areInUse(known.lists);

  async function turnOn(): Promise<boolean> {
    if (lacksLists) await fetchLists();
    const { ok } = await save.run({ pwned: true });
    void refreshQueries();
    return ok;
  }
  return { turnOn, lacksLists, pending: pending || save.pending, problem: save.problem };
}

/** For an audit whose passwords have no source. */
export function PwnedOffer({ action, onTurnedOn }: { action: string; onTurnedOn: () => void }): ReactNode {
  const { turnOn, lacksLists, pending, problem } = useFreeChecks();
  return (
    <>
      <Banner
        tone="info"
        icon={ShieldCheck}
        title="Check the passwords for free, with no account."
        actions={
          <Button
            small
            variant="primary"
            isPending={pending}
            onPress={() => void turnOn().then((isOn) => isOn && onTurnedOn())}
          >
            {action}
          </Button>
        }
      >
        {PWNED_SENDS} You can turn it off in Settings.
        {lacksLists && <p className="second-paragraph">{SITE_LISTS_SEND}</p>}
      </Banner>
      <ProblemBanner problem={problem} />
    </>
  );
}
