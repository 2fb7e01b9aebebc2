// The gap settles where about one request in three is denied. A stricter balance would let denials that
// have nothing to do with our pace bring the client to a crawl.
const WIDEN = 1.33;
const NARROW = 0.85;
const STEPS_TO_WIDEST = 18;

/** Spaces out the whole client's requests after a 429 or 403, and closes the gap again as answers come. */
export interface Pacer {
  /** Resolves when the request may go. Undefined when it may go now. */
  turn(): Promise<void> | undefined;
  slowDown(sentAt: number): void;
  speedUp(): void;
  pause(milliseconds: number): void;
  pausedUntil(): number;
  /** Back to full speed, after any pause that the server asked for. */
  reset(): void;
  /** Releases every waiting request, and holds none back afterwards. */
  stop(): void;
}

export function createPacer(widestGapMs: number): Pacer {
  const narrowestGapMs = widestGapMs / WIDEN ** STEPS_TO_WIDEST;
  const waiting: (() => void)[] = [];
  let timer: NodeJS.Timeout | undefined;
  let gapMs = 0;
  let lastTurnAt = 0;
  let slowedAt = 0;
  let pausedUntil = 0;
  let stopped = false;

  function admit(): void {
    clearTimeout(timer);
    while (waiting.length > 0) {
      const now = performance.now();
      const wait = Math.max(pausedUntil, lastTurnAt + gapMs) - now;
      if (wait > 0 && !stopped) {
        timer = setTimeout(admit, wait);
        return;
      }
      lastTurnAt = now;
      waiting.shift()?.();
    }
  }

  return {
    turn() {
      if (gapMs === 0 && waiting.length === 0 && performance.now() >= pausedUntil) return undefined;
      return new Promise((resolve) => {
        waiting.push(resolve);
        admit();
      });
    },
    slowDown(sentAt) {
      // A request sent before the last change says nothing about the new pace.
      if (sentAt < slowedAt) return;
      slowedAt = performance.now();
      gapMs = Math.min(widestGapMs, Math.max(narrowestGapMs, gapMs * WIDEN));
    },
    speedUp() {
      gapMs = gapMs > narrowestGapMs / 4 ? gapMs * NARROW : 0;
    },
    pause(milliseconds) {
      pausedUntil = Math.max(pausedUntil, performance.now() + milliseconds);
    },
    pausedUntil: () => pausedUntil,
    reset() {
      gapMs = 0;
      admit();
    },
    stop() {
      stopped = true;
      admit();
    },
  };
}
