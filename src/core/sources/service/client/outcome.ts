import type { PendingReason } from '../../../../shared/reasons.ts';
import type { Call } from './calls.ts';
import type { Reply } from './service.ts';
import type { Breakage, HttpReply } from './transport.ts';

export interface Fault {
  kind: 'fault';
  reason: PendingReason;
  /** How much of a look-up's patience it uses: more when a retry is dear or unlikely to help. */
  cost: number;
  noConnection?: boolean;
}

export interface Denial {
  kind: 'denial';
  reason: 'throttled' | 'forbidden';
  retryAfterMs: number;
}

interface Fatal {
  kind: 'fatal';
  reason: PendingReason;
}

/** What one attempt came to. */
export type Outcome<Value> = { kind: 'answer'; reply: Reply<Value> } | Fault | Denial | Fatal;

const BREAKAGES: Record<Breakage, Fault | Fatal> = {
  certificate: { kind: 'fatal', reason: 'certificate' },
  'no-connection': { kind: 'fault', reason: 'unreachable', cost: 1, noConnection: true },
  dropped: { kind: 'fault', reason: 'unreachable', cost: 1 },
  'timed-out': { kind: 'fault', reason: 'unreachable', cost: 2 },
  torn: { kind: 'fault', reason: 'bad-reply', cost: 1 },
  oversized: { kind: 'fault', reason: 'bad-reply', cost: 2 },
};

const SAYS_RATE_LIMIT = /rate[ _-]?limit|too[ _-]?many|throttl|slow down|per[ _-]?(second|minute)/i;
const SAYS_QUOTA = /quota|allowance|credits/i;
const SAYS_MONTHLY_QUOTA = /monthly|(per|this|the) month/i;

/** The service uses 403 for its rate limit, a spent quota and a look-up that the account lacks. Only the text differs. */
function forbidden({ body, retryAfterMs }: HttpReply): Denial | Fatal {
  const isRateLimit = SAYS_RATE_LIMIT.test(body);
  if (SAYS_MONTHLY_QUOTA.test(body) || (SAYS_QUOTA.test(body) && !isRateLimit))
    return { kind: 'fatal', reason: 'quota' };
  return {
    kind: 'denial',
    reason: isRateLimit || retryAfterMs > 0 ? 'throttled' : 'forbidden',
    retryAfterMs,
  };
}

export function outcomeOf<Value>(call: Call<Value>, result: HttpReply | Breakage): Outcome<Value> {
  if (typeof result === 'string') return BREAKAGES[result];
  const { status, sandbox, retryAfterMs, body } = result;
  if (status === 200) {
    try {
      return { kind: 'answer', reply: { value: call.read(body), sandbox } };
    } catch {
      return { kind: 'fault', reason: 'bad-reply', cost: 1 };
    }
  }
  if (status === 404) return { kind: 'answer', reply: { value: null, sandbox } };
  if (status === 401) return { kind: 'fatal', reason: 'refused' };
  if (status === 402) return { kind: 'fatal', reason: 'quota' };
  if (status === 403) return forbidden(result);
  if (status === 429) return { kind: 'denial', reason: 'throttled', retryAfterMs };
  if (status >= 500 || status === 408) return { kind: 'fault', reason: 'service-fault', cost: 1 };
  return { kind: 'fault', reason: status >= 400 ? 'service-fault' : 'bad-reply', cost: 4 };
}
