import type { Denial, Fault } from './outcome.ts';
import type { FailureReach } from './service.ts';
import type { Timing } from './timing.ts';

/** With 30% of replies faulty, fewer than one look-up in ten million fails this often in a row. */
const MAX_FAULT_COST = 14;
/** Faults during an outage say nothing against the look-up; this many must come while the service is up. */
const MIN_OWN_FAULTS = 4;
const MAX_OWN_DENIALS = 20;

/** Fewer than these may be a few bad look-ups and not a broken endpoint. */
const MIN_FAILING_LOOKUPS = 3;
const MIN_ENDPOINT_FAULTS = 12;
const MIN_ENDPOINT_DENIALS = { forbidden: 5, throttled: 3 };

/** The setbacks of one look-up. "Own" ones came while other requests were answered. */
export interface LookupRecord {
  faultCost: number;
  ownFaults: number;
  ownDenials: number;
}

interface Streak {
  since: number;
  count: number;
}

/** The setbacks of one endpoint since its last answer. */
export interface EndpointRecord {
  failing: Set<LookupRecord>;
  streaks: Partial<Record<'fault' | Denial['reason'], Streak>>;
}

function extend({ streaks }: EndpointRecord, kind: keyof EndpointRecord['streaks'], sentAt: number): Streak {
  const streak = (streaks[kind] ??= { since: sentAt, count: 0 });
  streak.count++;
  return streak;
}

export interface Setback {
  lookup: LookupRecord;
  endpoint: EndpointRecord;
  sentAt: number;
  /** Other requests got through since this look-up's previous setback. */
  othersAnswered: boolean;
  /** The endpoint has answered in this run, so a 403 does not mean that the account lacks it. */
  isEnabled: boolean;
}

/** Records a fault, and says what to give up on, if anything. A dead service is the watchdog's to call. */
export function afterFault(fault: Fault, setback: Setback, timing: Timing): FailureReach | undefined {
  const { lookup, endpoint, sentAt, othersAnswered } = setback;
  const { since, count } = extend(endpoint, 'fault', sentAt);
  endpoint.failing.add(lookup);
  lookup.faultCost += fault.cost;
  if (!othersAnswered) return undefined;
  lookup.ownFaults++;
  const widespread = endpoint.failing.size >= MIN_FAILING_LOOKUPS && count >= MIN_ENDPOINT_FAULTS;
  if (widespread && performance.now() - since >= timing.giveUpMs) return 'endpoint';
  return lookup.faultCost >= MAX_FAULT_COST && lookup.ownFaults >= MIN_OWN_FAULTS ? 'request' : undefined;
}

/** Records a 429 or 403, and says what to give up on, if anything. */
export function afterDenial({ reason }: Denial, setback: Setback, timing: Timing): FailureReach | undefined {
  const { lookup, endpoint, sentAt, othersAnswered } = setback;
  const { since, count } = extend(endpoint, reason, sentAt);
  const patience = reason === 'forbidden' && !setback.isEnabled ? timing.forbiddenMs : timing.throttledMs;
  if (count >= MIN_ENDPOINT_DENIALS[reason] && performance.now() - since >= patience) return 'endpoint';
  return othersAnswered && ++lookup.ownDenials >= MAX_OWN_DENIALS ? 'request' : undefined;
}
