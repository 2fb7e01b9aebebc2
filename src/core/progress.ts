import type { Progress } from '../shared/audits.ts';

const REPORT_EVERY_MS = 100;
/** The rate is taken over about this many reports, so that it follows throttling. */
const RATE_WINDOW = 50;
const SETTLING_MS = 400;

export interface Meter {
  auditId: string | null;
  start(phase: Progress['phase'], total: number | null, done?: number): void;
  advance(count?: number): void;
}

export function createMeter(onProgress?: (progress: Progress) => void): Meter {
  let state: Pick<Progress, 'phase' | 'done' | 'total'> = { phase: 'reading', done: 0, total: null };
  let samples: { at: number; done: number }[] = [];

  function report(at: number): void {
    samples = [...samples.slice(-RATE_WINDOW), { at, done: state.done }];
    const [oldest = { at, done: 0 }] = samples;
    const elapsed = at - oldest.at;
    const perSecond = elapsed >= SETTLING_MS ? ((state.done - oldest.done) * 1000) / elapsed : null;
    const left = state.total === null ? null : Math.max(0, state.total - state.done);
    const secondsLeft = perSecond && left !== null ? left / perSecond : null;
    onProgress?.({ ...state, auditId: meter.auditId, perSecond, secondsLeft });
  }

  const meter: Meter = {
    auditId: null,
    start(phase, total, done = 0) {
      state = { phase, done, total };
      samples = [];
      report(performance.now());
    },
    advance(count = 1) {
      state.done += count;
      const at = performance.now();
      if (at - (samples.at(-1)?.at ?? 0) >= REPORT_EVERY_MS || state.done === state.total) report(at);
    },
  };
  return meter;
}
