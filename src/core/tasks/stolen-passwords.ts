// Malware or a leaver takes a password, and not a login. So those reasons go to every entry that has the password.
import type { Reason } from '../kinds/ranking.ts';
import type { Db } from '../store/database.ts';
import { requestedElsewhere, type TaskScope } from '../store/tasks.ts';
import { problemsOf, type SeenSecret } from './rules.ts';
import { parseTask } from './task-set.ts';
import type { Task } from './task.ts';

/** The reasons by fingerprint, from a series' own tasks and what its audit has seen, and from requests in other series. */
export function stolenPasswords(
  db: Db,
  series: Omit<TaskScope, 'today'>,
  tasks: Task[],
  seen: SeenSecret[],
): Map<string, Reason[]> {
  const stolen = new Map<string, Reason[]>();
  function note({ fingerprint, reasons }: HeldPassword, codes: Reason['code'][]): void {
    for (const { code, exposures, requirements } of fingerprint ? reasons : []) {
      if (!codes.includes(code)) continue;
      const known = stolen.get(fingerprint) ?? [];
      const reason = {
        code,
        exposures,
        requirements: requirements?.map((one) => ({ ...one, overrules: undefined })),
      };
      const problems = problemsOf(known);
      if (problemsOf([reason]).some((one) => !problems.includes(one)))
        stolen.set(fingerprint, [...known, reason]);
    }
  }
  for (const one of tasks.flatMap(passwordsOf).concat(seen)) note(one, ['malware', 'required']);
  for (const one of requestedElsewhere(db, series).map(parseTask).flatMap(passwordsOf))
    note(one, ['required']);
  return stolen;
}

type HeldPassword = Pick<SeenSecret, 'fingerprint' | 'reasons'>;

/** Those that the task has, under each data key, and those that it once had. */
function passwordsOf({ secrets, former = [] }: Task): HeldPassword[] {
  return [
    ...secrets.flatMap(({ fingerprints, reasons }) =>
      Object.values(fingerprints).map((fingerprint) => ({ fingerprint, reasons })),
    ),
    ...former,
  ];
}
