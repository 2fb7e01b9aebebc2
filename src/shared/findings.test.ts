import { expect, test } from 'vitest';
import { FINDINGS, findingsFromBits, findingsToBits } from './findings.ts';

test('each finding has a bit of its own, and released ones keep theirs', () => {
  for (const finding of FINDINGS) expect(findingsFromBits(findingsToBits([finding]))).toEqual([finding]);
  const released =
    'reused weak similar insecure-url expired duplicate reconstructed sensitive-data test-card bad-check-digit'.split(
      ' ',
    );
  expect(released.flatMap((_, bit) => findingsFromBits(1 << bit))).toEqual(released);
});
