import type { PendingReason } from '../../../../shared/reasons.ts';
import type { ItemKind } from '../../../../shared/verdicts.ts';
import { PROBES, ServiceFailure, type Reply, type Service } from '../client/service.ts';
import type { StoredAudit } from '../../../store/audits.ts';
import type { Meter } from '../../../run/progress.ts';
import type { AnswerLog } from '../../../run/answer-log.ts';
import { createDoubt, type Doubt } from './doubt.ts';

export interface SessionParts {
  service: Service;
  /** Normalised. */
  baseUrl: string;
  concurrency: number;
  audit: StoredAudit;
  answers: AnswerLog;
  meter: Meter;
}

/** One run's dealings with the service. */
export interface Session extends SessionParts {
  /** Why each kind still has look-ups pending. */
  reasons: Partial<Record<ItemKind, PendingReason>>;
  /** Set once the whole service has been given up on. */
  stopped: PendingReason | undefined;
  /** Any 200 settles the first; only one from the card endpoint settles the second. */
  doubts: { password: Doubt; card: Doubt };
  /** The reply's value, once the audit has taken note of who answered. */
  accept<Value>(reply: Reply<Value>): Value | null;
  /** Works through the tasks, `width` at a time, until they end or their endpoint does. Gives the last failure's reason. */
  each<Task>(
    tasks: Task[],
    width: number,
    ask: (task: Task) => Promise<void>,
  ): Promise<PendingReason | undefined>;
}

export const SERVICE_CHANGED = {
  code: 'service-changed',
  text: 'The audit was finished against another service address than the one that gave its first answers.',
};

export function createSession(parts: SessionParts): Session {
  const { service, audit, baseUrl, meter } = parts;

  function accept<Value>({ value, sandbox }: Reply<Value>): Value | null {
    if (sandbox && !audit.demo) {
      // Only an audit that was aimed at the sandbox from the start can become a demo.
      if (audit.service !== null || audit.firstService !== baseUrl)
        throw new ServiceFailure('sandbox-reply', 'service');
      audit.demo = true;
    }
    if (value === null) return null;
    if (audit.service !== baseUrl) noteService();
    session.doubts.password.confirm();
    return value;
  }

  function noteService(): void {
    const isKnown = audit.sourceNotices.some(({ code }) => code === SERVICE_CHANGED.code);
    if (audit.service !== null && !audit.demo && !isKnown) audit.sourceNotices.push(SERVICE_CHANGED);
    audit.service = baseUrl;
  }

  async function probe<Value>(send: () => Promise<Reply<Value>>): Promise<Value | null> {
    if (session.stopped) return null;
    audit.sent.probes++;
    return accept(await send());
  }

  async function each<Task>(
    tasks: Task[],
    width: number,
    ask: (task: Task) => Promise<void>,
  ): Promise<PendingReason | undefined> {
    let next = 0;
    let reason: PendingReason | undefined;
    let fault: { error: unknown } | undefined;
    async function work(): Promise<void> {
      while (next < tasks.length && !session.stopped) {
        try {
          await ask(tasks[next++] as Task);
          meter.advance();
        } catch (error) {
          const reach = error instanceof ServiceFailure ? error.reach : 'service';
          if (error instanceof ServiceFailure) reason = error.reason;
          else fault ??= { error };
          if (reach === 'service') session.stopped ??= reason ?? 'interrupted';
          if (reach === 'request') meter.advance();
          else next = tasks.length;
        }
      }
    }
    await Promise.all(Array.from({ length: Math.min(width, tasks.length) }, work));
    if (fault) throw fault.error;
    return tasks.length > 0 ? (session.stopped ?? reason) : undefined;
  }

  const session: Session = {
    ...parts,
    reasons: {},
    stopped: undefined,
    doubts: {
      password: createDoubt([
        () => probe(() => service.passwordCandidates(PROBES.passwordPrefix)),
        () => probe(() => service.addressExposures([PROBES.addressHash])),
      ]),
      card: createDoubt([
        async () => {
          if (await probe(() => service.exposedCards(PROBES.cardPrefix))) session.doubts.card.confirm();
        },
      ]),
    },
    accept,
    each,
  };
  return session;
}
