import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createPacer, type Pacer } from './pacer.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function admitted(pacer: Pacer, asking: number, withinMs: number) {
  let count = 0;
  for (let index = 0; index < asking; index++) void Promise.resolve(pacer.turn()).then(() => count++);
  await vi.advanceTimersByTimeAsync(withinMs);
  const result = count;
  await vi.runAllTimersAsync();
  return result;
}

test('denials slow requests down to the widest gap, and answers restore full speed', async () => {
  const pacer = createPacer(1000);
  for (let denials = 0; denials < 30; denials++) pacer.slowDown(performance.now());
  expect(await admitted(pacer, 10, 3500)).toBe(3);
  for (let answers = 0; answers < 70; answers++) pacer.speedUp();
  expect(await admitted(pacer, 10, 0)).toBe(10);
});

test('denials of requests that were sent together count once', async () => {
  const pacer = createPacer(1000);
  const sentAt = performance.now();
  vi.advanceTimersByTime(25);
  for (let denials = 0; denials < 16; denials++) pacer.slowDown(sentAt);
  expect(await admitted(pacer, 10, 100)).toBe(10);
});

test('a pause holds everyone', async () => {
  const pacer = createPacer(1000);
  pacer.pause(5000);
  expect(await admitted(pacer, 3, 4999)).toBe(0);
  expect(await admitted(pacer, 3, 0)).toBe(3);
});
