import { truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { spyOnFiles } from '../../testing/spies.ts';
import { openCorpus } from './open-corpus.ts';
import { corpusLines, fileOf, noticeCodes, opened, outcomes } from './testing/scratch.ts';
import { PLANTED_COUNT, sha1, writeCorpus } from './testing/write-corpus.ts';

/** Enough that the file is sampled, not read whole, when it is opened. */
const HASHES = 20_000;
const STRANGERS = [
  '0'.repeat(40),
  'F'.repeat(40),
  ...Array.from({ length: 300 }, (_, n) => sha1(`other ${n}`)),
];

const text = (lines: string[]) => `${lines.join('\r\n')}\r\n`;
const spread = (lines: string[]) =>
  lines.filter((_, index) => index % 23 === 0 || index < 60 || index >= lines.length - 60);
const toNtlm = (line: string) => line.slice(0, 32) + line.slice(40);

describe.each([40, HASHES])('a whole file of %i hashes', (hashes) => {
  test.each<[string, (lines: string[]) => string]>([
    ['CRLF', text],
    ['LF', (lines) => `${lines.join('\n')}\n`],
    ['no last line end', (lines) => lines.join('\r\n')],
    ['lower case', (lines) => text(lines).toLowerCase()],
    ['byte-order marks', (lines) => text(lines.map((line, index) => (index % 7 ? line : `\uFEFF${line}`)))],
    ['blank lines', (lines) => `\n${lines.join('\n\n')}\n\n`],
    [
      'padding',
      (lines) =>
        text(
          lines.flatMap((line, n) =>
            n % 500 === 9 ? [line, ...STRANGERS.map((hash) => `${hash}:0`)] : line,
          ),
        ),
    ],
  ])('with %s answers for its first, last and other lines', (_, write) => {
    const lines = corpusLines(hashes);
    const corpus = opened(fileOf(write(lines)));
    const asked = spread(lines);
    expect(asked.map((line) => corpus.find(line.slice(0, 40).toLowerCase()))).toEqual(
      asked.map((line) => ({ outcome: 'found', count: Number(line.slice(41)) })),
    );
    expect(outcomes(corpus, STRANGERS)).toEqual(['absent']);
    expect(noticeCodes(corpus)).toEqual([]);
  });
});

test('it seeks: a file a hundred times the size takes about as few bytes to open and to search', () => {
  const reads = spyOnFiles('readSync');
  const bytesRead = (work: () => unknown) => {
    reads.mockClear();
    work();
    return reads.mock.results.reduce((sum, { value }) => sum + Number(value), 0);
  };
  for (const hashes of [10_000, 1_000_000]) {
    const path = fileOf('');
    writeCorpus(path, { hashes, passwords: ['hunter2'] });
    expect(bytesRead(() => opened(path))).toBeLessThan(300_000);
    const corpus = opened(path);
    const perSearch = bytesRead(() => outcomes(corpus, STRANGERS)) / STRANGERS.length;
    expect(perSearch).toBeGreaterThan(0);
    expect(perSearch).toBeLessThan(8000);
    expect(corpus.find(sha1('hunter2'))).toEqual({ outcome: 'found', count: PLANTED_COUNT });
    expect(corpus.estimatedHashes / hashes).toBeCloseTo(1, 1);
  }
});

test('a sorted subset looks whole, so its size is given', () => {
  expect(opened(fileOf(text(corpusLines(1000)))).notices).toEqual([
    { code: 'corpus-small', text: expect.stringContaining('about 1,000 hashes') },
  ]);
});

describe('what is lost is never absent', () => {
  const [FROM, TO] = [7000, 7400];
  const replaced = (lines: string[], change: (lost: string[]) => string[]) =>
    text([...lines.slice(0, FROM), ...change(lines.slice(FROM, TO)), ...lines.slice(TO)]);

  test.each<[string, string, (lines: string[]) => string]>([
    ['cut off at a line end', 'corpus-cut-off', (lines) => text(lines.slice(0, FROM))],
    ['cut off inside a line', 'corpus-cut-off', (lines) => text(lines.slice(0, FROM + 1)).slice(0, -20)],
    [
      'filled with zeros to its size',
      'corpus-cut-off',
      (lines) => text(lines.slice(0, FROM)).padEnd(400_000, '\0'),
    ],
    ['without its start', 'corpus-starts-late', (lines) => text(lines.slice(TO))],
    ['with a gap', 'corpus-hole', (lines) => replaced(lines, () => [])],
    [
      'with NTLM lines in place of a block',
      'corpus-hole',
      (lines) => replaced(lines, (lost) => lost.map(toNtlm)),
    ],
    [
      'with an error page in place of a block',
      'corpus-damaged',
      (lines) => replaced(lines, () => ['<html>502</html>']),
    ],
    [
      'with a zeroed stretch',
      'corpus-damaged',
      (lines) => replaced(lines, (lost) => [text(lost).replace(/./gs, '\0')]),
    ],
  ])('in a file %s', (_, code, write) => {
    const lines = corpusLines(HASHES);
    const corpus = opened(fileOf(write(lines)));
    expect(outcomes(corpus, lines.slice(FROM, TO))).toEqual(['unknown']);
    expect(noticeCodes(corpus)).toContain(code);
    const kept = code === 'corpus-starts-late' ? lines.slice(TO) : lines.slice(0, FROM);
    expect(outcomes(corpus, spread(kept))).toEqual(['found']);
  });

  test('in a file with one line damaged, or two changed over', () => {
    const lines = corpusLines(HASHES);
    const [first = '', second = ''] = lines.slice(TO);
    for (const changed of [
      [first.replace(/^./, '?'), second],
      [second, first],
    ]) {
      const corpus = opened(fileOf(text(lines.toSpliced(TO, 2, ...changed))));
      expect(outcomes(corpus, [first, second])).not.toContain('absent');
    }
  });

  test('wherever 60 lines or more are cut out', () => {
    const lines = corpusLines(8000);
    const whole = text(lines);
    const property = fc.property(
      fc.nat(7900),
      fc.integer({ min: 60, max: 4000 }),
      fc.nat(43),
      (from, count, slip) => {
        const corpus = opened(fileOf(whole.slice(0, from * 44 + slip) + whole.slice((from + count) * 44)));
        expect(outcomes(corpus, spread(lines.slice(from, from + count)))).not.toContain('absent');
      },
    );
    fc.assert(property, { seed: 6, numRuns: 60 });
  });

  test('in a scrap too short to judge', () => {
    const lines = corpusLines(5);
    const corpus = opened(fileOf(text(lines)));
    expect([outcomes(corpus, lines), outcomes(corpus, STRANGERS)]).toEqual([['found'], ['unknown']]);
    expect(noticeCodes(corpus)).toEqual(['corpus-too-few']);
  });

  test('in a file that shrinks or is closed during the audit', () => {
    const lines = corpusLines(HASHES);
    const path = fileOf(text(lines));
    const corpus = opened(path);
    truncateSync(path, 1000);
    expect(outcomes(corpus, lines.slice(FROM, TO))).not.toContain('absent');
    corpus.close();
    expect(outcomes(corpus, STRANGERS)).toEqual(['unknown']);
    expect(noticeCodes(corpus)).toEqual(['corpus-read-failed']);
  });
});

describe.each([400, HASHES])('a file of %i hashes is refused', (hashes) => {
  test.each<[string, string, (lines: string[]) => string | Buffer]>([
    [
      'in order of count',
      'corpus-unordered',
      (lines) => text(lines.toSorted((a, b) => b.slice(41).localeCompare(a.slice(41)))),
    ],
    ['joined to another', 'corpus-unordered', (lines) => text([...lines, ...corpusLines(hashes, 2)])],
    ['as NTLM', 'corpus-ntlm', (lines) => text(lines.map(toNtlm))],
    ['without prefixes', 'corpus-prefix-file', (lines) => text(lines.map((line) => line.slice(5)))],
    ['compressed', 'corpus-archive', (lines) => gzipSync(text(lines))],
    ['as a word list', 'not-a-corpus', (lines) => text(lines.map((_, index) => `password${index}`))],
    ['emptied', 'corpus-empty', () => ''],
  ])('%s', (_, code, write) => {
    const path = fileOf(write(corpusLines(hashes)));
    expect(() => openCorpus(path)).toThrow(expect.objectContaining({ code }));
  });
});

test('a path that does not exist is refused', () => {
  expect(() => openCorpus(`${fileOf('')}.txt`)).toThrow(
    expect.objectContaining({ code: 'corpus-not-found' }),
  );
});
