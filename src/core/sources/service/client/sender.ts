import { setMaxListeners } from 'node:events';
import type { Dispatcher } from 'undici';
import { normaliseBaseUrl } from './base-url.ts';
import type { Call } from './calls.ts';
import { createDispatcher } from './dispatcher.ts';
import { type Outcome, outcomeOf } from './outcome.ts';
import type { Account, Endpoint, ServiceOptions } from './service.ts';
import { type Exchange, exchange } from './transport.ts';

const PROBE_CONNECTIONS = 8;

/** Single attempts, with no retry and no pacing. */
export interface Sender {
  send<Value>(call: Call<Value>): Promise<Outcome<Value>>;
  /** On connections of its own, since those of the look-ups may all be stuck. */
  probe(call: Call<unknown>): Promise<Outcome<unknown>>;
  abort(endpoint: Endpoint): void;
  counts(): Record<Endpoint, number>;
  close(): Promise<void>;
}

export function createSender(account: Account, options: ServiceOptions, replyMs: number): Sender {
  const url = new URL(`${normaliseBaseUrl(account.baseUrl)}/v1`);
  const { origin, pathname } = url;
  const getHeaders = {
    authorization: `Basic ${Buffer.from(`${account.apiKey}:${account.apiSecret}`).toString('base64')}`,
    accept: 'application/json',
    'user-agent': 'exposure-audit',
  };
  const postHeaders = { ...getHeaders, 'content-type': 'application/json' };
  const counts = { passwords: 0, addresses: 0, domains: 0, cards: 0, exposures: 0 };
  const inFlight = new Map<Exchange, Endpoint>();
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const route = { url, connectMs: replyMs, systemProxy: options.proxyUrl, signal: closing.signal };
  const lookups = createDispatcher({ ...route, connections: options.concurrency });
  let probes: Dispatcher | undefined;

  async function sendOn<Value>(dispatcher: Dispatcher, call: Call<Value>): Promise<Outcome<Value>> {
    const { endpoint, body } = call;
    const path = pathname + call.path;
    const request = body
      ? { origin, path, method: 'POST', headers: postHeaders, body }
      : { origin, path, method: 'GET', headers: getHeaders };
    counts[endpoint]++;
    const sent = exchange(dispatcher, request, replyMs);
    inFlight.set(sent, endpoint);
    const result = await sent.result;
    inFlight.delete(sent);
    return outcomeOf(call, result);
  }

  return {
    send: (call) => sendOn(lookups, call),
    probe: (call) =>
      sendOn((probes ??= createDispatcher({ ...route, connections: PROBE_CONNECTIONS })), call),
    abort(endpoint) {
      for (const [sent, to] of inFlight) if (to === endpoint) sent.abort();
    },
    counts: () => ({ ...counts }),
    async close() {
      const destroyed = Promise.all([lookups.destroy(), probes?.destroy()]);
      for (const sent of inFlight.keys()) sent.abort();
      closing.abort();
      await destroyed;
    },
  };
}
