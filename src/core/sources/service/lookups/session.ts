import pMap from 'p-map';
import type { PendingReason } from '../../../../shared/reasons.ts';
import type { ItemKind } from '../../../../shared/verdicts.ts';
import { ServiceFailure, type Reply, type Service } from '../client/service.ts';
import type { StoredAudit } from '../../../store/audits.ts';
import type { Meter } from '../../../run/progress.ts';
import type { AnswerLog } from '../../../run/answer-log.ts';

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
  /** The reply's value, once the audit has taken note of who answered. */
  accept<Value>(reply: Reply<Value>): Value | null;
  queue(): RequestQueue;
}

/** Runs one endpoint's requests, and keeps their failures as a reason instead of throwing them. */
export interface RequestQueue {
  /** Works through the tasks, `width` at a time, until they end or the endpoint is given up on. */
  run<Task>(tasks: Iterable<Task>, width: number, ask: (task: Task) => Promise<void>): Promise<void>;
  hasEnded(): boolean;
  /** Why a request went unanswered, if one did. */
  reason(): PendingReason | undefined;
}

export const SERVICE_CHANGED = {
  code: 'service-changed',
  text: 'The audit was finished against another service address than the one that gave its first answers.',
};

export function createSession(parts: SessionParts): Session {
  const { audit, baseUrl } = parts;

  function accept<Value>({ value, sandbox }: Reply<Value>): Value | null {
    if (sandbox && !audit.demo) {
      // Only an audit that was aimed at the sandbox from the start can become a demo.
      if (audit.service !== null || audit.firstService !== baseUrl)
        throw new ServiceFailure('sandbox-reply', 'service');
      audit.demo = true;
    }
    if (value === null) return null;
    if (audit.service !== baseUrl) noteService();
    return value;
  }

  function noteService(): void {
    const isKnown = audit.sourceNotices.some(({ code }) => code === SERVICE_CHANGED.code);
    if (audit.service !== null && !audit.demo && !isKnown) audit.sourceNotices.push(SERVICE_CHANGED);
    audit.service = baseUrl;
  }

  function queue(): RequestQueue {
    let failure: ServiceFailure | undefined;
    let unexpected: { error: unknown } | undefined;
    const hasEnded = (): boolean => session.stopped !== undefined || failure?.reach === 'endpoint';

    function* untilEnded<Task>(tasks: Iterable<Task>): Generator<Task> {
      for (const task of tasks) {
        if (hasEnded()) return;
        yield task;
      }
    }

    function onError(error: unknown): void {
      if (!(error instanceof ServiceFailure)) {
        unexpected ??= { error };
        session.stopped ??= 'interrupted';
      } else if (error.reach === 'service') session.stopped ??= error.reason;
      else if (!hasEnded()) failure = error;
    }

    return {
      async run(tasks, concurrency, ask) {
        // Every request ends before an error is thrown, so that none writes to an audit that is already closed.
        await pMap(untilEnded(tasks), (task) => ask(task).catch(onError), { concurrency });
        if (unexpected) throw unexpected.error;
      },
      hasEnded,
      reason: () => session.stopped ?? failure?.reason,
    };
  }

  const session: Session = { ...parts, reasons: {}, stopped: undefined, accept, queue };
  return session;
}
