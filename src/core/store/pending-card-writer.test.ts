import { expect, test } from 'vitest';
import { deriveKeys } from '../secrets/keys.ts';
import { DATABASE_KEY } from '../testing/database.ts';
import { harness } from '../testing/harness.ts';
import { card } from '../testing/inputs.ts';
import { openDatabase } from './database.ts';

/** Enough for another thread to save most of them. */
const ROWS = 35_000;
const numbers = Array.from({ length: ROWS }, (_, row) => (row % 1000 === 999 ? '' : card(row % (ROWS - 2))));
const csv = `id,card_number\n${numbers.map((number, row) => `Ré "${row}",${number}\n`).join('')}`;

test('a large file is saved whole and in order, with its fingerprints, matches and duplicates', async () => {
  await using h = await harness({ sandbox: { data: { cards: [card(12_345)], otherCardsPerPrefix: 0 } } });
  const { items, status } = await h.audit('cards', csv);
  expect(status).toBe('complete');
  expect(items.map(({ label }) => label)).toEqual(numbers.map((_, row) => `Ré "${row}"`));
  expect(items.filter(({ verdict }) => verdict === 'exposed').map(({ row }) => row)).toEqual([12_346]);
  expect(items.filter(({ findings }) => findings.includes('duplicate')).map(({ row }) => row)).toEqual([
    1,
    ROWS - 1,
  ]);

  const db = openDatabase(h.folder, DATABASE_KEY);
  const stored = db.prepare('SELECT lower(hex(fingerprint)) FROM items ORDER BY id').pluck().all();
  db.close();
  const { fingerprint } = deriveKeys(h.access.dataKey);
  expect(stored).toEqual(numbers.map((number) => number && fingerprint('card', number).toString('hex')));
});

test('a write that fails in the thread stops the audit with its cause, and it can be finished', async () => {
  await using h = await harness();
  const db = openDatabase(h.folder, DATABASE_KEY);
  db.exec(
    `CREATE TRIGGER refuse BEFORE INSERT ON items WHEN new.row = 5 BEGIN SELECT raise(ABORT, 'no'); END`,
  );
  await expect(h.audit('cards', csv)).rejects.toMatchObject({ code: 'SQLITE_CONSTRAINT_TRIGGER' });
  expect(h.engine.queries.audit({ id: 'latest' }).status).toBe('incomplete');
  db.exec('DROP TRIGGER refuse').close();

  const files = [{ path: h.file('cards', csv) }];
  expect(await h.engine.resume('latest', { files }, h.access)).toMatchObject({
    status: 'complete',
    totals: { entries: ROWS },
  });
});
