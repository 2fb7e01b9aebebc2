import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Decrypter, Encrypter } from 'age-encryption';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { openEngine } from '../engine.ts';
import { salted } from '../secrets/data-key.ts';
import { connect } from '../store/cipher.ts';
import { foldersSetAside } from '../store/set-aside.ts';
import { DATA_KEY, DATABASE_KEY, keyStores, openTestDatabase } from '../testing/database.ts';
import { harness, type Harness } from '../testing/harness.ts';
import { card, logins, strong, vault } from '../testing/inputs.ts';
import { searchWhile } from '../testing/search.ts';
import { quickBackups } from '../testing/spies.ts';
import { createWorkspace } from '../workspaces/manage.ts';
import { unlockWorkspace } from '../workspaces/unlock.ts';
import { workspaceAt } from '../workspaces/workspace.ts';
import { openBackup } from './open-backup.ts';
import { restoreBackup } from './restore.ts';

const PASSPHRASE = 'plover cinder maplé orbit';
const SERVICE = { sandbox: { data: { passwords: [0, 1].map(strong) } } };
const RELEASED = join(import.meta.dirname, '..', '..', '..', 'test', 'released', 'format-1', 'audits.db');

/** A backup of the workspace Acme, decrypted, and the rows that it was made from. */
let made: { header: Record<string, unknown>; database: Buffer; rows: ReturnType<typeof rowsIn> };

function rowsIn(folder: string) {
  const db = openTestDatabase(folder, salted(DATA_KEY, workspaceAt(folder).keySalt));
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all() as string[];
  const rows = Object.fromEntries(tables.map((table) => [table, db.prepare(`SELECT * FROM ${table}`).all()]));
  db.close();
  return rows;
}

