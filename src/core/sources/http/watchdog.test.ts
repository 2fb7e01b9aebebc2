import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { scaledTiming } from './timing.ts';
import { createWatchdog } from './watchdog.ts';

const TIMED_OUT = { kind: 'fault', reason: 'unreachable', cost: 2 } as const;
const REFUSED = { ...TIMED_OUT, noConnection: true };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function watch() {
  const gaveUpAt: number[] = [];
  const probe = vi.fn();
  const watchdog = createWatchdog(scaledTiming(1), probe, () => gaveUpAt.push(performance.now()));
  return { watchdog, probe, gaveUpAt };
}

test('gives up 20 seconds after the first unanswered request was sent, whatever follows', () => {
  const { watchdog, gaveUpAt } = watch();
  vi.advanceTimersByTime(10_000);
  watchdog.fault(TIMED_OUT, 0);
  vi.advanceTimersByTime(9000);
  watchdog.fault(TIMED_OUT, 10_000);
  vi.advanceTimersByTime(60_000);
  expect(gaveUpAt).toEqual([20_000]);
});

test.each([
  [false, 2000],
  [true, 20_000],
])('refused connections, after an answer: %s, end it at %d ms', (answered, expected) => {
  const { watchdog, gaveUpAt } = watch();
  if (answered) watchdog.alive();
  watchdog.fault(REFUSED, 0);
  vi.advanceTimersByTime(60_000);
  expect(gaveUpAt).toEqual([expected]);
});

test('a sign of life ends the probing and the countdown', () => {
  const { watchdog, probe, gaveUpAt } = watch();
  watchdog.fault(TIMED_OUT, 0);
  vi.advanceTimersByTime(3100);
  watchdog.alive();
  vi.advanceTimersByTime(60_000);
  expect(probe).toHaveBeenCalledTimes(2);
  expect(gaveUpAt).toEqual([]);
});

test('neither probes nor gives up during a pause that the service asked for', () => {
  const { watchdog, probe, gaveUpAt } = watch();
  watchdog.fault(TIMED_OUT, 30_000);
  vi.advanceTimersByTime(30_000);
  expect(probe).not.toHaveBeenCalled();
  expect(gaveUpAt).toEqual([]);
});
