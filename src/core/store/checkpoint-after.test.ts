import { once } from 'node:events';
import { renameSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DATABASE_KEY } from '../testing/database.ts';
import { harness } from '../testing/harness.ts';
import { checkpointAfter } from './checkpoint-after.ts';
import { DATABASE_FILE, openDatabase } from './database.ts';

test('a large log ends empty, with what was written while a thread copied it', async () => {
  await using h = await harness();
  // The log lies beside the file that a link leads to.
  const [link, path] = [join(h.folder, DATABASE_FILE), join(h.folder, 'elsewhere.db')];
  h.engine.close();
  renameSync(link, path);
  symlinkSync(path, link);
  using db = openDatabase(h.folder, DATABASE_KEY);
  db.exec(`CREATE TABLE bulk (value); INSERT INTO bulk VALUES (zeroblob(${65 * 2 ** 20}))`);
  const started = once(process, 'worker');
  await checkpointAfter({ db, folder: h.folder }, () => {
    db.exec(`INSERT INTO bulk VALUES ('late')`);
  });
  expect((await started)[0].threadId).toBe(-1);
  expect(statSync(`${path}-wal`).size).toBe(0);
  expect(db.prepare('SELECT length(value) FROM bulk').pluck().all()).toEqual([65 * 2 ** 20, 4]);
});
