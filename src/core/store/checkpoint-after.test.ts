import { once } from 'node:events';
import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DATABASE_KEY } from '../testing/database.ts';
import { harness } from '../testing/harness.ts';
import { checkpointAfter } from './checkpoint-after.ts';
import { openDatabase } from './database.ts';

test('a large log ends empty, with what was written while a thread copied it', async () => {
  await using h = await harness();
  using db = openDatabase(h.folder, DATABASE_KEY);
  db.exec(`CREATE TABLE bulk (value); INSERT INTO bulk VALUES (zeroblob(${65 * 2 ** 20}))`);
  const started = once(process, 'worker');
  await checkpointAfter({ db, folder: h.folder }, () => {
    db.exec(`INSERT INTO bulk VALUES ('late')`);
  });
  expect((await started)[0].threadId).toBe(-1);
  expect(statSync(`${db.name}-wal`).size).toBe(0);
  expect(db.prepare('SELECT length(value) FROM bulk').pluck().all()).toEqual([65 * 2 ** 20, 4]);
});
