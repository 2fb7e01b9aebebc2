/** Every wait of the client, in milliseconds. */
export interface Timing {
  /** The wait for a reply to finish, or for a long one to deliver its next block. */
  replyMs: number;
  /** The wait before the first retry. It doubles up to `maxBackoffMs`. */
  backoffMs: number;
  /** The longest wait before a retry, and the widest gap between requests under throttling. */
  maxBackoffMs: number;
  /** Between probes while nothing is answered. */
  probeMs: number;
  /** Failures without an answer for this long end the service, or one endpoint of it. */
  giveUpMs: number;
  /** The same, for an address that has never accepted a connection. */
  noConnectionMs: number;
  /** 403s that give no cause end an endpoint after this long, if it has never answered. */
  forbiddenMs: number;
  /** Any other 403s or 429s end it after this long without an answer. */
  throttledMs: number;
  maxRetryAfterMs: number;
}

/** The real waits times `factor`, so that a test keeps their proportions. */
export function scaledTiming(factor: number): Timing {
  return {
    replyMs: 10_000 * factor,
    backoffMs: 50 * factor,
    maxBackoffMs: 1000 * factor,
    probeMs: 1500 * factor,
    giveUpMs: 20_000 * factor,
    noConnectionMs: 2000 * factor,
    forbiddenMs: 8000 * factor,
    throttledMs: 60_000 * factor,
    maxRetryAfterMs: 30_000 * factor,
  };
}

/** Jittered, so that requests which failed together do not return together. */
export function backoffMs(timing: Timing, retries: number): number {
  return Math.min(timing.maxBackoffMs, timing.backoffMs * 2 ** retries) * (0.5 + Math.random() / 2);
}

/** Reads seconds or an HTTP date. A date is set against the reply's own, since the two clocks may differ. */
export function retryAfterMs(header: string | undefined, replyDate: string | undefined): number {
  if (header === undefined) return 0;
  if (/^\s*\d+(\.\d+)?\s*$/.test(header)) return Number(header) * 1000;
  const wait = Date.parse(header) - (Date.parse(replyDate ?? '') || Date.now());
  return wait > 0 ? wait : 0;
}
