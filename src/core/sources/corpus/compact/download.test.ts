import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import type { Sandbox } from '../../../../sandbox/server.ts';
import { spyOnFiles } from '../../../testing/spies.ts';
import { prefixText } from '../../hash-list.ts';
import { parseRange } from '../../pwned/client.ts';
import { PARTIAL_RANGES, rangeLines } from '../../pwned/testing/partial-ranges.ts';
import { PATIENT, sandboxWith } from '../../service/client/testing/rig.ts';
import { nearlyDownloaded, passwordUnder } from '../testing/compact.ts';
import { folderOf, opened, outcomes } from '../testing/scratch.ts';
import { sha1 } from '../testing/write-corpus.ts';
import { checkCorpus } from './check.ts';
import { downloadCorpus } from './download.ts';
import { writeManifest } from './folder.ts';
import { checksumSeed, encodeRecord } from './record.ts';
import { writeShard } from './shard.ts';
import { noTotals } from './totals.ts';

const withFreeBytes = (bavail: number) =>
  spyOnFiles('statfsSync').mockReturnValue({ bavail, bsize: 1 } as never);
beforeEach(() => void withFreeBytes(1e12));

const EARLY = passwordUnder('000');

/** Pauses once the sandbox has had this many more requests. */
function download(sandbox: Sandbox, folder: string, requests = Infinity) {
  const pause = new AbortController();
  const last = sandbox.requests.length + requests;
  const timer = setInterval(() => sandbox.requests.length >= last && pause.abort(), 1);
  const options = { url: sandbox.account.baseUrl, timing: PATIENT, signal: pause.signal };
  return downloadCorpus(folder, options).finally(() => clearInterval(timer));
}

test('a paused download keeps what arrived, clears nothing else, and goes on from there', async () => {
  const sandbox = await sandboxWith({ marked: false, data: { passwords: [EARLY] } });
  const folder = folderOf({});
  const paused = await download(sandbox, folder, 2500);
  expect(paused).toMatchObject({
    complete: false,
    stopReason: 'cancelled',
    soundRanges: paused.fetchedRanges,
  });
  const answers = [sha1(EARLY), '0'.repeat(40), 'F'.repeat(40)].map(
    (hash) => opened(folder).find(hash).outcome,
  );
  expect(answers).toEqual(['found', 'absent', 'unknown']);

  const later = await download(sandbox, folder, 2500);
  expect(later.soundRanges).toBe(paused.soundRanges + later.fetchedRanges);
  expect(sandbox.requests.filter(({ url }) => url === '/range/00000')).toHaveLength(1);
});

test('a range with no answer is fetched by the next run, as is a lost shard; the run after that updates', async () => {
  let broken = '/range/00007';
  const extraRoute = ({ url }: { url: string }) => (url === broken ? { status: 404 } : undefined);
  const sandbox = await sandboxWith({ marked: false, extraRoute });
  const folder = await nearlyDownloaded(folderOf({}), 2);
  expect(await download(sandbox, folder)).toMatchObject({
    complete: false,
    fetchedRanges: 511,
    soundRanges: 2 ** 20 - 1,
  });
  expect(opened(folder).find('00007'.padEnd(40, '1')).outcome).toBe('unknown');

  broken = '';
  rmSync(join(folder, '800.bin'));
  expect(await download(sandbox, folder)).toMatchObject({
    complete: true,
    fetchedRanges: 257,
    stopReason: null,
  });

  const { date } = opened(folder).compact!;
  const untouched = statSync(join(folder, '001.bin')).ino;
  sandbox.addData({ passwords: [EARLY] });
  expect(opened(folder).find(sha1(EARLY)).outcome).toBe('absent');
  expect(await download(sandbox, folder, 2500)).toMatchObject({
    complete: false,
    soundRanges: 2 ** 20,
    date,
  });
  expect(opened(folder).find(sha1(EARLY)).outcome).toBe('found');
  expect(statSync(join(folder, '001.bin')).ino).toBe(untouched);
});

test("the sandbox's corpus says so, cannot be relabelled, and never mixes with a real one", async () => {
  const [marked, unmarked] = [await sandboxWith(), await sandboxWith({ marked: false })];
  const [demo, real] = [folderOf({}), folderOf({})];
  expect((await download(marked, demo, 1500)).demo).toBe(true);
  expect((await download(unmarked, real, 1500)).demo).toBe(false);
  await expect(download(unmarked, demo)).rejects.toMatchObject({ code: 'corpus-is-demo' });
  await expect(download(marked, real)).rejects.toMatchObject({ code: 'corpus-is-real' });

  const manifest = join(demo, 'corpus.json');
  writeFileSync(manifest, readFileSync(manifest, 'utf8').replace('"demo":true', '"demo":false'));
  expect(opened(demo).find('0'.repeat(40)).outcome).toBe('unknown');
});

test('too little space is refused before anything is written', async () => {
  withFreeBytes(8e9);
  const folder = folderOf({});
  const sandbox = await sandboxWith({ data: { linesPerRange: 1907 } });
  await expect(download(sandbox, folder)).rejects.toThrow(
    /needs about 9\.\d GB more, and its disk has 8\.0 GB free/,
  );
  expect(readdirSync(folder)).toEqual(['locks']);
});

test('an address that has no ranges ends the run early', async () => {
  const sandbox = await sandboxWith({ extraRoute: () => ({ status: 404 }) });
  const folder = folderOf({});
  expect(await download(sandbox, folder)).toMatchObject({ complete: false, soundRanges: 0 });
  expect(sandbox.requests.length).toBeLessThan(1000);
  expect(existsSync(join(folder, 'corpus.json'))).toBe(false);
});

