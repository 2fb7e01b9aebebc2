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
  if (status === 403) return { kind: 'denial', reason: 'forbidden', retryAfterMs };
  if (status === 429) return { kind: 'denial', reason: 'throttled', retryAfterMs };
  if (status >= 500 || status === 408) return { kind: 'fault', reason: 'service-fault', cost: 1 };
  return { kind: 'fault', reason: status >= 400 ? 'service-fault' : 'bad-reply', cost: 4 };
}
