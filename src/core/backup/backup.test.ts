import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Decrypter, Encrypter } from 'age-encryption';
import Database from 'better-sqlite3';
import { beforeAll, expect, test } from 'vitest';
import { openEngine } from '../engine.ts';
import { adoptDataKey, loadDataKey } from '../secrets/data-key.ts';
import { openKeychain } from '../secrets/keychain.ts';
import { harness, type Harness } from '../testing/harness.ts';
import { card, logins, strong, vault } from '../testing/inputs.ts';
import { createWorkspace } from '../workspaces/manage.ts';

const PASSPHRASE = 'plover cinder maplé orbit';
const ENV = { EXPOSURE_AUDIT_DATA_KEY: '5a'.repeat(32) };
const SERVICE = { sandbox: { data: { passwords: [0, 1].map(strong) } } };
const RELEASED = join(import.meta.dirname, '..', '..', '..', 'test', 'released', 'format-1', 'audits.db');

/** A backup of the workspace Acme, decrypted, and the rows that it was made from. */
let made: { header: Record<string, unknown>; database: Buffer; rows: ReturnType<typeof rowsIn> };

function rowsIn(folder: string) {
  const db = new Database(join(folder, 'audits.db'), { readonly: true });
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all() as string[];
  const rows = Object.fromEntries(tables.map((table) => [table, db.prepare(`SELECT * FROM ${table}`).all()]));
  db.close();
  return rows;
}

beforeAll(async () => {
  await using h = await harness(SERVICE);
  const { folder } = await createWorkspace(h.folder, 'Acme');
  const engine = openEngine(folder);
  const dataKey = await loadDataKey(ENV, openKeychain(), folder);
  for (const [kind, content, keep] of [
    ['cards', ['card_number', ...Array.from({ length: 3000 }, (_, at) => card(at))].join('\n'), false],
    ['vault', vault(logins(3)), true],
  ] as const) {
    const draft = await engine.open(
      { kind, files: [{ path: h.file(kind, content) }] },
      { ...h.access, dataKey },
    );
    await draft.run({ keep });
  }
  engine.queries.decide({
    id: 'latest',
    item: 1,
    decision: { kind: 'accepted', owner: 'IT', reason: 'Retiring', until: '2099-01-01' },
  });
  engine.queries.saveSettings({ organisation: 'Acme Ltd' });
  const rows = rowsIn(folder);
  const path = h.file('acme.age', '');
  expect(await engine.writeBackup(dataKey, { path, overwrite: true }, () => PASSPHRASE)).toMatchObject({
    audits: 2,
    notes: [],
  });
  engine.close();
  const plain = await decrypted(path);
  const end = plain.indexOf('\n');
  made = { header: JSON.parse(plain.toString('utf8', 0, end)), database: plain.subarray(end + 1), rows };
}, 60_000);

async function decrypted(path: string) {
  const decrypter = new Decrypter();
  decrypter.addPassphrase(PASSPHRASE);
  return Buffer.from(await decrypter.decrypt(readFileSync(path)));
}

/** With a work factor that costs no time. */
async function encrypted(plain: Buffer | string) {
  const encrypter = new Encrypter();
  encrypter.setPassphrase(PASSPHRASE);
  encrypter.setScryptWorkFactor(4);
  return Buffer.from(await encrypter.encrypt(plain));
}

function backupOf(database = made.database, changes = {}) {
  const header = { ...made.header, databaseBytes: database.length, ...changes };
  return encrypted(Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), database]));
}

async function restore(h: Harness, content: Buffer, { env = ENV, passphrase = PASSPHRASE } = {}) {
  using opened = await h.engine.openBackup(h.file('backup.age', content), () => passphrase);
  return await adoptDataKey(env, openKeychain(), h.folder, opened.dataKey, opened.restore);
}

test('every row comes back, into a workspace of another name, and fixes, decisions and re-checks carry on', async () => {
  await using h = await harness(SERVICE);
  expect(await restore(h, await backupOf())).toMatchObject({ audits: 2 });
  const { activity, sqlite_sequence: _counters, ...rows } = rowsIn(h.folder);
  expect(made.rows).toMatchObject(rows);
  expect(activity).toEqual([...made.rows.activity!, expect.objectContaining({ kind: 'backup' })]);

  const access = { ...h.access, dataKey: await loadDataKey(ENV, openKeychain(), h.folder) };
  const recheck = await h.engine.recheck('latest', access);
  expect(recheck).toMatchObject({ status: 'complete', totals: { items: { password: { exposed: 2 } } } });
  const next = await h.audit(
    'vault',
    vault(logins(3).with(1, { title: 'Site 2', password: strong('new') })),
    {},
    access,
  );
  expect(next.items[0]!.decision).toMatchObject({ kind: 'accepted', lapsed: null });
  expect(h.engine.queries.compare({ oldId: recheck.id, newId: next.id }).counts).toMatchObject({
    fixed: 1,
    unknown: 0,
  });
});

test("this computer's shared settings and the workspace's activity log stay", async () => {
  await using h = await harness();
  h.engine.queries.saveSettings({ organisation: 'Before', preparer: 'Me', concurrency: 2 });
  h.engine.logActivity('delete', null, 'Earlier');
  await restore(h, await backupOf());
  expect(h.engine.queries.settings({})).toMatchObject({
    organisation: 'Acme Ltd',
    preparer: '',
    concurrency: 2,
  });
  expect(h.engine.results.activity().at(-2)).toMatchObject({ detail: 'Earlier' });
});

