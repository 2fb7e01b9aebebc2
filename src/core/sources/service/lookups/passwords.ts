import { PROBES, type PasswordCandidate } from '../client/service.ts';
import type { Answer } from '../../../store/item-writer.ts';
import { passwordPrefix, type PendingPassword } from '../../../run/pending-lookups.ts';
import { commonness } from '../../commonness.ts';
import { askConfirming404s, type ReplyKind } from './confirmed.ts';
import type { Session } from './session.ts';

interface Pending {
  password: PendingPassword;
  /** Readings without an answer yet; 0 once the password has its verdict. */
  waiting: number;
  inServiceLists: boolean;
}

interface Reading {
  sha256: string;
  pending: Pending;
}

export async function lookUpPasswords(session: Session, passwords: PendingPassword[]): Promise<void> {
  const { service, audit, answers } = session;
  const readings = passwords.flatMap((password) => {
    const pending = { password, waiting: password.readings.length, inServiceLists: false };
    return password.readings.map(({ sha256 }): Reading => ({ sha256, pending }));
  });

  function judgeAll(asked: Reading[], candidates: PasswordCandidate[]): void {
    for (const { sha256, pending } of asked) {
      const answer = judge(
        pending,
        candidates.find((candidate) => candidate.sha256 === sha256),
      );
      if (answer) answers.answer(pending.password.items, answer);
    }
  }

  const byPrefix = [...Map.groupBy(readings, ({ sha256 }) => passwordPrefix(sha256))];
  async function candidatesFor(prefix: string, asked: Reading[]): Promise<PasswordCandidate[] | null> {
    const wanted = asked.length > 0 ? asked.map(({ sha256 }) => sha256) : undefined;
    return session.accept(await service.passwordCandidates(prefix, wanted));
  }

  session.reasons.password = await askConfirming404s(session, {
    tasks: byPrefix,
    async ask([prefix, asked]) {
      audit.sent.passwordPrefixes++;
      const candidates = await candidatesFor(prefix, asked);
      if (candidates) judgeAll(asked, candidates);
      return kindOf(candidates);
    },
    notFound: ([, asked]) => judgeAll(asked, []),
    async probe(task) {
      const [prefix, asked] = task ?? [PROBES.passwordPrefix, []];
      audit.sent.probes++;
      return kindOf(await candidatesFor(prefix, asked));
    },
    probeFirst: true,
  });
}

function kindOf(candidates: PasswordCandidate[] | null): ReplyKind {
  if (!candidates) return '404';
  return candidates.length > 0 ? 'proof' : 'other';
}

/** The password's verdict, as soon as this reading decides it. The worse reading wins. */
function judge(pending: Pending, match: PasswordCandidate | undefined): Answer | undefined {
  if (pending.waiting === 0) return undefined;
  if (match?.revealedInExposure) {
    pending.waiting = 0;
    return { verdict: 'exposed', source: 'service', commonness: commonness(match.exposureCount) };
  }
  pending.inServiceLists ||= match !== undefined;
  if (--pending.waiting > 0) return undefined;
  if (pending.inServiceLists) return { verdict: 'dictionary', source: 'service' };
  return pending.password.common
    ? { verdict: 'dictionary', source: 'built-in' }
    : { verdict: 'not-found', source: 'service' };
}
