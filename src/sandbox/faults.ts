import type { Endpoint } from '../core/sources/service/client/service.ts';
import { errorReply, type SandboxReply } from './endpoints.ts';
import { seededRandom } from './random.ts';

export const FAULT_KINDS = [
  'reset',
  'hang',
  '500',
  'torn',
  'oversized',
  'html',
  '429',
  '403',
  '404',
] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

/** The faults that no well-formed JSON reply can express. */
export type WireFault = Exclude<FaultKind, '500' | '429' | '403' | '404'>;

/** A `404` breaks its endpoint for this many requests: the shortest spell that an audit is sure to notice. */
const SPELL_OF_404S = 101;

export interface Faults {
  /** The share of requests, from 0 to 1, that meets each fault. */
  rates?: Partial<Record<FaultKind, number>>;
  seed?: number;
  /** Requests a second, with a burst of one second's worth. The rest get 429. */
  rateLimit?: number;
  /** The `Retry-After` of every 429. Without it, the rate limit's 429 says 1 second and a random 429 has none. */
  retryAfterSeconds?: number;
  /** Endpoints that always answer 403. */
  forbid?: Endpoint[];
}

/** What a request meets instead of its answer, if anything. */
export type FaultSource = (endpoint: Endpoint | undefined) => SandboxReply | WireFault | undefined;

function createRateLimit(perSecond: number): () => boolean {
  const burst = Math.max(1, perSecond);
  let allowance = burst;
  let countedAt = performance.now();
  return () => {
    const now = performance.now();
    allowance = Math.min(burst, allowance + ((now - countedAt) / 1000) * perSecond);
    countedAt = now;
    if (allowance < 1) return false;
    allowance--;
    return true;
  };
}

function tooManyRequests(retryAfterSeconds: number | undefined): SandboxReply {
  const reply = errorReply(429, 'Too many requests.');
  return retryAfterSeconds === undefined
    ? reply
    : { ...reply, headers: { 'retry-after': `${retryAfterSeconds}` } };
}

export function createFaultSource({
  rates = {},
  seed = 1,
  rateLimit,
  retryAfterSeconds,
  forbid,
}: Faults): FaultSource {
  const random = seededRandom(seed);
  const withinLimit = rateLimit === undefined ? undefined : createRateLimit(rateLimit);
  const spellLeft = new Map<Endpoint | undefined, number>();

  function brokenRoute(endpoint: Endpoint | undefined): SandboxReply {
    spellLeft.set(endpoint, (spellLeft.get(endpoint) || SPELL_OF_404S) - 1);
    return { status: 404 };
  }

  return (endpoint) => {
    if (spellLeft.get(endpoint)) return brokenRoute(endpoint);
    if (endpoint && forbid?.includes(endpoint)) return errorReply(403, 'Not enabled for this account.');
    if (withinLimit && !withinLimit()) return tooManyRequests(retryAfterSeconds ?? 1);
    let draw = random();
    const kind = FAULT_KINDS.find((candidate) => (draw -= rates[candidate] ?? 0) < 0);
    if (kind === '404') return brokenRoute(endpoint);
    if (kind === '500') return errorReply(500, 'Internal error.');
    if (kind === '403') return errorReply(403, 'Rate limit exceeded.');
    return kind === '429' ? tooManyRequests(retryAfterSeconds) : kind;
  };
}
