import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openEngine } from '../engine.ts';
import { toProblem } from '../problems.ts';
import { recoveryKeyOf, salted, type KeyStores } from '../secrets/data-key.ts';
import { closedKeychain, type Keychain } from '../secrets/keychain.ts';
import { databaseKeyOf } from '../secrets/keys.ts';
import { connect } from '../store/cipher.ts';
import { MIGRATIONS } from '../store/migrations/index.ts';
import { foldersSetAside } from '../store/set-aside.ts';
import { DATA_KEY, DATABASE_KEY, keyStores } from '../testing/database.ts';
import { logins, vault } from '../testing/inputs.ts';
import { searchWhile } from '../testing/search.ts';
import { createWorkspace, deleteWorkspace } from './manage.ts';
import { restoreKey, setAside } from './recovery.ts';
import { databaseIn, encryptReleased, unlockWorkspace } from './unlock.ts';

const RELEASED = join(import.meta.dirname, '..', '..', '..', 'test', 'released', 'format-1', 'audits.db');
const NAMES = ['Payroll', 'ann@north.example', 'cus_b'];
const STRAY = '01'.repeat(32);

/** The rules do not depend on which keychain it is. test/cli/keys.test.ts has a real one. */
function keychainWith(entries: Record<string, string> = {}): Keychain & { entries: typeof entries } {
  return {
    entries,
    get: async (name) => entries[name] ?? null,
    set: async (name, value) => void (entries[name] = value),
    remove: async (name) => name in entries && delete entries[name],
    state: () => 'available',
    probe: async () => 'available',
  };
}

/** A data folder on a computer with neither a keychain nor the variable, unless a call is given them. */
function computer() {
  const root = mkdtempSync(join(tmpdir(), 'exposure-audit-test-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const home = join(root, 'data');
  mkdirSync(home);
  const stores = (at: Partial<KeyStores> = {}) => keyStores(home, { variable: undefined, ...at });
  const unlock = (at?: Partial<KeyStores>, folder = home) => unlockWorkspace(stores(at), folder);
  return {
    root,
    home,
    path: join(home, 'audits.db'),
    stores,
    unlock,
    refusal: (at?: Partial<KeyStores>) =>
      unlock(at).then(
        () => 'none',
        (error) => toProblem(error).code,
      ),
    keyFiles: () => (existsSync(stores().keyFolder) ? readdirSync(stores().keyFolder) : []),
    async audit(at?: Partial<KeyStores>, folder = home) {
      const keys = await unlock(at, folder);
      using engine = openEngine(folder, keys.databaseKey);
      const input = { kind: 'vault' as const, files: [{ piped: Buffer.from(vault(logins(2))) }] };
      await (await engine.open(input, { account: null, dataKey: keys.dataKey })).run({ offline: true });
      return keys;
    },
    async audits(at?: Partial<KeyStores>, folder = home) {
      using engine = openEngine(folder, (await unlock(at, folder)).databaseKey);
      return engine.queries.listAudits({}).length;
    },
  };
}

/** A plain database of eight audits under DATA_KEY, in a released format. */
function writeReleased(folder: string, format = 10, sql = '') {
  copyFileSync(RELEASED, join(folder, 'audits.db'));
  using db = connect(join(folder, 'audits.db'), null);
  db.transaction(() => MIGRATIONS.slice(1, format).forEach((migration) => migration(db)))();
  db.exec(`PRAGMA user_version = ${format}; ${sql}`);
}

const NEVER_LASTING = `UPDATE audits SET facts = json_set(facts, '$.lastingKey', json('false'))`;

function contents(path: string, key: string | null) {
  using db = connect(path, key);
  const schema = db
    .prepare<[], { type: string; name: string }>('SELECT type, name, sql FROM sqlite_schema ORDER BY name')
    .all();
  const rows = schema
    .filter(({ type }) => type === 'table')
    .map(({ name }) => db.prepare(`SELECT * FROM ${name}`).all());
  return { schema, rows, version: db.pragma('user_version'), check: db.pragma('integrity_check') };
}

const filesIn = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => name.startsWith('audits'))
      .map((name) => [name, readFileSync(join(folder, name), 'hex')]),
  );

