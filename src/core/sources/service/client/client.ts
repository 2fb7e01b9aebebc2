import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { PendingReason } from '../../../../shared/reasons.ts';
import {
  addressCall,
  type Call,
  cardCall,
  domainCall,
  exposureCall,
  passwordCall,
  probeCall,
} from './calls.ts';
import type { Denial, Fault } from './outcome.ts';
import { createPacer } from './pacer.ts';
import { afterDenial, afterFault, type EndpointRecord, type Setback } from './patience.ts';
import { createSender } from './sender.ts';
import {
  type Account,
  type Endpoint,
  type FailureReach,
  type Reply,
  type Service,
  ServiceFailure,
  type ServiceOptions,
} from './service.ts';
import { createSlots } from './slots.ts';
import { backoffMs, scaledTiming } from './timing.ts';
import { createWatchdog } from './watchdog.ts';

/** Throws a `UserError` for a service or proxy address that cannot be used. Sends nothing until asked. */
export function createService(account: Account, options: ServiceOptions): Service {
  const timing = { ...scaledTiming(1), ...options.timing };
  const sender = createSender(account, options, timing.replyMs);
  const slots = createSlots(options.concurrency);
  const pacer = createPacer(timing.maxBackoffMs);
  const watchdog = createWatchdog(timing, () => void probe(), stopService);
  const troubled = new Map<Endpoint, EndpointRecord>();
  const stoppedEndpoints = new Map<Endpoint, ServiceFailure>();
  const enabled = new Set<Endpoint>();
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  let stopped: { failure: ServiceFailure; closed: Promise<void> } | undefined;
  let answers = 0;
  let answeredAt = 0;
  let probes = 0;

  function stopService(reason: PendingReason): void {
    if (stopped) return;
    stopped = { failure: new ServiceFailure(reason, 'service'), closed: sender.close() };
    options.signal?.removeEventListener('abort', cancel);
    watchdog.stop();
    pacer.stop();
    stopping.abort();
  }

  function cancel(): void {
    stopService('cancelled');
  }

  function stopEndpoint(endpoint: Endpoint, reason: PendingReason): void {
    // A rate limit that let nothing through is the account's; trying each endpoint would only repeat the wait.
    if (reason === 'throttled' && performance.now() - answeredAt >= timing.throttledMs)
      return stopService(reason);
    stoppedEndpoints.set(endpoint, new ServiceFailure(reason, 'endpoint'));
    sender.abort(endpoint);
    pacer.reset();
  }

  function throwIfStopped(endpoint: Endpoint): void {
    const failure = stopped?.failure ?? stoppedEndpoints.get(endpoint);
    if (failure) throw failure;
  }

  async function probe(): Promise<void> {
    const outcome = await sender.probe(probeCall(probes++));
    if (outcome.kind === 'fatal') stopService(outcome.reason);
    else if (outcome.kind !== 'fault') watchdog.alive();
  }

  function onFault(fault: Fault, setback: Setback): FailureReach | undefined {
    watchdog.fault(fault, Math.max(setback.sentAt, pacer.pausedUntil()));
    return afterFault(fault, setback, timing);
  }

  function onDenial(denial: Denial, setback: Setback): FailureReach | undefined {
    watchdog.alive();
    pacer.pause(Math.min(denial.retryAfterMs, timing.maxRetryAfterMs));
    pacer.slowDown(setback.sentAt);
    return afterDenial(denial, setback, timing);
  }

  async function sendUntilAnswered<Value>(call: Call<Value>): Promise<Reply<Value>> {
    const lookup = { faultCost: 0, ownFaults: 0, ownDenials: 0 };
    let seen = { answers, signsOfLife: watchdog.signsOfLife() };
    for (let retries = 0; ; retries++) {
      throwIfStopped(call.endpoint);
      const turn = pacer.turn();
      if (turn) await turn;
      throwIfStopped(call.endpoint);
      const sentAt = performance.now();
      const outcome = await sender.send(call);
      if (outcome.kind === 'answer') {
        answers++;
        answeredAt = performance.now();
        enabled.add(call.endpoint);
        troubled.delete(call.endpoint);
        watchdog.alive();
        pacer.speedUp();
        return outcome.reply;
      }
      if (outcome.kind === 'fatal') {
        stopService(outcome.reason);
        continue;
      }
      throwIfStopped(call.endpoint);

      const endpoint = troubled.get(call.endpoint) ?? { failing: new Set(), streaks: {} };
      troubled.set(call.endpoint, endpoint);
      const setback = { lookup, endpoint, sentAt, isEnabled: enabled.has(call.endpoint) };
      const reach =
        outcome.kind === 'fault'
          ? onFault(outcome, { ...setback, othersAnswered: watchdog.signsOfLife() > seen.signsOfLife })
          : onDenial(outcome, { ...setback, othersAnswered: answers > seen.answers });
      seen = { answers, signsOfLife: watchdog.signsOfLife() };
      if (reach === 'request') throw new ServiceFailure(outcome.reason, reach);
      if (reach === 'endpoint') stopEndpoint(call.endpoint, outcome.reason);
      // A stop ends the wait early, and the next turn of the loop reports it.
      else await sleep(backoffMs(timing, retries), undefined, { signal: stopping.signal }).catch(() => {});
    }
  }

  async function lookUp<Value>(makeCall: () => Call<Value>): Promise<Reply<Value>> {
    const call = makeCall();
    throwIfStopped(call.endpoint);
    const slot = slots.take();
    if (slot) await slot;
    try {
      return await sendUntilAnswered(call);
    } finally {
      slots.release();
    }
  }

  if (options.signal?.aborted) cancel();
  else options.signal?.addEventListener('abort', cancel);

  return {
    timing,
    passwordCandidates: (prefix, wanted) => lookUp(() => passwordCall(prefix, wanted)),
    addressExposures: (hashes, query) => lookUp(() => addressCall(hashes, query)),
    domainPage: (query) => lookUp(() => domainCall(query)),
    exposedCards: (prefix, query) => lookUp(() => cardCall(prefix, query?.includeRawMatchSource)),
    exposure: (id) => lookUp(() => exposureCall(id)),
    requestCounts: () => sender.counts(),
    probesSent: () => probes,
    async close() {
      cancel();
      await stopped?.closed;
    },
  };
}
