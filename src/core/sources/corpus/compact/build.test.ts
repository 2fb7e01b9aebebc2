import { mkdirSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { corpusLines, fileOf, folderOf, noticeCodes, opened, outcomes } from '../testing/scratch.ts';
import { buildCorpus } from './build.ts';
import { checkCorpus } from './check.ts';

async function built(from: string) {
  const folder = folderOf({});
  return { folder, state: await buildCorpus(from, folder), corpus: opened(folder) };
}

let lines: string[];
let absent: string[];
beforeEach(() => {
  lines = corpusLines(20_000);
  absent = corpusLines(2000, 2);
});

test('a text file gives the same answers when compact, however its lines were saved', async () => {
  const untidy = lines.map(
    (line, index) =>
      [line, line.toLowerCase(), `${line} \n`, `${line}\n${absent[index % 2000]!.slice(0, 41)}0`][index % 4],
  );
  const { folder, state, corpus } = await built(fileOf(`\ufeff${untidy.join('\r\n')}`));
  expect(state).toMatchObject({ complete: true, estimatedHashes: 20_000, soundRanges: 2 ** 20, demo: false });
  expect([outcomes(corpus, lines), outcomes(corpus, absent)]).toEqual([['found'], ['absent']]);
  expect(noticeCodes(corpus)).toEqual([]);

  const shard = (name: string) => join(folder, `${name}.bin`);
  rmSync(shard('001'));
  rmSync(shard('002'));
  writeFileSync(shard('A00'), readFileSync(shard('A01')));
  truncateSync(shard('B00'), readFileSync(shard('B00')).length - 1);
  expect((await checkCorpus(folder)).faults).toEqual([
    { fault: 'missing', first: '00100', last: '002FF' },
    { fault: 'damaged', first: 'A0000', last: 'A00FF' },
    { fault: 'damaged', first: 'B00FF', last: 'B00FF' },
  ]);
  const hashes = (...prefixes: string[]) => prefixes.map((prefix) => prefix.padEnd(40, '7'));
  expect(outcomes(corpus, hashes('00180', 'A0010', 'B00FF'))).toEqual(['unknown']);
  expect(outcomes(corpus, hashes('00300', 'B00FE'))).toEqual(['absent']);
});

test('what a text has lost is never absent, and what it has is still found', async () => {
  const lost = [...lines.slice(0, 200), ...lines.slice(5000, 5200), lines[9000]!, ...lines.slice(-200)];
  const kept = lines.filter((line) => !lost.includes(line));
  const text = kept.join('\r\n').replace(lines[9001]!, `${lines[9000]!.slice(0, 20)}\0\0\r\n$&`);
  const { state, corpus } = await built(fileOf(text));
  expect(state.complete).toBe(false);
  expect([outcomes(corpus, kept), outcomes(corpus, lost)]).toEqual([['found'], ['unknown']]);
  expect(outcomes(corpus, absent.slice(1200, 1800))).toEqual(['absent']);
  expect(noticeCodes(corpus)).toEqual(['corpus-ranges-missing']);
});

test('prefix files are found at any depth, and a missing, cut or damaged one clears nothing', async () => {
  const from = folderOf({ 'sha1.index': 'x' });
  const suffixes = corpusLines(1000).map((line) => line.slice(0, 35) + line.slice(40));
  const files = {
    '00000.txt': suffixes,
    'hibp/00/00001.txt': suffixes.toReversed(),
    'hibp/AB/cde': suffixes,
    '1/2/3/4/5.txt': suffixes.map((line) => `12345${line}`),
    '00002.txt': suffixes.slice(0, 500),
    '00003.txt': [...suffixes.slice(0, -1), '<html>'],
    '00004.txt': [],
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(from, name)), { recursive: true });
    writeFileSync(join(from, name), content.join('\r\n'));
  }
  const { state, corpus } = await built(from);
  expect(state.soundRanges).toBe(4);
  const under = (prefix: string, some = suffixes) =>
    outcomes(
      corpus,
      some.map((line) => prefix + line),
    );
  for (const prefix of ['00000', '00001', 'ABCDE', '12345'])
    expect([under(prefix), under(prefix, absent)], prefix).toEqual([['found'], ['absent']]);
  for (const prefix of ['00002', '00003']) expect(under(prefix), prefix).toEqual(['found', 'unknown']);
  for (const prefix of ['00004', '00005']) expect(under(prefix), prefix).toEqual(['unknown']);
});

test('a line out of order is refused, and the half-built corpus is not used', async () => {
  const folder = folderOf({});
  const from = fileOf(lines.with(150, lines[130]!).join('\n'));
  await expect(buildCorpus(from, folder)).rejects.toMatchObject({ code: 'corpus-unordered' });
  expect(() => opened(folder)).toThrow('build of this corpus did not finish');
});

test('a corpus answers while it is being replaced, and a refused build leaves it as it was', async () => {
  const drive = folderOf({});
  for (const name of ['System Volume Information', '$RECYCLE.BIN']) mkdirSync(join(drive, name));
  await buildCorpus(fileOf(lines.join('\n')), drive);
  const contents = () => [
    readdirSync(drive),
    ...['corpus.json', '000.bin'].map((name) => readFileSync(join(drive, name), 'hex')),
  ];
  const before = contents();
  const others = corpusLines(20_000, 3);
  for (const [code, text] of [
    ['corpus-unordered', others.with(19_150, others[19_130]!)],
    ['corpus-would-lose-ranges', others.slice(0, 15_000)],
  ] as const) {
    await expect(buildCorpus(fileOf(text.join('\n')), drive)).rejects.toMatchObject({ code });
    expect(contents()).toEqual(before);
  }

  const meanwhile = new Set<string>();
  await buildCorpus(fileOf(others.join('\n')), drive, () =>
    meanwhile.add(outcomes(opened(drive), lines.slice(0, 5)).join()),
  );
  expect([...meanwhile]).toEqual(['found']);
  expect([outcomes(opened(drive), lines.slice(0, 99)), outcomes(opened(drive), others.slice(-99))]).toEqual([
    ['absent'],
    ['found'],
  ]);
  expect(readdirSync(drive)).toEqual(before[0]);
});

test.each([
  ['corpus-folder-in-use', () => [fileOf(lines.join('\n')), folderOf({ 'notes.txt': 'mine' })]],
  ['corpus-not-a-folder', () => [fileOf(lines.join('\n')), fileOf('mine')]],
  ['corpus-ntlm', () => [fileOf(lines.map((line) => line.slice(8)).join('\n')), folderOf({})]],
  ['corpus-prefix-twice', () => [folderOf({ '00000': '', '00000.txt': '' }), folderOf({})]],
  ['corpus-not-found', () => [join(folderOf({}), 'none'), folderOf({})]],
])('%s is refused', async (code, paths) => {
  const [from, folder] = paths();
  await expect(buildCorpus(from!, folder!)).rejects.toMatchObject({ code });
});
