import type { PendingReason } from '../../../shared/reasons.ts';
import type { Fault } from './retry-policy.ts';
import type { Timing } from './timing.ts';

/**
 * Tells a dead service from a bad request or endpoint. After a fault it probes until something is
 * answered, and gives up if nothing is.
 */
export interface Watchdog {
  alive(): void;
  /** How often `alive` was called: a change shows that the service was up meanwhile. */
  signsOfLife(): number;
  /** `since` is when the failed request was sent, or when a pause that the service asked for ends. */
  fault(fault: Fault, since: number): void;
  stop(): void;
}

export function createWatchdog(
  timing: Timing,
  probe: () => void,
  giveUp: (reason: PendingReason) => void,
): Watchdog {
  let signs = 0;
  let aliveAt = 0;
  let everConnected = false;
  let outage: { since: number; reason: PendingReason } | undefined;
  let probeTimer: NodeJS.Timeout | undefined;
  let deadline: NodeJS.Timeout | undefined;

  function stop(): void {
    clearTimeout(probeTimer);
    clearTimeout(deadline);
    outage = undefined;
  }

  function probeAfter(milliseconds: number): void {
    probeTimer = setTimeout(() => {
      probeAfter(timing.probeMs);
      probe();
    }, milliseconds).unref();
  }

  function setDeadline(since: number): void {
    const limitMs = everConnected ? timing.giveUpMs : timing.noConnectionMs;
    // However late the first fault came, a few probes get their chance.
    const wait = Math.max(since + limitMs - performance.now(), limitMs / 5);
    clearTimeout(deadline);
    deadline = setTimeout(() => giveUp(outage?.reason ?? 'unreachable'), wait).unref();
  }

  return {
    alive() {
      signs++;
      aliveAt = performance.now();
      everConnected = true;
      if (outage) stop();
    },
    signsOfLife: () => signs,
    fault({ reason, noConnection }, since) {
      const firstConnection = !everConnected && !noConnection;
      if (firstConnection) everConnected = true;
      if (outage) {
        outage.reason = reason;
        if (firstConnection) setDeadline(outage.since);
        return;
      }
      outage = { since: Math.max(since, aliveAt), reason };
      probeAfter(Math.max(0, since - performance.now()) + timing.probeMs);
      setDeadline(outage.since);
    },
    stop,
  };
}
