import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomText, seededRandom } from '../../../../sandbox/random.ts';
import { splitHash } from '../../hash-list.ts';
import { exposedIn } from '../../passwords.ts';
import { parseRange } from '../../pwned/client.ts';
import { widestGap } from '../../spread.ts';
import { encodeRecord, falseMatchRate, isIntact, searchRecord, widestGapOf } from './record.ts';

const REAL_DENSITY = 1907;

function recordOf(lines: [suffix: string, count: number][], etag?: string) {
  const text = lines.map((line) => line.join(':')).join('\r\n');
  return encodeRecord(parseRange(Buffer.from(text), '00000'), 7, { etag });
}

function countIn(record: Buffer, suffix: string) {
  const { head, tail } = splitHash(`00000${suffix}`);
  return searchRecord(record, head, tail);
}

function randomLines(size: number, seed = size): [string, number][] {
  const random = seededRandom(seed);
  return Array.from({ length: size }, () => [randomText(random, '0123456789ABCDEF', 35), 5000]);
}

test('every member is found with its commonness, however the hashes crowd and in whatever order', () => {
  // With few digits, hashes share buckets and tails, and fall at both ends of the range.
  const suffix = fc.oneof(fc.stringMatching(/^[\dA-F]{13}$/), fc.stringMatching(/^[0F]{5}[0F]0000000$/));
  const count = fc.oneof(
    fc.constantFrom(1, 9, 10, 999, 1000, 2 ** 32, 2 ** 40),
    fc.integer({ min: 1, max: 2000 }),
  );
  const range = fc.array(
    fc.tuple(
      suffix.map((digits) => digits.padEnd(35, '0')),
      count,
    ),
    {
      minLength: 1,
      maxLength: 300,
      size: 'max',
    },
  );
  const findsAll = (lines: [string, number][]) => {
    const record = recordOf(lines, 'W/"1"');
    for (const [member, seen] of lines) {
      const found = countIn(record, member);
      expect(found).toBeGreaterThan(0);
      // A hash that differs only in bits that are not kept can lend a higher band, and never a lower one.
      if (lines.filter(([other]) => other.slice(5) === member.slice(5)).length === 1)
        expect(exposedIn(found)).toEqual(exposedIn(seen));
      else expect(found).toBeGreaterThanOrEqual(seen >= 1000 ? 1000 : seen >= 10 ? 10 : 1);
    }
  };
  fc.assert(fc.property(range, findsAll), { seed: 1, numRuns: 100 });
});

test.each([1700, REAL_DENSITY, 2048, 2049, 4000])(
  'a range of %i takes at most 36 bits a hash, with under one false match in a billion',
  (size) => {
    const lines = randomLines(size);
    const record = recordOf(lines, 'W/"0x8DE3A1B2C3D4E5F"');
    expect(((record.length + 4) * 8) / size).toBeLessThanOrEqual(36);
    expect(falseMatchRate(record)).toBeLessThan(1e-9);
    expect(lines.filter(([suffix]) => countIn(record, suffix) !== 1000)).toEqual([]);
  },
);

test('a match needs all 41 bits that the stated rate counts on', () => {
  const lines = randomLines(REAL_DENSITY);
  const record = recordOf(lines);
  expect(falseMatchRate(record)).toBe(REAL_DENSITY / 2 ** 41);
  for (const [suffix] of lines.slice(0, 50)) {
    const { head, tail } = splitHash(`00000${suffix}`);
    for (let bit = 0; bit < 32; bit++) expect(searchRecord(record, head, (tail ^ (1 << bit)) >>> 0)).toBe(0);
    for (let bit = 11; bit < 20; bit++) expect(searchRecord(record, head ^ (1 << bit), tail)).toBe(0);
  }
});

test('a record fails its checksum with any byte changed, and in another place', () => {
  const record = recordOf(randomLines(40), '"etag"');
  expect([isIntact(record, 7), isIntact(record, 6)]).toEqual([true, false]);
  for (let at = 0; at < record.length; at++) {
    const changed = Buffer.from(record);
    changed[at]! ^= 1 << (at % 8);
    expect(isIntact(changed, 7)).toBe(false);
  }
});

test("a record's widest gap is never overstated, and is right to within a byte of buckets", () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 2500 }),
    fc.nat(2500),
    fc.nat(2500),
    (size, from, count) => {
      const lines = randomLines(size)
        .toSorted(([first], [second]) => (first < second ? -1 : 1))
        .toSpliced(from % size, count % size);
      const gap = widestGap(
        parseRange(Buffer.from(lines.map((line) => line.join(':')).join('\n')), '00000'),
        0,
        1,
      );
      const stored = widestGapOf(recordOf(lines));
      expect(stored).toBeLessThanOrEqual(gap);
      expect((gap - stored) * lines.length).toBeLessThan(8 * 4);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});
