import { expect, test } from 'vitest';
import { strong } from '../../../testing/inputs.ts';
import { similarGroups } from './similar.ts';

test.each([
  ['Summer2024!', 'Summer2025!'],
  ['Summer2024!', 'summ3r25'],
  ['correct-horse-battery-1', 'correct-horse-battery-22'],
  ['1-kq7Zp!vW9xLm', '2-kq7Zp!vW9xLm'],
  ['Tr0ub4dor&3', 'TR0UB4DOR&3'],
])('%s and %s are alike, among a thousand that are not', (first, second) => {
  const others = Array.from({ length: 1000 }, (_, seed) => strong(seed));
  expect([...similarGroups([first, ...others, second])]).toEqual([
    [first, 1],
    [second, 1],
  ]);
});

test.each([
  ['Summer2024!', 'Summer2024!'],
  ['Summer2024!', 'Granite2024!'],
  ['apple-river-stone', 'apple-cloud-tiger'],
])('%s and %s are not', (...pair) => {
  expect(similarGroups(pair).size).toBe(0);
});

test('a whole series is one group', () => {
  const groups = similarGroups(Array.from({ length: 5000 }, (_, number) => `Larkfield-${number}`));
  expect([groups.size, new Set(groups.values()).size]).toEqual([5000, 1]);
});
