import type { Problem } from '../../shared/errors.ts';
import { areInUse } from '../../shared/site-lists.ts';
import { refreshQueries, useQuery } from '../data/use-query.ts';
import { useCommand } from '../data/use-command.ts';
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
