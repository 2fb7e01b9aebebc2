import { linkSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { REPORT_FORMATS } from '../../shared/reports.ts';
import { openEngine } from '../engine.ts';
import { openDatabase } from '../store/database.ts';
import { DATABASE_KEY } from '../testing/database.ts';
import { card } from '../testing/inputs.ts';
import { writeActionList, writeActivityLog, writeReport } from './index.ts';
import { CARDS, reportBench } from './testing/fixtures.ts';
import { csvRows } from './testing/readers.ts';

const bench = reportBench();
const fresh = () => ({ path: join(bench.folder(), 'file'), overwrite: false });
/** More than one page of rows, with the exposed card last. */
const ROWS = 2500;
const MANY = [
  'id,card_number',
  ...Array.from({ length: ROWS - 1 }, (_, index) => `c${index},${card(index, '45320199')}`),
  `last,${CARDS.exposed}`,
].join('\n');

function deleteElsewhere(id: string) {
  const other = openEngine(bench.h.folder, DATABASE_KEY);
  other.queries.deleteAudit({ id });
  other.close();
}

describe('an output is read from one snapshot', () => {
  test('so a report and an action list are whole though the audit is deleted meanwhile', async () => {
    const { engine, access } = bench.h;
    const id = await bench.audit('cards', MANY);
    const [csv, json, actions] = [fresh(), fresh(), fresh()];
    const writing = Promise.all([
      writeReport(engine, { id }, 'csv', csv, access.dataKey),
      writeReport(engine, { id }, 'json', json, access.dataKey),
      writeActionList(engine, id, actions),
    ]);
    deleteElsewhere(id);
    await writing;
    expect(csvRows(csv.path)).toHaveLength(ROWS);
    expect(JSON.parse(readFileSync(json.path, 'utf8')).items).toHaveLength(ROWS);
    expect(csvRows(actions.path)).toMatchObject([{ merchant_id: 'last' }]);
  });

  test('so its rows match its totals though the audit is finished meanwhile', async () => {
    const { engine, access, file } = bench.h;
    const id = await bench.audit('cards', MANY, { offline: true });
    let snapshot = engine.snapshot();
    const before = snapshot;
    await engine.resume(id, { files: [{ path: file('again.csv', MANY) }] }, access, {
      onProgress({ phase }) {
        if (phase === 'finishing') snapshot = engine.snapshot();
      },
    });
    for (const [view, exposed] of [[before, 0] as const, [snapshot, 1] as const]) {
      const items = [...view.results.items(id)];
      expect(items.filter(({ verdict }) => verdict === 'exposed')).toHaveLength(exposed);
      expect(view.queries.audit({ id })).toMatchObject({
        status: 'incomplete',
        totals: { items: { card: { exposed, 'not-checked': ROWS - exposed } } },
      });
    }
    snapshot[Symbol.dispose]();
    before[Symbol.dispose]();
  });

  test('and is not finished when rows are missing', async () => {
    const { engine, access, folder } = bench.h;
    const id = await bench.audit('cards');
    const db = openDatabase(folder, DATABASE_KEY);
    db.exec(`DELETE FROM items WHERE label = 'CUS-Ashgrove'`);
    db.close();
    const notWhole = { code: 'audit-not-whole' };
    const target = fresh();
    for (const format of REPORT_FORMATS)
      await expect(writeReport(engine, { id }, format, target, access.dataKey)).rejects.toMatchObject(
        notWhole,
      );
    await expect(writeActionList(engine, id, target)).rejects.toMatchObject(notWhole);
    expect(() => readFileSync(target.path)).toThrow('ENOENT');
  });
});

test('our own files are never replaced, by any name', async () => {
  const { engine, access, folder } = bench.h;
  const id = await bench.audit('cards');
  const elsewhere = bench.folder();
  // Windows lets only administrators and developers make symbolic links.
  const hasSymlinks = process.platform !== 'win32';
  if (hasSymlinks) {
    symlinkSync(folder, join(elsewhere, 'folder'));
    symlinkSync(join(folder, 'audits.db'), join(elsewhere, 'soft.csv'));
  }
  linkSync(join(folder, 'audits.db'), join(elsewhere, 'hard.csv'));
  linkSync(join(folder, 'locks', `${id}.lock`), join(elsewhere, 'lock.csv'));
  const another = bench.folder();
  openDatabase(another, DATABASE_KEY).close();
  const own = [
    'audits.db',
    'audits.db-wal',
    'audits.db-shm',
    'audits.db-journal',
    `locks/${id}.lock`,
    'locks/new.lock',
  ];
  const paths = [
    ...own.map((name) => join(folder, name)),
    ...(hasSymlinks ? ['soft.csv', ...own.map((name) => join('folder', name))] : []).map((name) =>
      join(elsewhere, name),
    ),
    ...['hard.csv', 'lock.csv'].map((name) => join(elsewhere, name)),
    join(another, 'audits.db'),
  ];
  for (const path of paths) {
    const target = { path, overwrite: true };
    for (const write of [
      () => writeReport(engine, { id }, 'csv', target, access.dataKey),
      () => writeActionList(engine, id, target),
      () => writeActivityLog(engine, target),
    ])
      await expect(write(), path).rejects.toMatchObject({ code: 'own-file' });
  }

  const beside = { path: join(folder, 'report.csv'), overwrite: true };
  writeFileSync(beside.path, 'earlier');
  await writeReport(engine, { id }, 'csv', beside, access.dataKey);
  expect(csvRows(beside.path)).toHaveLength(4);
});
