import { expect, test } from 'vitest';
import { seededRandom } from '../../sandbox/random.ts';
import { HashList } from './hash-list.ts';
import { rangeLines, REAL_SIZE } from './pwned/testing/partial-ranges.ts';
import { isWholeRange, provesMiss } from './spread.ts';

const listOf = (lines: string[]) => new HashList().read(Buffer.from(lines.join('\n')), 0);

test.each([32, 100, 800, REAL_SIZE])('chance alone spoils none of 3,000 ranges of about %i', (usualSize) => {
  const random = seededRandom(usualSize);
  const hashes = listOf(rangeLines('00000', 2 * usualSize + 50));
  const nextGap = () => (-Math.log(1 - random()) / usualSize) * 2 ** 20;
  const spoilt = Array.from({ length: 3000 }).filter(() => {
    hashes.size = 0;
    for (let head = nextGap(); head < 2 ** 20; head += nextGap()) hashes.heads[hashes.size++] = head;
    return !isWholeRange(hashes, usualSize + 2 * Math.sqrt(usualSize));
  });
  expect(spoilt).toHaveLength(0);
});

test('a gap too small to spoil its range still clears nothing inside it', () => {
  // Three 256ths of the range, where 22 lines are usual.
  const hashes = listOf(rangeLines('00000').filter((line) => !/^8[0-2]/.test(line)));
  const proves = (digits: string) => provesMiss(hashes, `00000${digits}`.padEnd(40, '0'), REAL_SIZE);
  expect([isWholeRange(hashes, REAL_SIZE), proves('40'), proves('81')]).toEqual([true, true, false]);
});
