// What the sources of passwords have in common.

import type { Match, PasswordHashes, PendingPassword } from '../kinds/lookups.ts';
import type { Answers } from './source.ts';

/** The exact count can identify the password, so only its band goes further. */
export function exposedIn(count: number): Match {
  return { verdict: 'exposed', commonness: count >= 1000 ? 'very-common' : count >= 10 ? 'common' : 'rare' };
}

/** One way that a password can be read from its file. */
export interface Reading extends PasswordHashes {
  /** Gives the source's answer for this reading. The password's is the worst of its readings'. */
  answer(answers: Answers, match?: Match): void;
}

/** Groups the readings by the prefix that is sent for them, in its order, so that the order tells nothing of the file. */
export function readingsByPrefix(
  passwords: PendingPassword[],
  prefixOf: (hashes: PasswordHashes) => string,
): [prefix: string, Reading[]][] {
  const readings = passwords.flatMap((password) => {
    let waiting = password.readings.length;
    let listed: Match | undefined;
    function answer(answers: Answers, match?: Match): void {
      listed = match ?? listed;
      if (--waiting === 0 || match?.verdict === 'exposed') answers.answer(password, listed);
    }
    return password.readings.map((hashes) => ({ ...hashes, answer }));
  });
  return [...Map.groupBy(readings, prefixOf)].sort(([first], [second]) => (first < second ? -1 : 1));
}
