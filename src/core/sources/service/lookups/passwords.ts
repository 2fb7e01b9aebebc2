import type { PendingReason } from '../../../../shared/reasons.ts';
import type { PendingPassword } from '../../../kinds/lookups.ts';
import { exposedIn, readingsByPrefix, type Reading } from '../../passwords.ts';
import type { Requests } from '../../requests.ts';
import { PROBES, type PasswordCandidate, type Service } from '../client/service.ts';
import { askConfirming404s, type ReplyKind } from './confirmed.ts';

const PREFIX_LENGTH = 10;

export function passwordPrefix({ sha256 }: { sha256: string }): string {
  return sha256.slice(0, PREFIX_LENGTH);
}

export function lookUpPasswords(
  requests: Requests<Service>,
  passwords: PendingPassword[],
): Promise<PendingReason | undefined> {
  const { client, answers } = requests;

  function save(asked: Reading[], candidates: PasswordCandidate[]): void {
    for (const reading of asked) {
      const match = candidates.find(({ sha256 }) => sha256 === reading.sha256);
      reading.answer(
        answers,
        match && (match.revealedInExposure ? exposedIn(match.exposureCount) : { verdict: 'dictionary' }),
      );
    }
  }

  async function candidatesFor(prefix: string, asked: Reading[]): Promise<PasswordCandidate[] | null> {
    const wanted = asked.length > 0 ? asked.map(({ sha256 }) => sha256) : undefined;
    return requests.accept(await client.passwordCandidates(prefix, wanted));
  }

  return askConfirming404s(requests, {
    tasks: readingsByPrefix(passwords, passwordPrefix),
    async ask([prefix, asked]) {
      answers.countSent('passwordPrefixes');
      const candidates = await candidatesFor(prefix, asked);
      if (candidates) save(asked, candidates);
      return kindOf(candidates);
    },
    notFound: ([, asked]) => save(asked, []),
    async probe(task) {
      const [prefix, asked] = task ?? [PROBES.passwordPrefix, []];
      answers.countSent('probes');
      return kindOf(await candidatesFor(prefix, asked));
    },
    probeFirst: true,
  });
}

function kindOf(candidates: PasswordCandidate[] | null): ReplyKind {
  if (!candidates) return '404';
  return candidates.length > 0 ? 'proof' : 'other';
}
