// Look-ups begin while the last rows are still being saved.
import { expect, test } from 'vitest';
import { openDatabase } from '../store/database.ts';
import { DATABASE_KEY } from '../testing/database.ts';
import { harness } from '../testing/harness.ts';
import { logins, strong, vault } from '../testing/inputs.ts';

const ROWS = 450;
const content = vault(logins(ROWS));
const sandbox = { data: { passwords: [0, ROWS - 1].map(strong) } };
const COMPLETE = { exposed: 2, 'not-found': ROWS - 2, 'not-checked': 0 };

test('the first request does not wait for the last row, and no answer is lost', async () => {
  await using h = await harness({ sandbox });
  using db = openDatabase(h.folder, DATABASE_KEY);
  const saved: unknown[] = [];
  const onRequest = () => void saved.push(db.prepare('SELECT count(*) FROM entries').pluck().get());
  const audit = await h.audit('vault', content, { onRequest });
  expect(saved[0]).toBeLessThan(ROWS);
  expect(audit).toMatchObject({ status: 'complete', totals: { items: { password: COMPLETE } } });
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

test('an audit whose saving fails clears nothing, and is finished from its file', async () => {
  await using h = await harness({ sandbox });
  using db = openDatabase(h.folder, DATABASE_KEY);
  db.exec(
    `CREATE TRIGGER full BEFORE INSERT ON entries WHEN new.row = ${ROWS} BEGIN SELECT raise(FAIL, 'full'); END`,
  );
  await expect(h.audit('vault', content)).rejects.toThrow();
  const { id, ...stopped } = h.engine.queries.audit({ id: 'latest' });
  expect(stopped).toMatchObject({ status: 'incomplete', finishWith: 'file' });
  expect(stopped.totals.items.password['not-found']).toBe(0);

  db.exec('DROP TRIGGER full');
  const resumed = await h.engine.resume(id, { files: [{ path: h.file('again', content) }] }, h.access);
  expect(resumed).toMatchObject({ status: 'complete', totals: { items: { password: COMPLETE } } });
});
