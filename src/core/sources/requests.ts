import pMap from 'p-map';
import type { PendingReason } from '../../shared/reasons.ts';
import { ServiceFailure, type Reply } from './http/api.ts';
import type { Answers } from './source.ts';

/** One run's requests to one remote source. */
export interface Requests<Client> {
  client: Client;
  answers: Answers;
  concurrency: number;
  /** Set once the whole source has been given up on. */
  stopped: PendingReason | undefined;
  /** The reply's value. Throws when it is the sandbox's and the audit is a real one. */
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

export function createRequests<Client>(
  client: Client,
  answers: Answers,
  concurrency: number,
): Requests<Client> {
  function accept<Value>({ value, sandbox }: Reply<Value>): Value | null {
    if (sandbox && !answers.acceptSandbox()) throw new ServiceFailure('sandbox-reply', 'service');
    return value;
  }

  function queue(): RequestQueue {
    let failure: ServiceFailure | undefined;
    let unexpected: { error: unknown } | undefined;
    const hasEnded = (): boolean => requests.stopped !== undefined || failure?.scope === 'endpoint';

    function* untilEnded<Task>(tasks: Iterable<Task>): Generator<Task> {
      for (const task of tasks) {
        if (hasEnded()) return;
        yield task;
      }
    }

    function onError(error: unknown): void {
      if (!(error instanceof ServiceFailure)) {
        unexpected ??= { error };
        requests.stopped ??= 'interrupted';
      } else if (error.scope === 'service') requests.stopped ??= error.reason;
      else if (!hasEnded()) failure = error;
    }

    return {
      async run(tasks, width, ask) {
        // Every request ends before an error is thrown, so that none writes to an audit that is already closed.
        await pMap(
          untilEnded(tasks),
          (task) =>
            ask(task)
              .catch(onError)
              .then(() => answers.keepPace()),
          { concurrency: width },
        );
        if (unexpected) throw unexpected.error;
      },
      hasEnded,
      reason: () => requests.stopped ?? failure?.reason,
    };
  }

  const requests: Requests<Client> = { client, answers, concurrency, stopped: undefined, accept, queue };
  return requests;
}
