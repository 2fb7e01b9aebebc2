// The service says "no match" with a 404, and so does a broken route or proxy. So a 404 is held back, and counts
// only between two proofs that its endpoint works, with no failed proof and at most 100 such 404s between them.
// This cannot catch a shorter spell between two proofs, one bad server among several, or a service that has lost data.
//
// Requests overlap, and the order in which the server saw them is unknown. One counts as being before another only
// when its reply arrived before the other was sent.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Outgoing } from '../../../../shared/outgoing.ts';
import type { PendingReason } from '../../../../shared/reasons.ts';
import { ServiceFailure } from '../../http/api.ts';
import type { Service } from '../client/service.ts';
import { backoffMs } from '../../http/timing.ts';
import type { Requests } from '../../requests.ts';

/** Counts the 404s since the last proof, and the requests in flight, since each of those may be one too. */
const MAX_UNCONFIRMED = 100;
/** A route that keeps breaking and healing must not be asked the same thing for ever. */
const MAX_TRIES = 3;

/** `other` is a 200 that does not show that the endpoint works, such as an empty list of candidates. */
export type ReplyKind = 'proof' | '404' | 'other';

export interface EndpointLookups<Task> {
  tasks: Task[];
  /** Sends one look-up, and saves what a 200 says. */
  ask(task: Task): Promise<ReplyKind>;
  /** Saves a 404 that has been confirmed. */
  notFound(task: Task): void;
  /** Asks for a proof: about a task that has given one, or else about a fixed public value. Saves nothing. */
  probe(task?: Task): Promise<ReplyKind>;
  /** For an endpoint that mostly answers 404, whose first look-ups would otherwise have to be asked twice. */
  probeFirst: boolean;
}

interface Attempt<Task> {
  task: Task;
  tries: number;
}

/** The probes that a working service takes if it answers 404 to every look-up. */
export function expectedProbes(
  { passwordPrefixes, cardPrefixes }: Pick<Outgoing, 'passwordPrefixes' | 'cardPrefixes'>,
  concurrency: number,
): number {
  const perProbe = Math.max(MAX_UNCONFIRMED - 2 * concurrency, MAX_UNCONFIRMED / 4);
  const probes = (count: number): number => (count > 0 ? 1 + Math.ceil(count / perProbe) : 0);
  return probes(passwordPrefixes) + probes(cardPrefixes);
}

/** Runs one endpoint's look-ups. Gives the reason if any is left without an answer. */
export async function askConfirming404s<Task>(
  requests: Requests<Service>,
  lookups: EndpointLookups<Task>,
): Promise<PendingReason | undefined> {
  const { tasks } = lookups;
  const { timing } = requests.client;
  const width = Math.min(requests.concurrency, MAX_UNCONFIRMED);
  const toAskAgain: Attempt<Task>[] = [];
  let held: (Attempt<Task> & { sentAt: number; repliedAt: number })[] = [];
  let next = 0;
  let inFlight = 0;
  let unresolved = 0;
  /** Orders sends and replies. Every `...At` below is a reading of it. */
  let clock = 0;
  let failedAt = 0;
  /** When the first proof since the last failed one arrived. */
  let provenAt = Infinity;
  /** What gave the first proof, and so should give one again. It has no task when the fixed value did. */
  let known: { task?: Task } | undefined;
  let isProbing = false;
  let failure: ServiceFailure | undefined;
  let change: PromiseWithResolvers<void> | undefined;

  const nextChange = (): Promise<void> => (change ??= Promise.withResolvers()).promise;

  function wakeWaiting(): void {
    change?.resolve();
    change = undefined;
  }

  function askAgain({ task, tries }: Attempt<Task>): void {
    if (tries < MAX_TRIES) toAskAgain.push({ task, tries });
    else unresolved++;
  }

  function onProof(sentAt: number, task?: Task): void {
    if (sentAt < failedAt) return;
    known ??= { task };
    provenAt = Math.min(provenAt, ++clock);
    const before = held.filter(({ repliedAt }) => repliedAt < sentAt);
    held = held.slice(before.length);
    for (const attempt of before) {
      if (attempt.sentAt > provenAt) lookups.notFound(attempt.task);
      else askAgain(attempt);
    }
  }

  async function probeOnce(): Promise<boolean> {
    const sentAt = ++clock;
    const kind = await lookups.probe(known?.task).catch((error: unknown) => {
      if (error instanceof ServiceFailure && error.scope === 'request') return 'other';
      throw error;
    });
    if (kind === 'proof') onProof(sentAt);
    else {
      [failedAt, provenAt] = [++clock, Infinity];
      for (const attempt of held.splice(0)) askAgain(attempt);
    }
    return kind === 'proof';
  }

  /**
   * When a value that gave a proof stops giving one, the route is broken: look-ups wait for it to heal. Before any
   * proof, the service may just not know the fixed value, so they go on, and may find matches.
   */
  async function probe(): Promise<void> {
    const deadline = performance.now() + timing.giveUpMs;
    isProbing = true;
    try {
      for (let retries = 0; !(await probeOnce()) && known; retries++) {
        if (performance.now() >= deadline) throw new ServiceFailure('unconfirmed', 'endpoint');
        await sleep(backoffMs(timing, retries));
      }
    } catch (error) {
      if (error instanceof ServiceFailure) failure = error;
      throw error;
    } finally {
      isProbing = false;
      wakeWaiting();
    }
  }

  async function ask({ task, tries }: Attempt<Task>): Promise<void> {
    for (;;) {
      if (failure) throw failure;
      const room = MAX_UNCONFIRMED - held.length - inFlight;
      const isBroken = isProbing && known && provenAt === Infinity;
      // The last request that the user's limit allows is kept for a probe, or the 404s before it would be wasted.
      const spare = requests.client.requestsLeft() - inFlight - 1;
      if (spare <= 0 && (inFlight > 0 || isProbing)) await nextChange();
      // The probe leaves while there is still room for the look-ups that will start before it returns.
      else if (!isProbing && held.length > 0 && (room <= width || spare <= 0)) await probe();
      else if (room <= 0 || isBroken) await nextChange();
      else break;
    }
    const sentAt = ++clock;
    inFlight++;
    try {
      const kind = await lookups.ask(task);
      if (kind === '404') held.push({ task, tries: tries + 1, sentAt, repliedAt: ++clock });
      // A probe in flight may yet fail, and the server may have seen it before this proof.
      else if (kind === 'proof' && !isProbing) onProof(sentAt, task);
    } finally {
      inFlight--;
      if (tries === 0) requests.answers.meter.advance();
      wakeWaiting();
    }
  }

  const canAskAgain = (): boolean => toAskAgain.length > 0 && provenAt < Infinity;

  function* attempts(): Generator<Attempt<Task>> {
    while (!failure && (canAskAgain() || next < tasks.length))
      yield canAskAgain() ? (toAskAgain.shift() as Attempt<Task>) : { task: tasks[next++] as Task, tries: 0 };
  }

  if (tasks.length === 0) return undefined;
  const queue = requests.queue();
  if (lookups.probeFirst) await queue.run([probe], 1, (send) => send());
  do {
    await queue.run(attempts(), width, ask);
    if (held.length > 0) await queue.run([probe], 1, (send) => send());
  } while (canAskAgain() && !queue.hasEnded());
  return queue.reason() ?? (unresolved + toAskAgain.length > 0 ? 'unconfirmed' : undefined);
}
