import { setImmediate } from 'node:timers/promises';

/** A slice of work is short, because a reply that arrives meanwhile waits for it to end. */
const SLICE_MS = 0.2;

/** Does long synchronous work while replies, progress and a cancel still get through. */
export async function inSlices<Value>(values: Iterable<Value>, work: (value: Value) => void): Promise<void> {
  let until = performance.now() + SLICE_MS;
  for (const value of values) {
    work(value);
    if (performance.now() < until) continue;
    await setImmediate();
    until = performance.now() + SLICE_MS;
  }
}
