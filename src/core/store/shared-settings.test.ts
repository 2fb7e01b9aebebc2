import { hash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Engine } from '../engine-api.ts';
import { openEngine } from '../engine.ts';
import { keyStores } from '../testing/database.ts';
import { harness, type Harness } from '../testing/harness.ts';
import { logins, strong, vault } from '../testing/inputs.ts';
import { createWorkspace } from '../workspaces/manage.ts';
import { setAside } from '../workspaces/recovery.ts';
import { unlockWorkspace } from '../workspaces/unlock.ts';
import { connect } from './cipher.ts';
import { MIGRATIONS } from './migrations/index.ts';

/** A data folder of format 10, whose default database names a corpus that holds the first login's password. */
async function released(h: Harness) {
  const home = join(h.folder, 'home');
  mkdirSync(home);
  const corpusPath = h.file('corpus.txt', `${hash('sha1', strong(0)).toUpperCase()}:3\r\n`);
  using db = connect(join(home, 'audits.db'), null);
  for (const migration of MIGRATIONS.slice(0, 10)) migration(db);
  db.pragma('user_version = 10');
  for (const [name, value] of Object.entries({ corpusPath, concurrency: 3, organisation: 'Us' }))
    db.prepare('INSERT INTO settings VALUES (?, ?)').run(name, JSON.stringify(value));
  const open = async (folder: string) =>
    openEngine(folder, (await unlockWorkspace(keyStores(home), folder)).databaseKey);
  return { home, corpusPath, open, acme: (await createWorkspace(home, 'Acme')).folder };
}

async function audit(h: Harness, engine: Engine, options = {}) {
  const files = [{ path: h.file('vault.json', vault(logins(2))) }];
  return (await engine.open({ kind: 'vault', files }, h.access)).run({ keep: true, ...options });
}

const FOUND = { totals: { items: { password: { exposed: 1 } } } };
const REFUSED = { code: 'settings-unreadable' };

test.each(['home', 'acme'] as const)(
  'released settings carry over when %s is opened first',
  async (first) => {
    await using h = await harness();
    const r = await released(h);
    (await r.open(r[first])).close();
    (await r.open(r.home)).close();
    using acme = await r.open(r.acme);
    expect(acme.queries.settings({})).toMatchObject({
      corpusPath: r.corpusPath,
      concurrency: 3,
      organisation: '',
    });
  },
);

test("a damaged default database costs another workspace's re-check neither the corpus nor its match", async () => {
  await using h = await harness();
  const r = await released(h);
  using acme = await r.open(r.acme);
  const { id } = await audit(h, acme);
  writeFileSync(join(r.home, 'audits.db'), 'not a database');
  expect(await acme.recheck(id, h.access)).toMatchObject(FOUND);
});

test('settings that were lost with a released database stop an audit, until that is put back', async () => {
  await using h = await harness();
  const r = await released(h);
  const path = join(r.home, 'audits.db');
  const whole = readFileSync(path);
  writeFileSync(path, Buffer.from(whole).fill(7, 0, 200));
  {
    using acme = await r.open(r.acme);
    await expect(audit(h, acme)).rejects.toMatchObject(REFUSED);
    expect(await audit(h, acme, { corpusPath: r.corpusPath })).toMatchObject(FOUND);
  }
  writeFileSync(path, whole);
  using acme = await r.open(r.acme);
  expect(await audit(h, acme)).toMatchObject(FOUND);
});

test('setting that database aside does not pass for having no corpus', async () => {
  await using h = await harness();
  const r = await released(h);
  writeFileSync(join(r.home, 'audits.db'), 'not a database');
  await setAside(keyStores(r.home), r.home);
  using fresh = await r.open(r.home);
  await expect(audit(h, fresh)).rejects.toMatchObject(REFUSED);
});

test.each(['', '{"corpusPath": "/cor', '{"corpusPath": 7}', 'null'])(
  'the file %j stops audits and re-checks of passwords, until the corpus is chosen again',
  async (text) => {
    await using h = await harness();
    await h.audit('vault', vault(logins(2)), { keep: true });
    writeFileSync(join(h.folder, 'settings.json'), text);
    h.engine.queries.saveSettings({ theme: 'dark' });
    await expect(h.audit('vault', vault(logins(2)))).rejects.toMatchObject(REFUSED);
    expect(await h.engine.recheckAll(h.access)).toMatchObject([
      { status: 'incomplete', cause: expect.stringContaining('which corpus') },
    ]);
    h.engine.queries.saveSettings({ corpusPath: null });
    expect((await h.audit('vault', vault(logins(2)))).status).toBe('complete');
  },
);
