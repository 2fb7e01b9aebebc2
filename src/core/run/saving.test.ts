// Look-ups begin while a vault's rows are still being saved.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Progress } from '../../shared/audits.ts';
import { writeReport } from '../report/index.ts';
import { openDatabase } from '../store/database.ts';
import { DATABASE_KEY } from '../testing/database.ts';
import { harness } from '../testing/harness.ts';
import { card, logins, strong, vault } from '../testing/inputs.ts';

const ROWS = 520;
const content = vault(logins(ROWS));
const sandbox = { data: { passwords: [0, ROWS - 1].map(strong) } };
const COMPLETE = { exposed: 2, 'not-found': ROWS - 2, 'not-checked': 0 };

test('the first request does not wait for the rows, which are saved early in the look-ups', async () => {
  await using h = await harness({ sandbox });
  using db = openDatabase(h.folder, DATABASE_KEY);
  const saved: unknown[] = [];
  const onRequest = () => void saved.push(db.prepare('SELECT count(*) FROM entries').pluck().get());
  const audit = await h.audit('vault', content, { onRequest });
  expect(saved[0]).toBe(0);
  expect(saved[ROWS / 2]).toBe(ROWS);
  expect(audit).toMatchObject({ status: 'complete', totals: { items: { password: COMPLETE } } });
});

test('after a cancel, the rows are still saved', async () => {
  await using h = await harness({ sandbox });
  const cancel = new AbortController();
  const onProgress = ({ phase }: Progress) => (phase === 'looking-up' ? cancel.abort() : undefined);
  const options = { pwned: true, signal: cancel.signal, onProgress };
  const audit = await h.audit('vault', content, options, { ...h.access, account: null });
  expect(audit).toMatchObject({ stopReason: 'cancelled', finishWith: 'sealed', totals: { pending: ROWS } });
  expect(audit.totals.unscored).toBe(0);
});

test('what has been sent is counted before the rows are saved', async () => {
  await using h = await harness({ sandbox });
  using db = openDatabase(h.folder, DATABASE_KEY);
  db.exec(`CREATE TABLE early (sent);
    CREATE TRIGGER counted AFTER UPDATE ON audits WHEN NOT EXISTS (SELECT 1 FROM items)
    BEGIN INSERT INTO early VALUES (new.facts ->> '$.sent.probes'); END`);
  await h.audit('vault', content);
  expect(db.prepare('SELECT max(sent) FROM early').pluck().get()).toBeGreaterThan(0);
});

test('no entry is left without its card, which would read as skipped', async () => {
  await using h = await harness({ sandbox });
  using db = openDatabase(h.folder, DATABASE_KEY);
  db.exec(
    `CREATE TRIGGER full BEFORE INSERT ON items WHEN new.kind = 'card' BEGIN SELECT raise(FAIL, 'full'); END`,
  );
  const file = vault(logins(2), [{ id: 'c', type: 3, name: 'Company card', card: { number: card(1) } }]);
  await expect(h.audit('vault', file)).rejects.toMatchObject({ code: 'SQLITE_CONSTRAINT_TRIGGER' });
  expect(db.prepare('SELECT row FROM entries').all()).toEqual([]);
});

test('a list that is saved, counted and re-checked in parts loses no row between them', async () => {
  const list = Array.from({ length: 4100 }, (_, index) => `user${index}@firm.example`);
  await using h = await harness({
    sandbox: { data: { addresses: [0, 1999, 2000, 4099].map((at) => list[at]!) } },
  });
  const audit = await h.audit('emails', [...list, list[0]].join('\n'), { keep: true });
  for (const { id, totals } of [audit, await h.engine.recheck(audit.id, h.access)]) {
    expect(totals.items.email).toMatchObject({ exposed: 4, 'not-found': 4096, 'not-checked': 0 });
    expect(h.engine.queries.domainCoverage({ id }).domains).toMatchObject([{ addresses: 4100, exposed: 4 }]);
  }
});

