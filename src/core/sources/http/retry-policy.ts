// What each HTTP status and network error means, and when to stop retrying a request or an endpoint.
import type { PendingReason } from '../../../shared/reasons.ts';
import type { Call, FailureScope, Reply } from './api.ts';
import type { Timing } from './timing.ts';
import { plainBody, type HttpReply, type NetworkError } from './transport.ts';

/** With 30% of replies faulty, fewer than one request in ten million fails this often in a row. */
const RETRY_BUDGET = 14;
/** Faults during an outage say nothing against one request, so this many must come while others are answered. */
const MIN_FAULTS_ALONE = 4;
const MAX_DENIALS_ALONE = 20;

/** Fewer than these may be a few bad requests, and not a broken endpoint. */
const MIN_FAILING_REQUESTS = 3;
const MIN_IN_A_ROW = { fault: 12, forbidden: 5, throttled: 3 };

/** A network error, an error status or an unreadable reply. */
export interface Fault {
  kind: 'fault';
  reason: PendingReason;
  /** Its share of the retry budget: more when a retry is slow or unlikely to help. */
  cost: number;
  noConnection?: boolean;
}

/** A 429 or 403: the server is up, but will not answer now. */
interface Denial {
  kind: 'denial';
  reason: 'throttled' | 'forbidden';
  retryAfterMs: number;
}

/** No retry can help, on any endpoint. */
interface Fatal {
  kind: 'fatal';
  reason: PendingReason;
}

export type AttemptResult<Value> = { kind: 'answer'; reply: Reply<Value> } | Fault | Denial | Fatal;

const TOO_LARGE: Fault = { kind: 'fault', reason: 'too-large', cost: RETRY_BUDGET };

const NETWORK_ERRORS: Record<NetworkError, Fault | Fatal> = {
  certificate: { kind: 'fatal', reason: 'certificate' },
  'no-connection': { kind: 'fault', reason: 'unreachable', cost: 1, noConnection: true },
  dropped: { kind: 'fault', reason: 'unreachable', cost: 1 },
  'timed-out': { kind: 'fault', reason: 'unreachable', cost: 2 },
  truncated: { kind: 'fault', reason: 'bad-reply', cost: 1 },
  oversized: { kind: 'fault', reason: 'bad-reply', cost: 2 },
};

const SAYS_RATE_LIMIT = /rate[ _-]?limit|too[ _-]?many|throttl|slow down|per[ _-]?(second|minute)/i;
const SAYS_QUOTA = /quota|allowance|credits/i;
const SAYS_MONTHLY_QUOTA = /monthly|(per|this|the) month/i;

/** A 403 can mean a rate limit, a spent quota or a look-up that the account lacks. Only its text tells them apart. */
function classify403({ body: bytes, retryAfterMs }: HttpReply): Denial | Fatal {
  const body = bytes.toString();
  const isRateLimit = SAYS_RATE_LIMIT.test(body);
  if (SAYS_MONTHLY_QUOTA.test(body) || (SAYS_QUOTA.test(body) && !isRateLimit))
    return { kind: 'fatal', reason: 'quota' };
  return {
    kind: 'denial',
    reason: isRateLimit || retryAfterMs > 0 ? 'throttled' : 'forbidden',
    retryAfterMs,
  };
}

export function classify<Value>(call: Call<Value>, result: HttpReply | NetworkError): AttemptResult<Value> {
  if (call.canSplit && result === 'oversized') return TOO_LARGE;
  if (typeof result === 'string') return NETWORK_ERRORS[result];
  const { status, sandbox, retryAfterMs, etag } = result;
  if (status === 200) {
    try {
      return { kind: 'answer', reply: { value: call.read(plainBody(result), etag), sandbox } };
    } catch {
      return { kind: 'fault', reason: 'bad-reply', cost: 1 };
    }
  }
  if (status === 304 && call.notModified)
    return { kind: 'answer', reply: { value: call.notModified, sandbox } };
  if (status === 404) return { kind: 'answer', reply: { value: null, sandbox } };
  if (status === 401) return { kind: 'fatal', reason: 'refused' };
  if (status === 402) return { kind: 'fatal', reason: 'quota' };
  if (status === 403) return classify403(result);
  if (status === 413 && call.canSplit) return TOO_LARGE;
  if (status === 429) return { kind: 'denial', reason: 'throttled', retryAfterMs };
  if (status >= 500 || status === 408) return { kind: 'fault', reason: 'service-fault', cost: 1 };
  return { kind: 'fault', reason: status >= 400 ? 'service-fault' : 'bad-reply', cost: 4 };
}

/** One request's failed attempts. Those "alone" came while other requests got through. */
interface RequestFailures {
  cost: number;
  faultsAlone: number;
  denialsAlone: number;
}

/** One endpoint's failed attempts since its last answer. */
export interface EndpointFailures {
  hasAnswered: boolean;
  requests?: Set<RequestFailures>;
  inARow?: Partial<Record<keyof typeof MIN_IN_A_ROW, { since: number; count: number }>>;
}

interface FailedAttempt {
  request: RequestFailures;
  endpoint: EndpointFailures;
  sentAt: number;
  /** Other requests got through since this one's previous attempt. */
  isAlone: boolean;
}

/** Records a failed attempt, and says what to give up on, if anything. The watchdog decides on a dead service. */
export function giveUpOn(
  failure: Fault | Denial,
  { request, endpoint, sentAt, isAlone }: FailedAttempt,
  timing: Timing,
): FailureScope | undefined {
  const kind = failure.kind === 'fault' ? 'fault' : failure.reason;
  const inARow = ((endpoint.inARow ??= {})[kind] ??= { since: sentAt, count: 0 });
  inARow.count++;
  const hasLasted = (milliseconds: number): boolean =>
    inARow.count >= MIN_IN_A_ROW[kind] && performance.now() - inARow.since >= milliseconds;

  if (failure.kind === 'denial') {
    // An endpoint that has answered is enabled for the account, so its 403 is a rate limit.
    const mayBeDisabled = kind === 'forbidden' && !endpoint.hasAnswered;
    if (hasLasted(mayBeDisabled ? timing.forbiddenMs : timing.throttledMs)) return 'endpoint';
    return isAlone && ++request.denialsAlone >= MAX_DENIALS_ALONE ? 'request' : undefined;
  }
  const failing = (endpoint.requests ??= new Set()).add(request);
  request.cost += failure.cost;
  if (!isAlone) return undefined;
  if (failing.size >= MIN_FAILING_REQUESTS && hasLasted(timing.giveUpMs)) return 'endpoint';
  return ++request.faultsAlone >= MIN_FAULTS_ALONE && request.cost >= RETRY_BUDGET ? 'request' : undefined;
}
