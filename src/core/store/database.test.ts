import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openDraft } from '../run/draft.ts';
import { openEngine } from '../engine.ts';
import { toProblem } from '../problems.ts';
import { SOURCES } from '../sources/index.ts';
import { DATABASE_KEY } from '../testing/database.ts';
import { harness } from '../testing/harness.ts';
import { logins, vault } from '../testing/inputs.ts';
import { openDatabase } from './database.ts';
import { INITIAL_SCHEMA } from './migrations/001-initial.ts';
import { MIGRATIONS } from './migrations/index.ts';

const LATER = [...MIGRATIONS, (db) => db.exec('ALTER TABLE audits ADD COLUMN later TEXT')];

function codeOf(work: () => unknown): string | undefined {
  try {
    work();
  } catch (error) {
    return toProblem(error).code;
  }
}

test('a released migration never changes', () => {
  expect(hash('sha256', INITIAL_SCHEMA).slice(0, 12)).toBe('7875068b478c');
});

test('a later migration keeps the audits, and this release then refuses the file untouched', async () => {
  await using h = await harness();
  await h.audit('vault', vault(logins(3)));
  h.engine.close();
  const db = openDatabase(h.folder, DATABASE_KEY, LATER);
  expect(db.prepare('SELECT count(*) AS audits, later FROM audits').get()).toEqual({
    audits: 1,
    later: null,
  });
  db.close();

  const before = readFileSync(join(h.folder, 'audits.db'));
  expect(codeOf(() => openEngine(h.folder, DATABASE_KEY))).toBe('database-newer');
  expect(readFileSync(join(h.folder, 'audits.db')).equals(before)).toBe(true);
});

test('a migration that fails half-way changes nothing', async () => {
  await using h = await harness();
  const { id } = await h.audit('vault', vault(logins(3)));
  expect(() =>
    openDatabase(h.folder, DATABASE_KEY, [...MIGRATIONS, (db) => db.exec('DELETE FROM audits; NOT SQL')]),
  ).toThrow(/syntax/);
  expect(h.engine.queries.audit({ id }).status).toBe('complete');
});

test('a damaged database is named, and left as it is', async () => {
  await using h = await harness();
  h.engine.close();
  const path = join(h.folder, 'audits.db');
  const damaged = readFileSync(path).fill(7, 0, 200);
  writeFileSync(path, damaged);
  expect(codeOf(() => openEngine(h.folder, DATABASE_KEY))).toBe('database-damaged');
  expect(readFileSync(path).equals(damaged)).toBe(true);
});

test('a full disk is named, spares the history, and the audit can be finished afterwards', async () => {
  await using h = await harness();
  const earlier = await h.audit('vault', vault(logins(3)));
  const files = [{ path: h.file('large.json', vault(logins(400))) }];
  const db = openDatabase(h.folder, DATABASE_KEY);
  // Pages that the migrations freed would be room enough.
  db.exec('VACUUM');
  db.pragma(`max_page_count = ${Number(db.pragma('page_count', { simple: true })) + 5}`);
  const draft = await openDraft(
    { db, folder: h.folder, sources: SOURCES, now: () => new Date() },
    { kind: 'vault', files },
    h.access,
  );
  expect(await draft.run({}).catch(toProblem)).toMatchObject({ code: 'disk-full' });
  db.close();

  expect([...h.engine.results.items(earlier.id, 'row')]).toEqual(earlier.items);
  expect(h.engine.queries.audit({ id: 'latest' })).toMatchObject({ status: 'incomplete', needsAction: true });
  expect(await h.engine.resume('latest', { files }, h.access)).toMatchObject({
    status: 'complete',
    totals: { items: { password: { 'not-found': 400 } } },
  });
});
