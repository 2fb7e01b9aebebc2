import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import type { Sandbox } from '../../../../sandbox/server.ts';
import { PATIENT, sandboxWith } from '../../service/client/testing/rig.ts';
import { nearlyDownloaded, passwordUnder } from '../testing/compact.ts';
import { folderOf, opened } from '../testing/scratch.ts';
import { sha1 } from '../testing/write-corpus.ts';
import { downloadCorpus } from './download.ts';

const disk = vi.hoisted(() => ({ freeBytes: 1e12 }));
vi.mock('node:fs', async (real) => ({
  ...(await real()),
  statfsSync: () => ({ bavail: disk.freeBytes, bsize: 1 }),
}));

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
  const outcomes = [sha1(EARLY), '0'.repeat(40), 'F'.repeat(40)].map(
    (hash) => opened(folder).find(hash).outcome,
  );
  expect(outcomes).toEqual(['found', 'absent', 'unknown']);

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

test('too little space is refused before anything is written', async ({ onTestFinished }) => {
  onTestFinished(() => void (disk.freeBytes = 1e12));
  disk.freeBytes = 8e9;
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
