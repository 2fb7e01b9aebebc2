import { expect, test } from 'vitest';
import { retryAfterMs } from './timing.ts';

const NOON = 'Mon, 03 Mar 2025 12:00:00 GMT';

test.each([
  ['7', 7000],
  ['0.5', 500],
  ['Mon, 03 Mar 2025 12:00:09 GMT', 9000],
  ['Mon, 03 Mar 2025 11:00:00 GMT', 0],
  ['soon', 0],
  ['-5', 0],
  [undefined, 0],
])('Retry-After %s asks for %d ms', (header, expected) => {
  expect(retryAfterMs(header, NOON)).toBe(expected);
});
