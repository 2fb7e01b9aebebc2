import { expect, test } from 'vitest';
import { spyOnFiles } from '../../testing/spies.ts';
import { openCorpus } from './open-corpus.ts';
import { corpusLines, folderOf, noticeCodes, opened, outcomes } from './testing/scratch.ts';

const PREFIX = 'A1B2C';

/** The lines of one prefix file. */
const suffixes = (seed = 1) => corpusLines(300, seed).map((line) => line.slice(0, 35) + line.slice(40));
const under = (prefix: string, lines: string[]) => lines.map((line) => prefix + line);
const among = (files: Record<string, string>) => {
  const whole = suffixes(3).join('\r\n');
  return opened(folderOf({ '00000.txt': whole, 'FFFFF.txt': whole, ...files }));
};

test.each<[string, string, (lines: string[]) => string]>([
  ['CRLF and no last line end', `${PREFIX}.txt`, (lines) => lines.join('\r\n')],
  ['LF and a byte-order mark', `${PREFIX}.txt`, (lines) => `\uFEFF${lines.join('\n')}\n`],
  ['lower case', `${PREFIX.toLowerCase()}.txt`, (lines) => lines.join('\n').toLowerCase()],
  ['whole hashes and no extension', PREFIX, (lines) => under(PREFIX, lines).join('\n')],
  [
    'padding',
    `${PREFIX}.txt`,
    (lines) => [...lines, ...suffixes(2).map((line) => line.replace(/:.*/, ':0'))].join('\n'),
  ],
])('a prefix file with %s answers for every line', (_, name, write) => {
  const lines = suffixes();
  const corpus = among({ [name]: write(lines) });
  expect(lines.map((line) => corpus.find(PREFIX + line.slice(0, 35)))).toEqual(
    lines.map((line) => ({ outcome: 'found', count: Number(line.slice(36)) })),
  );
  expect(outcomes(corpus, under(PREFIX, suffixes(2)))).toEqual(['absent']);
});

test.each<[string, string, (lines: string[]) => string | undefined]>([
  ['missing', 'corpus-files-missing', () => undefined],
  ['empty', 'corpus-files-missing', () => ''],
  [
    'NTLM',
    'corpus-files-missing',
    (lines) =>
      lines
        .slice(0, 9)
        .map((line) => line.slice(8))
        .join('\n'),
  ],
  ['cut off at a line end', 'corpus-hole', (lines) => lines.slice(0, 200).join('\n')],
  ['cut off after one line', 'corpus-hole', (lines) => lines[0]],
  ['cut off inside a line', 'corpus-damaged', (lines) => lines.slice(0, 200).join('\n').slice(0, -9)],
  ['an error page', 'corpus-damaged', () => '<html>Too many requests</html>'],
  ["another prefix's", 'corpus-damaged', (lines) => under('12345', lines).join('\n')],
])('what is lost is never absent when its file is %s', (_, code, write) => {
  const lines = suffixes();
  const content = write(lines);
  const corpus = among(content === undefined ? {} : { [`${PREFIX}.txt`]: content });
  expect(outcomes(corpus, under(PREFIX, lines.slice(200)))).toEqual(['unknown']);
  expect(noticeCodes(corpus)).toContain(code);
  expect(JSON.stringify(corpus.notices)).not.toContain(PREFIX);
});

test('a large folder is sampled, and a search reads one file', () => {
  const line = `${'8'.repeat(35)}:1`;
  const names = Array.from({ length: 4096 }, (_, index) => `${index.toString(16).padStart(5, '0')}.txt`);
  const folder = folderOf(Object.fromEntries(names.map((name) => [name, line])));
  const reads = spyOnFiles('readFileSync');
  const corpus = opened(folder);
  expect(reads.mock.calls.length).toBeLessThan(50);
  expect(corpus.estimatedHashes).toBe(4096);
  expect(noticeCodes(corpus)).toEqual(['corpus-files-missing']);

  reads.mockClear();
  expect(outcomes(corpus, [`00ABC${line}`])).toEqual(['found']);
  expect(reads).toHaveBeenCalledOnce();
});

test.each([
  ['corpus-empty', {}],
  ['corpus-no-prefix-files', { 'pwnedpasswords.txt': '' }],
  ['corpus-ntlm', { '00000.txt': `${'A'.repeat(27)}:3` }],
  ['not-a-corpus', { '00000.txt': 'hello' }],
])('a folder is refused as %s', (code, files) => {
  expect(() => openCorpus(folderOf(files))).toThrow(expect.objectContaining({ code }));
});