test('a backup holds no shared setting or credential, and says what would weaken it', async () => {
  await using h = await harness();
  await h.audit('vault', vault(logins(1)));
  h.engine.queries.saveSettings({ corpusPath: '/home/quillfeather/corpus' });
  const path = h.file('backup.age', '');
  const otherKey = { hex: '01'.repeat(32), lasting: true };
  const { notes } = await h.engine.writeBackup(otherKey, { path, overwrite: true }, () => PASSPHRASE);
  expect(notes).toEqual([expect.stringContaining('not the one that made 1 audit')]);
  const plain = (await decrypted(path)).toString('latin1');
  expect(plain).toContain('Site 1');
  expect(plain).not.toMatch(new RegExp(`quillfeather|${h.sandbox.account.apiSecret}`));
  expect(existsSync(join(h.folder, 'staging'))).toBe(false);
});

test('a backup that fails half-way leaves no file, and an older one of that name whole', async () => {
  await using h = await harness();
  const path = h.file('backup.age', 'the older one');
  const failing = h.engine.writeBackup(h.access.dataKey, { path, overwrite: true }, () => {
    // So that the database cannot be copied.
    rmSync(join(h.folder, 'staging'), { recursive: true });
    return PASSPHRASE;
  });
  await expect(failing).rejects.toMatchObject({ code: expect.stringMatching(/^SQLITE_CANTOPEN/) });
  expect(readFileSync(path, 'utf8')).toBe('the older one');
  expect(readdirSync(dirname(path)).sort()).toEqual(['backup.age', 'data']);
});

test('a database of the released format is migrated', async () => {
  await using h = await harness();
  const { audits } = await restore(h, await backupOf(readFileSync(RELEASED)));
  expect(audits).toBeGreaterThan(1);
  expect(h.engine.queries.listSeries({}).reduce((sum, series) => sum + series.audits, 0)).toBe(audits);
});

function changed(bytes: Buffer, at: number, value = bytes.at(at)! ^ 1) {
  return Buffer.from(bytes.with(at, value));
}

/** age's header and nonce, and then whole pieces. */
const afterPieces = (file: Buffer, pieces: number) =>
  file.indexOf('\n', file.indexOf('\n---') + 1) + 1 + 16 + pieces * (65_536 + 16);

test.each<[string, string, (whole: Buffer) => Buffer | Promise<Buffer>, Parameters<typeof restore>[2]?]>([
  ['a wrong passphrase', 'wrong-password', (whole) => whole, { passphrase: 'other' }],
  [
    'another key in the environment',
    'other-data-key',
    (whole) => whole,
    { env: { EXPOSURE_AUDIT_DATA_KEY: '01'.repeat(32) } },
  ],
  ['a file without its last byte', 'backup-damaged', (whole) => whole.subarray(0, -1)],
  ['a file cut between pieces', 'backup-damaged', (whole) => whole.subarray(0, afterPieces(whole, 2))],
  ['a file cut in its header', 'backup-damaged', (whole) => whole.subarray(0, 90)],
  ['a changed bit near the start', 'backup-damaged', (whole) => changed(whole, 300)],
  ['a changed bit at the end', 'backup-damaged', (whole) => changed(whole, -1)],
  ['a byte added', 'backup-damaged', (whole) => Buffer.concat([whole, Buffer.of(0)])],
  [
    'a database cut before it was encrypted',
    'backup-damaged',
    () => backupOf(made.database, { databaseBytes: made.database.length + 1 }),
  ],
  ['something other than a database', 'backup-damaged', () => backupOf(Buffer.alloc(5000, 7))],
  ['a newer format', 'backup-newer', () => backupOf(made.database, { format: 2, dataKey: 'elsewhere' })],
  ['a newer database', 'backup-newer', () => backupOf(changed(made.database, 63, 200))],
  ['an age file of something else', 'not-a-backup', () => encrypted('hello\n')],
  ['an empty file', 'not-a-backup', () => Buffer.alloc(0)],
])('%s is refused with nothing changed', async (_, code, spoil, options) => {
  await using h = await harness();
  const before = rowsIn(h.folder);
  await expect(restore(h, await spoil(await backupOf()), options)).rejects.toMatchObject({ code });
  expect(rowsIn(h.folder)).toEqual(before);
  expect(readdirSync(h.folder).filter((name) => !name.startsWith('audits.db'))).toEqual(['locks']);
});

test('an audit that arrives while the backup is being read stops the restore, and keeps its key', async () => {
  await using h = await harness();
  {
    using opened = await h.engine.openBackup(h.file('backup.age', await backupOf()), () => PASSPHRASE);
    await h.audit('vault', vault(logins(1)));
    await expect(
      adoptDataKey(ENV, openKeychain(), h.folder, opened.dataKey, opened.restore),
    ).rejects.toMatchObject({ code: 'workspace-not-empty' });
  }
  await expect(restore(h, await backupOf())).rejects.toMatchObject({ code: 'workspace-not-empty' });
  expect(h.engine.queries.listAudits({})).toHaveLength(1);
  expect(await loadDataKey(ENV, openKeychain(), h.folder)).toMatchObject(h.access.dataKey);
});

test('the copy that a killed backup left is removed when the workspace is next opened', async () => {
  await using h = await harness();
  mkdirSync(join(h.folder, 'staging'));
  writeFileSync(join(h.folder, 'staging', 'audits.db'), made.database);
  openEngine(h.folder).close();
  expect(existsSync(join(h.folder, 'staging'))).toBe(false);
});