beforeAll(async () => {
  await using h = await harness(SERVICE);
  const { folder } = await createWorkspace(h.folder, 'Acme');
  const { dataKey, databaseKey } = await unlockWorkspace(keyStores(h.folder), folder);
  const engine = openEngine(folder, databaseKey);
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
  engine.queries.decideMany({
    id: 'latest',
    on: { items: [1] },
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

/** Closes the harness's engine for the restore, and then gives it another. */
async function restore(
  h: Harness,
  content: Buffer,
  { passphrase = PASSPHRASE, variable = DATA_KEY } = {},
  meanwhile = async () => {},
) {
  h.engine.close();
  try {
    return await restoreBackup(keyStores(h.folder, { variable }), h.folder, async () => {
      const opened = await openBackup(h.folder, h.file('backup.age', content), () => passphrase);
      await meanwhile();
      return opened;
    });
  } finally {
    const engine = openEngine(h.folder, (await unlockWorkspace(keyStores(h.folder), h.folder)).databaseKey);
    onTestFinished(() => engine.close());
    h.engine = engine;
  }
}

test('every row comes back, into a workspace of another name, and fixes, decisions and re-checks carry on', async () => {
  await using h = await harness(SERVICE);
  expect(await restore(h, await backupOf())).toMatchObject({ audits: 2 });
  const { activity, sqlite_sequence: _counters, ...rows } = rowsIn(h.folder);
  expect(made.rows).toMatchObject(rows);
  expect(activity).toEqual([...made.rows.activity!, expect.objectContaining({ kind: 'backup' })]);

  const access = { ...h.access, dataKey: (await unlockWorkspace(keyStores(h.folder), h.folder)).dataKey };
  const recheck = await h.engine.recheck('latest', access);
  expect(recheck).toMatchObject({ status: 'complete', totals: { items: { password: { exposed: 2 } } } });
  const path = h.file('vault', vault(logins(3).with(1, { title: 'Site 2', password: strong('new') })));
  const next = await (await h.engine.open({ kind: 'vault', files: [{ path }] }, access)).run({});
  expect(h.engine.queries.items({ id: next.id, sort: 'row' }).rows[0]!.decision).toMatchObject({
    kind: 'accepted',
    lapsed: null,
  });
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
  const { notes } = await h.engine.writeBackup(otherKey, { path, overwrite: true }, quickBackups(PASSPHRASE));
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
    { variable: salted(DATA_KEY, 'another') },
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
  expect(readdirSync(h.folder).filter((name) => !name.startsWith('audits.db'))).toEqual([
    'locks',
    'settings.json',
  ]);
});

test('an audit that arrives while the backup is being read stops the restore, and keeps its key', async () => {
  await using h = await harness();
  async function audit() {
    using engine = openEngine(h.folder, DATABASE_KEY);
    const files = [{ path: h.file('vault.json', vault(logins(1))) }];
    await (await engine.open({ kind: 'vault', files }, h.access)).run({});
  }
  await expect(restore(h, await backupOf(), {}, audit)).rejects.toMatchObject({
    code: 'workspace-not-empty',
  });
  await expect(restore(h, await backupOf())).rejects.toMatchObject({ code: 'workspace-not-empty' });
  expect(h.engine.queries.listAudits({})).toHaveLength(1);
  expect((await unlockWorkspace(keyStores(h.folder), h.folder)).dataKey).toEqual(h.access.dataKey);
});

test('the copy that a killed backup left is removed when the workspace is next opened', async () => {
  await using h = await harness();
  mkdirSync(join(h.folder, 'staging'));
  writeFileSync(join(h.folder, 'staging', 'audits.db'), made.database);
  openEngine(h.folder, DATABASE_KEY).close();
  expect(existsSync(join(h.folder, 'staging'))).toBe(false);
});

test('so is the part of its file that it had written, but not that of one which is still running', async () => {
  await using h = await harness();
  const place = dirname(h.folder);
  const script = `const { reservePart } = await import('${new URL('../store/parts.ts', import.meta.url).href}');
    (await import('node:fs')).writeFileSync(reservePart(process.argv[1], process.argv[2]).path, 'half');
    process.kill(process.pid, 'SIGKILL');`;
  spawnSync(process.execPath, ['--input-type=module', '-e', script, h.folder, place]);
  const parts = () => readdirSync(place).filter((name) => name.endsWith('.part'));
  const [abandoned] = parts();
  expect(abandoned).toBeDefined();

  await h.engine.writeBackup(h.access.dataKey, { path: join(place, 'backup.age'), overwrite: false }, () => {
    openEngine(h.folder, DATABASE_KEY).close();
    expect(parts()).toHaveLength(1);
    expect(parts()).not.toContain(abandoned);
    return PASSPHRASE;
  });
  expect([
    ...parts(),
    ...readdirSync(join(h.folder, 'locks')).filter((name) => name.startsWith('part')),
  ]).toEqual([]);
});

test('the database in a backup is plain and sound, and holds every row', () => {
  using db = connect(made.database as never, null);
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
  expect(db.prepare('SELECT * FROM items').all()).toEqual(made.rows.items);
});

test.each([
  ['this release', () => made.database, 'Site 1'],
  ['the first release', () => readFileSync(RELEASED), 'Payroll'],
])('no name is in any file while a backup of %s is restored', async (_, database, name) => {
  await using h = await harness();
  expect(database().includes(name)).toBe(true);
  const search = searchWhile(h.folder, [name]);
  await restore(h, await backupOf(database()), {}, async () => search.look());
  expect(search.end()).toEqual({
    found: [],
    files: expect.arrayContaining([join('staging', 'source.db'), join('staging', 'audits.db')]),
  });
});

test('nor while one is written', async () => {
  await using h = await harness();
  await h.audit('vault', vault(logins(50)));
  const search = searchWhile(h.folder, ['Site 1']);
  await h.engine.writeBackup(
    h.access.dataKey,
    { path: h.file('backup.age', ''), overwrite: true },
    () => PASSPHRASE,
  );
  expect(search.end()).toEqual({ found: [], files: expect.arrayContaining([join('staging', 'audits.db')]) });
});

test('a restore sets a database aside that the key at hand does not open, but only once the backup is known to be good', async () => {
  await using h = await harness();
  const home = join(dirname(h.folder), 'other');
  await unlockWorkspace(keyStores(home, { variable: '01'.repeat(32) }), home);
  const before = readFileSync(join(home, 'audits.db'));
  const path = h.file('backup.age', await backupOf());
  const attempt = (passphrase: string) =>
    restoreBackup(keyStores(home), home, () => openBackup(home, path, () => passphrase));
  await expect(attempt('other')).rejects.toMatchObject({ code: 'wrong-password' });
  expect(foldersSetAside(home)).toEqual([]);

  const { notes } = await attempt(PASSPHRASE);
  const [aside] = foldersSetAside(home);
  expect(notes).toEqual([expect.stringContaining(aside!)]);
  expect(readFileSync(join(aside!, 'audits.db')).equals(before)).toBe(true);
  expect(rowsIn(home).items).toEqual(made.rows.items);
});

test('the backup of a workspace with no lasting key is restored under whatever key is at hand', async () => {
  await using h = await harness();
  const access = { ...h.access, dataKey: { hex: '07'.repeat(32), lasting: false } };
  await h.audit('vault', vault(logins(2)), {}, access);
  const path = h.file('backup.age', '');
  await h.engine.writeBackup(access.dataKey, { path, overwrite: true }, quickBackups(PASSPHRASE));
  expect((await decrypted(path)).includes(access.dataKey.hex)).toBe(false);

  for (const variable of [undefined, '01'.repeat(32)]) {
    const home = join(dirname(h.folder), `restored-${variable}`);
    const stores = keyStores(home, { variable });
    await restoreBackup(stores, home, () => openBackup(home, path, () => PASSPHRASE));
    const { databaseKey, keyFile } = await unlockWorkspace(stores, home);
    using engine = openEngine(home, databaseKey);
    expect([engine.queries.listAudits({}).length, keyFile !== null]).toEqual([1, !variable]);
  }
});

test('a kill between naming the new key and replacing the database leaves a workspace that opens', async () => {
  await using h = await harness();
  const home = join(dirname(h.folder), 'killed');
  const { folder } = await createWorkspace(home, 'Acme');
  const before = await unlockWorkspace(keyStores(home), folder);
  let atKill = '';
  await restoreBackup(keyStores(home), folder, async () => ({
    dataKey: { hex: salted(DATA_KEY, 'other'), salt: 'other' },
    install() {
      atKill = readFileSync(join(folder, 'workspace.json'), 'utf8');
      throw new Error('Killed.');
    },
    [Symbol.dispose]() {},
  })).catch(() => undefined);
  expect(JSON.parse(atKill).keySalt).toBe('other');
  writeFileSync(join(folder, 'workspace.json'), atKill);
  expect(await unlockWorkspace(keyStores(home), folder)).toEqual(before);
  expect(workspaceAt(folder)).toMatchObject({ keySalt: workspaceAt(folder).id, former: undefined });
});