test('a vault that is judged during its look-ups is stored as one that was judged before them', async () => {
  const entries = logins(ROWS).map((login, index) => ({
    ...login,
    username: `person${index % 7}@firm.example`,
    ...(index % 100 === 1 && { password: 'Summer-2024', title: `Was ${strong(index + 1)}` }),
    ...(index === ROWS - 2 && { password: 'person3' }),
  }));
  const file = vault(entries, [{ id: 'c', type: 3, name: 'Company card', card: { number: card(1) } }]);
  const stored = [];
  for (const offline of [false, true]) {
    await using h = await harness({ sandbox: { data: { ...sandbox.data, cards: [card(1)] } } });
    const { id } = await h.audit('vault', file, { offline });
    if (offline) await h.engine.resume(id, { files: [{ path: h.file('again', file) }] }, h.access);
    using db = openDatabase(h.folder, DATABASE_KEY);
    stored.push(
      ['items', 'entries', 'address_links'].map((table) => db.prepare(`SELECT * FROM ${table}`).all()),
    );
  }
  expect(stored[0]).toEqual(stored[1]);
  const text = JSON.stringify(stored[0]![0]!.map(({ label }) => label));
  expect(text).toContain('person2@firm.example');
  expect(text).toContain('Company card');
  expect(text).not.toMatch(/person3@|Was /);
});

test('a fault just after the rows are saved ends the look-ups that wait for them', async () => {
  await using h = await harness({ sandbox });
  using db = openDatabase(h.folder, DATABASE_KEY);
  db.exec(`CREATE TRIGGER full BEFORE UPDATE ON audits WHEN new.facts ->> 'imported'
    BEGIN SELECT raise(FAIL, 'full'); END`);
  await expect(h.audit('vault', content)).rejects.toThrow();
  expect(h.engine.queries.audit({ id: 'latest' })).toMatchObject({
    status: 'incomplete',
    finishWith: 'file',
  });
});

test('a fault in scoring costs no answer', async () => {
  await using h = await harness({ sandbox });
  using db = openDatabase(h.folder, DATABASE_KEY);
  db.exec(`CREATE TRIGGER full BEFORE UPDATE OF strength ON items BEGIN SELECT raise(FAIL, 'full'); END`);
  await expect(h.audit('vault', content)).rejects.toThrow();
  expect(h.engine.queries.audit({ id: 'latest' })).toMatchObject({
    needsAction: true,
    totals: { unscored: ROWS, items: { password: COMPLETE } },
  });
});

test.for(['items', 'entries'])(
  'an audit that fails while saving its %s clears nothing, and is finished from its file',
  async (table) => {
    await using h = await harness({ sandbox });
    using db = openDatabase(h.folder, DATABASE_KEY);
    db.exec(
      `CREATE TRIGGER full BEFORE INSERT ON ${table} WHEN new.row = ${ROWS} BEGIN SELECT raise(FAIL, 'full'); END`,
    );
    await expect(h.audit('vault', content)).rejects.toMatchObject({ code: 'SQLITE_CONSTRAINT_TRIGGER' });
    // An entry without its items would read as having nothing to check.
    expect(db.prepare('SELECT row FROM entries UNION SELECT row FROM items').all()).toEqual([]);
    expect(h.sandbox.requests.length).toBeLessThan(ROWS / 2);
    const { id, ...stopped } = h.engine.queries.audit({ id: 'latest' });
    expect(stopped).toMatchObject({ status: 'incomplete', finishWith: 'file' });
    expect(stopped.totals.items.password['not-found']).toBe(0);
    expect(stopped.sent.passwordPrefixes + stopped.sent.probes).toBeGreaterThanOrEqual(
      h.sandbox.requests.length,
    );
    expect(h.engine.results.rows(id).filter(({ verdict }) => verdict !== 'not-checked')).toEqual([]);
    const path = h.file('report.json', '');
    await writeReport(h.engine, { id }, 'json', { path, overwrite: true }, h.access.dataKey);
    const { status, items } = JSON.parse(readFileSync(path, 'utf8'));
    expect(status).toBe('incomplete');
    expect(items.map(({ verdict }) => verdict)).toEqual(
      Array(stopped.totals.items.password['not-checked']).fill('not-checked'),
    );

    db.exec('DROP TRIGGER full');
    const resumed = await h.engine.resume(id, { files: [{ path: h.file('again', content) }] }, h.access);
    expect(resumed).toMatchObject({ status: 'complete', totals: { items: { password: COMPLETE } } });
  },
);
