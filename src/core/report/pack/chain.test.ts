import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { openBackup } from '../../backup/open-backup.ts';
import { restoreBackup } from '../../backup/restore.ts';
import { openEngine } from '../../engine.ts';
import { unlockWorkspace } from '../../workspaces/unlock.ts';
import { DATABASE_KEY, keyStores, openTestDatabase } from '../../testing/database.ts';
import { harness, type Harness } from '../../testing/harness.ts';
import { quickBackups } from '../../testing/spies.ts';
import { verifyPack, writeActivityLog, writeReport } from '../index.ts';
import { reportBench } from '../testing/fixtures.ts';
import { csvRows, zipMembers } from '../testing/readers.ts';
import { chainForManifest } from './chain.ts';

const RELEASED = join(import.meta.dirname, '../../../../test/released/format-1');
const bench = reportBench();

async function pack(h: Harness, dataKey = h.access.dataKey) {
  const path = join(bench.folder(), 'pack.zip');
  await writeReport(h.engine, { id: 'latest' }, 'pack', { path, overwrite: false }, dataKey);
  return path;
}

async function audited() {
  const h = await harness();
  await h.audit('emails', 'email\nottoline@quillmere.example');
  return h;
}

const history = async (later: string, earlier: string) => {
  const check = await verifyPack(later, undefined, earlier);
  return [check.history!.result, check.valid];
};

test('changes of settings are logged, without their text', async () => {
  await using h = await harness();
  h.engine.queries.saveSettings({
    retentionDays: 30,
    organisation: 'Quillmere',
    theme: 'dark',
    pwned: false,
  });
  h.engine.queries.saveSettings({ retentionDays: null, pwned: true });
  expect([...h.engine.results.activity()].map(({ detail }) => detail)).toEqual([
    'Retention in days: from none to 30.',
    'Organisation: changed.',
    'Retention in days: from 30 to none.',
    'Pwned Passwords: from off to on.',
  ]);
});

test('the log withholds a card number, and not a list of rows whose digits would make one', async () => {
  await using h = await harness();
  const rows = '8 items, on rows 41, 11, 11, 11, 11, 11, 11, 11: done.';
  for (const detail of [rows, 'Of 4111 1111 1111 1111, later.']) h.engine.logActivity('mark', null, detail);
  expect([...h.engine.results.activity()].map(({ detail }) => detail)).toEqual([
    rows,
    'Of [withheld], later.',
  ]);
});

test("the exported log has each export's digest, and the manual's recipe gives the pack's head", async () => {
  await using h = await audited();
  const path = await pack(h);
  const log = join(bench.folder(), 'log.csv');
  await writeActivityLog(h.engine, { path: log, overwrite: false });
  const rows = csvRows(log);
  expect(rows.at(-1)!.file_sha256).toBe(hash('sha256', readFileSync(path)));
  let previous = '';
  for (const { number, time_utc, who, what, audit, detail, file_sha256, demo, salt, hash: given } of rows) {
    const fields = [Number(number), time_utc, who, what, audit || null, detail, file_sha256 || null];
    previous = hash('sha256', JSON.stringify([previous, ...fields, Number(demo), salt]));
    expect(given).toBe(previous);
  }
  expect((await verifyPack(path)).activity).toEqual({ events: 2, head: rows[1]!.hash, brokenAt: null });
});

test('a later pack carries on from an earlier one, and what cannot be shown does not pass', async () => {
  await using h = await audited();
  const [first, second] = [await pack(h), await pack(h)];
  expect(await history(second, first)).toEqual(['unchanged', true]);
  const stranger = await pack(h, { hex: 'ab'.repeat(32), lasting: true });
  for (const earlier of [second, stranger, join(RELEASED, 'pack.zip'), h.file('no.zip', 'text')])
    expect(await history(first, earlier)).toEqual(['unknown', false]);
});

test.each([
  ["UPDATE activity SET who = 'another' WHERE number = 1", 1],
  ['DELETE FROM activity WHERE number = 1', 2],
  ['DELETE FROM activity', null],
])('%s shows in the next pack', async (sql, brokenAt) => {
  await using h = await audited();
  const first = await pack(h);
  openTestDatabase(h.folder).exec(sql).close();
  h.engine.logActivity('export', null, 'Later.');
  const second = await pack(h);
  expect(await history(second, first)).toEqual(['rewritten', false]);
  expect((await verifyPack(second)).activity).toMatchObject({ brokenAt });
});

test("the chain carries on through a restore, with the workspace's own events after it", async () => {
  await using h = await audited();
  const first = await pack(h);
  const path = join(bench.folder(), 'backup');
  const passphrase = quickBackups('a long enough phrase for a backup');
  await h.engine.writeBackup(h.access.dataKey, { path, overwrite: false }, passphrase);
  await using other = await harness();
  other.engine.queries.saveSettings({ retentionDays: 900 });
  other.engine.close();
  await restoreBackup(keyStores(other.folder), other.folder, () =>
    openBackup(other.folder, path, passphrase),
  );
  using engine = openEngine(other.folder, DATABASE_KEY);
  expect(await history(await pack({ ...other, engine }), first)).toEqual(['unchanged', true]);
  expect(engine.queries.activityChain({})).toMatchObject({ events: 6, brokenAt: null });
}, 60_000);

test("the first release's events are chained when its database is opened", async () => {
  const folder = bench.folder();
  copyFileSync(join(RELEASED, 'audits.db'), join(folder, 'audits.db'));
  const engine = openEngine(folder, (await unlockWorkspace(keyStores(folder), folder)).databaseKey);
  engine.logActivity('export', null, 'Later.');
  const chain = engine.queries.activityChain({});
  engine.close();
  expect(chain.events).toBeGreaterThan(2);
  expect(chain.brokenAt).toBeNull();
});

test('processes that log at once make one chain', async () => {
  await using h = await harness();
  const store = new URL('../../store/', import.meta.url).href;
  const script = `
    const { logActivity } = await import('${store}activity.ts');
    const db = (await import('${store}database.ts')).openDatabase(process.argv[1], '${DATABASE_KEY}');
    for (let n = 0; n < 200; n++) logActivity({ db, now: () => new Date() }, 'export', null, 'Event.');`;
  const args = ['--input-type=module', '-e', script, h.folder];
  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, args)));
  expect(h.engine.queries.activityChain({})).toMatchObject({ events: 600, brokenAt: null });
}, 60_000);

test('however many packs came before, a manifest stays within what the first release reads', async () => {
  await using h = await audited();
  const manifest = JSON.parse((await zipMembers(await pack(h))).get('manifest.json')!.toString());
  const packs = Array.from({ length: 2000 }, (_, n) => ({
    events: 1e7 + n,
    head: 'a'.repeat(64),
    brokenAt: null,
  }));
  const activity = chainForManifest(packs);
  expect(activity!.listedFrom).toBe(1e7 + 1399);
  expect(JSON.stringify({ ...manifest, activity }, null, 2).length).toBeLessThan(60 * 1024);
});