test('one folder takes one download at a time', async () => {
  const sandbox = await sandboxWith();
  const folder = folderOf({});
  const first = download(sandbox, folder, 300);
  await expect(download(sandbox, folder)).rejects.toMatchObject({ code: 'corpus-busy' });
  await first;
});

test('it goes on while another program has the manifest open', async () => {
  let isManifestOpen = false;
  const rename = renameSync;
  spyOnFiles('renameSync').mockImplementation((from, to) => {
    if (isManifestOpen && String(to).endsWith('corpus.json'))
      throw Object.assign(new Error('open'), { code: 'EPERM' });
    rename(from, to);
  });
  const sandbox = await sandboxWith({
    marked: false,
    extraRoute: () => void (isManifestOpen = sandbox.requests.length < 1200),
  });
  const folder = folderOf({});
  writeManifest(folder, { demo: false, date: new Date().toISOString(), totals: noTotals() });
  expect(await download(sandbox, folder, 1500)).toMatchObject({ stopReason: 'cancelled' });
  expect(opened(folder).find('0'.repeat(40)).outcome).toBe('absent');
});

describe('partial ranges', () => {
  const SPOILS = [...Object.values(PARTIAL_RANGES), () => rangeLines('00000')];
  /** The ranges from 00001 on, each spoilt in its own way. The last repeats 00000. */
  const SPOILT = SPOILS.map((_, index) => prefixText(index + 1));
  const spoilt = (prefix: string) => SPOILS[SPOILT.indexOf(prefix)]?.(rangeLines(prefix));
  const outcomesIn = (folder: string, prefixes: string[]) => [
    ...new Set(prefixes.map((prefix) => opened(folder).find(prefix.padEnd(40, '1')).outcome)),
  ];

  /** A corpus of one shard that holds whatever it was sent, as release 0.2.1 wrote it. */
  function holding(linesOf: (prefix: string) => string[], etag?: string): string {
    const folder = folderOf({});
    const records = Array.from({ length: 256 }, (_, prefix) => {
      const hashes = parseRange(Buffer.from(linesOf(prefixText(prefix)).join('\n')), prefixText(prefix));
      return encodeRecord(hashes, checksumSeed(prefix, false), { etag });
    });
    writeShard(folder, 0, records);
    writeManifest(folder, { demo: false, date: new Date().toISOString(), totals: noTotals() });
    return folder;
  }

  async function updateFirstShard(
    folder: string,
    linesOf: (prefix: string) => string[] | undefined,
    linesPerRange = 1900,
  ) {
    const sandbox = await sandboxWith({
      marked: false,
      data: { linesPerRange },
      extraRoute({ url, headers }) {
        if (headers['if-none-match'] === '"same"') return { status: 304 };
        const lines = linesOf(url.slice(-5));
        if (lines) return { status: 200, text: lines.join('\r\n') };
        return url > '/range/000FF' && url < '/range/5' ? { status: 404 } : undefined;
      },
    });
    return downloadCorpus(folder, { url: sandbox.account.baseUrl, timing: PATIENT, concurrency: 1 });
  }

  test('are not written over sound ones', async () => {
    const folder = holding((prefix) => rangeLines(prefix));
    const result = await updateFirstShard(folder, (prefix) =>
      prefix === '00000' ? rangeLines(prefix) : spoilt(prefix),
    );
    expect(result).toMatchObject({ complete: false, fetchedRanges: 256 - SPOILT.length });
    const held = SPOILT.flatMap((prefix) =>
      rangeLines(prefix)
        .filter((_, at) => at % 49 === 0)
        .map((line) => prefix + line),
    );
    expect(outcomes(opened(folder), held)).toEqual(['found']);
    expect(outcomesIn(folder, SPOILT)).toEqual(['absent']);
  });

  test('nor are those of a server whose whole list is thinner, or that lists no famous password', async () => {
    const folder = holding((prefix) => rangeLines(prefix));
    const before = readFileSync(join(folder, '000.bin'));
    expect(await updateFirstShard(folder, () => undefined, 500)).toMatchObject({ fetchedRanges: 0 });
    expect(await updateFirstShard(folder, (prefix) => rangeLines(prefix))).toMatchObject({
      stopReason: 'pwned-unconfirmed',
    });
    expect(readFileSync(join(folder, '000.bin')).equals(before)).toBe(true);
  });

  test('that a corpus holds already clear nothing, are listed by a check, and are fetched again', async () => {
    const folder = holding(
      (prefix) => (prefix === '0000B' ? rangeLines('00000') : (spoilt(prefix) ?? rangeLines(prefix))),
      '"same"',
    );
    expect([outcomesIn(folder, SPOILT), outcomesIn(folder, ['00000', '000FF'])]).toEqual([
      ['unknown'],
      ['absent'],
    ]);
    expect(opened(folder).find(`00004${rangeLines('00004')[0]!.slice(0, 35)}`).outcome).toBe('found');
    expect((await checkCorpus(folder)).faults).toEqual([
      { fault: 'incomplete', first: '00001', last: '0000B' },
      { fault: 'missing', first: '00100', last: 'FFFFF' },
    ]);
    expect(await updateFirstShard(folder, () => undefined)).toMatchObject({ fetchedRanges: 11 });
    expect(outcomesIn(folder, SPOILT)).toEqual(['absent']);
  });

  test.each(['one line', 'the first 20 lines', 'the first 100 lines'])(
    'clear nothing when a whole shard has %s',
    (name) => {
      const folder = holding((prefix) => PARTIAL_RANGES[name]!(rangeLines(prefix)), '"same"');
      expect(outcomesIn(folder, ['00000', '00080', '000FF'])).toEqual(['unknown']);
    },
  );
});
