// The HTTP client of every online source: it retries, slows down when told to, and gives up in time.
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dispatcher } from 'undici';
import type { PendingReason } from '../../../shared/reasons.ts';
import { type Call, type ClientOptions, type Reply, ServiceFailure } from './api.ts';
import { createDispatcher } from './dispatcher.ts';
import { createPacer } from './pacer.ts';
import { type AttemptResult, classify, type EndpointFailures, giveUpOn } from './retry-policy.ts';
import { backoffMs, scaledTiming, type Timing } from './timing.ts';
import { type Exchange, exchange } from './transport.ts';
import { createWatchdog } from './watchdog.ts';

const PROBE_CONNECTIONS = 8;

export interface Server {
  /** Each call's path is appended to it. */
  url: string;
  headers?: Record<string, string>;
  /** The nth request to send during an outage, to see whether the server is back. It holds only public values. */
  probe(count: number): Call<unknown>;
}

export interface HttpClient {
  timing: Timing;
  /** Retries within bounds, and rejects only with a `ServiceFailure`. */
  request<Value>(call: Call<Value>): Promise<Reply<Value>>;
  /** Probes that the client has sent by itself, during outages. */
  probesSent(): number;
  /** How many more `maxRequests` allows. */
  requestsLeft(): number;
  close(): Promise<void>;
}

/** Throws a `UserError` for a proxy address that cannot be used. Sends nothing until asked. */
export function createHttpClient(server: Server, options: ClientOptions): HttpClient {
  const timing = { ...scaledTiming(1), ...options.timing };
  const url = new URL(server.url);
  const basePath = url.pathname.replace(/\/$/, '');
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const route = { url, connectMs: timing.replyMs, systemProxy: options.proxyUrl, signal: stopping.signal };
  const connections = createDispatcher({ ...route, connections: options.concurrency });
  const pacer = createPacer(timing.maxBackoffMs);
  const watchdog = createWatchdog(timing, () => void probe(), stopService);
  const inFlight = new Map<Exchange, string>();
  const endpoints = new Map<string, EndpointFailures>();
  const stoppedEndpoints = new Map<string, ServiceFailure>();
  let stopped: { failure: ServiceFailure; closed: Promise<unknown> } | undefined;
  let probeConnections: Dispatcher | undefined;
  let answers = 0;
  let answeredAt = 0;
  let probes = 0;
  let requestsLeft = options.maxRequests ?? Infinity;

  function stopService(reason: PendingReason): void {
    if (stopped) return;
    const closed = Promise.all([connections.destroy(), probeConnections?.destroy()]);
    stopped = { failure: new ServiceFailure(reason, 'service'), closed };
    options.signal?.removeEventListener('abort', cancel);
    for (const sent of inFlight.keys()) sent.abort();
    watchdog.stop();
    pacer.stop();
    stopping.abort();
  }

  function cancel(): void {
    stopService('cancelled');
  }

  function stopEndpoint(endpoint: string, reason: PendingReason): void {
    // A rate limit that let nothing through is the account's; trying each endpoint would only repeat the wait.
    if (reason === 'throttled' && performance.now() - answeredAt >= timing.throttledMs)
      return stopService(reason);
    stoppedEndpoints.set(endpoint, new ServiceFailure(reason, 'endpoint'));
    for (const [sent, to] of inFlight) if (to === endpoint) sent.abort();
    pacer.reset();
  }

  function throwIfStopped(endpoint: string): void {
    const failure = stopped?.failure ?? stoppedEndpoints.get(endpoint);
    if (failure) throw failure;
    if (requestsLeft <= 0) throw new ServiceFailure('request-limit', 'service');
  }

  async function attempt<Value>(dispatcher: Dispatcher, call: Call<Value>): Promise<AttemptResult<Value>> {
    const { body } = call;
    const headers = {
      'user-agent': 'exposure-audit',
      ...server.headers,
      ...call.headers,
      ...(body && { 'content-type': 'application/json' }),
    };
    const request = {
      origin: url.origin,
      path: basePath + call.path,
      method: body ? 'POST' : 'GET',
      headers,
      body,
    };
    requestsLeft--;
    options.onRequest?.();
    const sent = exchange(dispatcher, request, timing.replyMs);
    inFlight.set(sent, call.endpoint);
    const result = await sent.result;
    inFlight.delete(sent);
    return classify(call, result);
  }

  /** On connections of its own, since the others may all be stuck. */
  async function probe(): Promise<void> {
    if (requestsLeft <= 0) return;
    probeConnections ??= createDispatcher({ ...route, connections: PROBE_CONNECTIONS });
    const result = await attempt(probeConnections, server.probe(probes++));
    if (result.kind === 'fatal') stopService(result.reason);
    else if (result.kind !== 'fault') watchdog.alive();
  }

  async function sendWithRetries<Value>(call: Call<Value>): Promise<Reply<Value>> {
    const request = { cost: 0, faultsAlone: 0, denialsAlone: 0 };
    let seen = { answers, signsOfLife: watchdog.signsOfLife() };
    for (let retries = 0; ; retries++) {
      throwIfStopped(call.endpoint);
      const turn = pacer.turn();
      if (turn) await turn;
      throwIfStopped(call.endpoint);
      const sentAt = performance.now();
      const result = await attempt(connections, call);
      if (result.kind === 'answer') {
        answers++;
        answeredAt = performance.now();
        endpoints.set(call.endpoint, { hasAnswered: true });
        watchdog.alive();
        pacer.speedUp();
        return result.reply;
      }
      if (result.kind === 'fatal') {
        stopService(result.reason);
        continue;
      }
      if (result.reason === 'too-large') throw new ServiceFailure(result.reason, 'request');
      throwIfStopped(call.endpoint);

      const isAlone =
        result.kind === 'fault' ? watchdog.signsOfLife() > seen.signsOfLife : answers > seen.answers;
      if (result.kind === 'fault') watchdog.fault(result, Math.max(sentAt, pacer.pausedUntil()));
      else {
        watchdog.alive();
        pacer.pause(Math.min(result.retryAfterMs, timing.maxRetryAfterMs));
        pacer.slowDown(sentAt);
      }
      seen = { answers, signsOfLife: watchdog.signsOfLife() };

      const endpoint = endpoints.get(call.endpoint) ?? { hasAnswered: false };
      endpoints.set(call.endpoint, endpoint);
      const scope = giveUpOn(result, { request, endpoint, sentAt, isAlone }, timing);
      if (scope === 'request') throw new ServiceFailure(result.reason, scope);
      if (scope === 'endpoint') stopEndpoint(call.endpoint, result.reason);
      // A stop ends the wait early, and the next turn of the loop reports it.
      else await sleep(backoffMs(timing, retries), undefined, { signal: stopping.signal }).catch(() => {});
    }
  }

  if (options.signal?.aborted) cancel();
  else options.signal?.addEventListener('abort', cancel);

  return {
    timing,
    request: sendWithRetries,
    probesSent: () => probes,
    requestsLeft: () => requestsLeft,
    async close() {
      cancel();
      await stopped?.closed;
    },
  };
}