describe('a released workspace', () => {
  test.each([1, 10])('of format %i is encrypted whole, and no plain copy is left', async (format) => {
    const c = computer();
    writeReleased(c.home, format);
    const before = contents(c.path, null);
    mkdirSync(join(c.home, 'staging'));
    for (const left of ['audits.db.before-upgrade', 'audits.db.before-upgrade.partial', 'staging/audits.db'])
      copyFileSync(RELEASED, join(c.home, left));
    expect(searchWhile(c.home, NAMES).end().found).toHaveLength(12);

    expect(await c.unlock({ variable: DATA_KEY })).toMatchObject({
      databaseKey: DATABASE_KEY,
      keyFile: null,
    });
    expect(contents(c.path, DATABASE_KEY)).toEqual(before);
    expect(searchWhile(c.root, NAMES).end().found).toEqual([]);
    expect(await c.audits({ variable: DATA_KEY })).toBe(8);
  });

  test.each(['INSERT INTO main."items"', 'COMMIT; PRAGMA source', 'before renaming', 'after renaming'])(
    'loses nothing to a kill at %s, not even what was only in its log',
    async (point) => {
      const c = computer();
      writeReleased(c.home);
      const start = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module'; import Database from 'better-sqlite3';
        const die = () => process.kill(process.pid, 'SIGKILL'), [, home, point] = process.argv;`;
      const run = (script: string) =>
        spawnSync(process.execPath, ['--input-type=module', '-e', start + script, c.home, point]).signal;
      run(
        `new Database(home + '/audits.db').exec("INSERT INTO settings VALUES ('preparer', '\\"Logged\\"')"); die();`,
      );
      expect(statSync(`${c.path}-wal`).size).toBeGreaterThan(0);
      const killed = run(`const { exec } = Database.prototype, { renameSync } = fs;
        Database.prototype.exec = function (sql) { if (sql.includes(point)) die(); return exec.call(this, sql); };
        fs.renameSync = (from, to) => {
          if (to.endsWith('.db') && point === 'before renaming') die();
          renameSync(from, to);
          if (to.endsWith('.db')) die();
        };
        syncBuiltinESMExports();
        (await import('${new URL('unlock.ts', import.meta.url).href}')).changeDatabaseKey(home, null, '${DATABASE_KEY}');`);
      expect(killed).toBe('SIGKILL');
      expect(
        searchWhile(c.home, NAMES)
          .end()
          .found.filter((place) => !/audits\.db(-wal)?$/.test(place)),
      ).toEqual([]);

      using engine = openEngine(c.home, (await c.unlock({ variable: DATA_KEY })).databaseKey);
      expect([engine.queries.listAudits({}).length, engine.queries.settings({}).preparer]).toEqual([
        8,
        'Logged',
      ]);
      expect(searchWhile(c.home, NAMES).end().found).toEqual([]);
      expect(existsSync(`${c.path}.new`)).toBe(false);
    },
  );

  test('waits for the key of its latest audit, whatever other key is at hand', async () => {
    const c = computer();
    writeReleased(c.home);
    const before = filesIn(c.home);
    const empty = keychainWith();
    for (const at of [
      {},
      { variable: STRAY },
      { keychain: empty },
      { keychain: keychainWith({ 'data-key': STRAY }) },
    ])
      expect(await c.refusal(at)).toBe('own-key-needed');
    expect(await c.refusal({ keychain: closedKeychain('locked') })).toBe('keychain-locked');
    expect([filesIn(c.home), empty.entries, c.keyFiles()]).toEqual([before, {}, []]);

    const keychain = keychainWith({ 'data-key': DATA_KEY });
    expect(await c.unlock({ variable: STRAY, keychain })).toMatchObject({ origin: 'keychain' });
    expect(await c.audits({ keychain })).toBe(8);
  });

  test('whose key is lost takes the recovery key, or the present key when told to', async () => {
    const [lost, found] = [computer(), computer()];
    for (const { home } of [lost, found]) writeReleased(home);
    await unlockWorkspace(lost.stores({ variable: STRAY }), lost.home, { usePresentKey: true });
    expect([await lost.audits({ variable: STRAY }), lost.keyFiles()]).toEqual([8, []]);

    const keychain = keychainWith();
    await restoreKey(found.stores({ keychain }), found.home, DATA_KEY);
    expect(await found.unlock({ keychain })).toMatchObject({ databaseKey: DATABASE_KEY });
  });

  test('that never had a lasting key opens both with and without a variable that may be a stray one', async () => {
    const c = computer();
    writeReleased(c.home, 10, NEVER_LASTING);
    const { keyFile } = await c.unlock({ variable: STRAY });
    expect(readFileSync(keyFile!, 'utf8').trim()).toBe(databaseKeyOf(STRAY));
    expect([await c.audits(), await c.audits({ variable: STRAY, keyFolder: join(c.root, 'none') })]).toEqual([
      8, 8,
    ]);
  });

  test('is left alone while an earlier release has it open, or if a later one wrote it', async () => {
    const c = computer();
    writeReleased(c.home, 10, NEVER_LASTING);
    {
      using earlier = connect(c.path, null);
      earlier.pragma('user_version');
      expect([await c.refusal(), c.keyFiles()]).toEqual(['workspace-in-use', []]);
      earlier.pragma('user_version = 999');
    }
    expect([await c.refusal(), databaseIn(c.home).form]).toEqual(['database-newer', 'plain']);
  });

  test('is encrypted where a link leads', async () => {
    const c = computer();
    writeReleased(c.home);
    renameSync(c.path, join(c.root, 'elsewhere.db'));
    symlinkSync(join(c.root, 'elsewhere.db'), c.path);
    expect(await c.audits({ variable: DATA_KEY })).toBe(8);
    expect([lstatSync(c.path).isSymbolicLink(), searchWhile(c.root, NAMES).end().found]).toEqual([true, []]);
  });

  test('need not be opened to be encrypted', async () => {
    const c = computer();
    const [own, other, unused] = [
      await createWorkspace(c.home, 'Own'),
      await createWorkspace(c.home, 'Other'),
      await createWorkspace(c.home, 'Unused'),
    ];
    for (const { folder } of [own, other]) writeReleased(folder);
    const keychain = keychainWith({ [own.keyEntry]: DATA_KEY });
    expect(await encryptReleased(c.stores({ keychain }), c.home, c.home)).toEqual([
      expect.stringContaining('“Own” is now encrypted'),
    ]);
    expect([own, other, unused].map(({ folder }) => databaseIn(folder).form)).toEqual([
      'encrypted',
      'plain',
      'none',
    ]);
  });
});

describe('with no keychain', () => {
  test('a private file holds the database key, until a keychain takes over', async () => {
    const c = computer();
    const first = await c.audit();
    expect(first).toMatchObject({ origin: 'memory', dataKey: { lasting: false } });
    expect(readFileSync(first.keyFile!, 'utf8')).toBe(`${recoveryKeyOf(first)}\n`);
    if (process.platform !== 'win32') expect(statSync(first.keyFile!).mode & 0o077).toBe(0);
    expect(await c.audits({ keychain: closedKeychain('locked') })).toBe(1);

    const keychain = keychainWith();
    const moved = await c.unlock({ keychain });
    expect(moved).toMatchObject({ keyFile: null, notes: [expect.stringContaining('new recovery key')] });
    expect(moved.databaseKey).toBe(databaseKeyOf(keychain.entries['data-key']!));
    expect([await c.audits({ keychain }), c.keyFiles(), await c.refusal()]).toEqual([1, [], 'key-needed']);
  });

  test('the file still serves while the database is in use', async () => {
    const c = computer();
    const { databaseKey, keyFile } = await c.audit();
    using _engine = openEngine(c.home, databaseKey);
    expect(await c.unlock({ keychain: keychainWith() })).toMatchObject({ databaseKey, keyFile });
  });

  test('a variable takes over only when it comes back after an audit, so a stray one shuts nobody out', async () => {
    const c = computer();
    await c.audit();
    expect(await c.audit({ variable: STRAY })).toMatchObject({ dataKey: { hex: STRAY, lasting: true } });
    await c.audit({ variable: DATA_KEY });
    expect(await c.audits()).toBe(3);
    expect(await c.unlock({ variable: DATA_KEY })).toMatchObject({
      databaseKey: DATABASE_KEY,
      keyFile: null,
    });
    expect(c.keyFiles()).toEqual([]);
  });

  test('the recovery key opens it, never serves as a data key, and puts a lost file back', async () => {
    const c = computer();
    const keys = await c.audit();
    const variable = recoveryKeyOf(keys);
    expect((await c.unlock({ variable })).dataKey.lasting).toBe(false);
    rmSync(keys.keyFile!);
    expect([await c.refusal(), await c.audits({ variable })]).toEqual(['key-needed', 1]);
    await restoreKey(c.stores(), c.home, variable);
    expect(await c.audits()).toBe(1);
  });

  test("deleting a workspace removes its key file, and no other's", async () => {
    const c = computer();
    const acme = await createWorkspace(c.home, 'Acme');
    await Promise.all([c.unlock(), c.unlock({}, acme.folder), c.unlock(), c.unlock({}, acme.folder)]);
    expect(c.keyFiles()).toHaveLength(2);
    await deleteWorkspace(c.stores(), acme, 'Acme');
    expect([c.keyFiles().length, await c.audits()]).toEqual([1, 0]);
  });
});

test('a locked keychain gets no key or database made in its place', async () => {
  const c = computer();
  expect(await c.refusal({ keychain: closedKeychain('locked') })).toBe('keychain-locked');
  expect([existsSync(c.path), c.keyFiles()]).toEqual([false, []]);
});

test('a workspace takes the variable as its own key, or derives its own from it', async () => {
  const c = computer();
  const keychain = keychainWith();
  const [acme, birch] = [await createWorkspace(c.home, 'Acme'), await createWorkspace(c.home, 'Birch')];
  const inApp = await c.audit({ keychain }, acme.folder);
  const variable = recoveryKeyOf(inApp);
  expect(await c.unlock({ variable }, acme.folder)).toEqual({ ...inApp, origin: 'environment' });
  expect((await c.unlock({ variable }, birch.folder)).dataKey.hex).toBe(salted(variable, birch.keySalt));
});

describe('a database that the key at hand does not open', () => {
  test('is not called damaged, and is not touched', async () => {
    const c = computer();
    await c.audit({ variable: DATA_KEY });
    const before = filesIn(c.home);
    const empty = keychainWith();
    for (const at of [{}, { variable: STRAY }, { keychain: empty }])
      expect(await c.refusal(at)).toBe('key-needed');
    const locked = c.stores({ keychain: closedKeychain('locked') });
    await expect(setAside(locked, c.home)).rejects.toMatchObject({ code: 'keychain-locked' });
    expect([filesIn(c.home), empty.entries, c.keyFiles()]).toEqual([before, {}, []]);
  });

  test('takes its recovery key however it was copied, and no other, and replaces no entry', async () => {
    const c = computer();
    await c.audit({ variable: DATA_KEY });
    const keychain = keychainWith({ 'data-key': STRAY });
    const restore = (typed: string, at = { keychain: keychain as Keychain }) =>
      restoreKey(c.stores(at), c.home, typed).catch((error) => error.code);
    expect(await restore(DATA_KEY.slice(1))).toBe('bad-recovery-key');
    expect(await restore(STRAY)).toBe('wrong-recovery-key');
    expect([await restore(DATA_KEY, { keychain: closedKeychain('missing') }), c.keyFiles()]).toEqual([
      'keychain-missing',
      [],
    ]);
    await restore(DATA_KEY.toUpperCase().replaceAll(/.{8}/g, '$& -\r\n'));
    expect([await c.audits({ keychain }), keychain.entries['data-key']]).toEqual([1, STRAY]);
  });

  test('can be set aside, where it opens again with its key', async () => {
    const c = computer();
    const { folder } = await createWorkspace(c.home, 'Acme');
    await c.audit({ variable: DATA_KEY }, folder);
    await expect(setAside(c.stores({ variable: DATA_KEY }), folder)).rejects.toMatchObject({
      code: 'database-sound',
    });
    const aside = await setAside(c.stores({ variable: STRAY }), folder);
    expect(foldersSetAside(folder)).toEqual([aside]);
    expect([
      await c.audits({ variable: STRAY }, folder),
      await c.audits({ variable: DATA_KEY }, aside),
    ]).toEqual([0, 1]);
  });
});

test.each<[string, (bytes: Buffer) => Buffer]>([
  ['its first page', (bytes) => bytes.fill(7, 0, 2000)],
  ['a later page', (bytes) => bytes.fill(7, 20_000, 20_100)],
  ['all but a few bytes', (bytes) => bytes.subarray(0, 100)],
])('a database that has lost %s is damaged, and can be set aside', async (_, spoil) => {
  const c = computer();
  const at = { variable: DATA_KEY };
  await c.audit(at);
  writeFileSync(c.path, spoil(readFileSync(c.path)));
  expect(await c.audits(at).catch(toProblem)).toMatchObject({ code: 'database-damaged' });
  await setAside(c.stores(at), c.home);
  expect(await c.audits(at)).toBe(0);
});

test('a workspace that another computer has open is refused, until it is closed there', async () => {
  const c = computer();
  const { databaseKey } = await c.unlock();
  const open = openEngine(c.home, databaseKey);
  const record = join(c.home, 'locks', 'computer.json');
  const here = JSON.parse(readFileSync(record, 'utf8'));
  for (const change of [{ name: 'a-container' }, { bootedAt: 1 }]) {
    writeFileSync(record, JSON.stringify({ ...here, ...change }));
    openEngine(c.home, databaseKey).close();
  }
  writeFileSync(record, JSON.stringify({ name: 'another', bootedAt: 1 }));
  expect(() => openEngine(c.home, databaseKey)).toThrow(expect.objectContaining({ code: 'open-elsewhere' }));
  open.close();
  expect(await c.audits()).toBe(0);
});
