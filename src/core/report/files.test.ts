import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { REPORT_FORMATS } from '../../shared/reports.ts';
import { reportFileName, writeActionList, writeActivityLog, writeReport } from './index.ts';
import { CARD_FILE, CARDS, reportBench } from './testing/fixtures.ts';
import { csvRows } from './testing/readers.ts';
import { writeWhole } from './write-whole.ts';
import { zipOf } from './zip.ts';

const bench = reportBench();
const fresh = () => ({ path: join(bench.folder(), 'file'), overwrite: false });
const beside = ({ path }: { path: string }) => readdirSync(join(path, '..'));

test.each(REPORT_FORMATS)(
  'a %s replaces a file only when told to, and only its owner can read it',
  async (format) => {
    const id = await bench.audit('cards');
    const target = fresh();
    const write = (overwrite: boolean) =>
      writeReport(bench.h.engine, { id }, format, { ...target, overwrite }, bench.h.access.dataKey);
    writeFileSync(target.path, 'earlier', { mode: 0o644 });

    await expect(write(false)).rejects.toMatchObject({ code: 'file-exists' });
    expect(readFileSync(target.path, 'utf8')).toBe('earlier');
    await write(true);
    expect(statSync(target.path).size).toBeGreaterThan(500);
    // Windows has no file modes: a file takes its folder's permissions.
    if (process.platform !== 'win32') expect(statSync(target.path).mode & 0o777).toBe(0o600);
    expect(beside(target)).toEqual(['file']);
  },
);

describe('a file is written whole', () => {
  function* failing() {
    yield 'half';
    throw Object.assign(new Error('full'), { code: 'ENOSPC' });
  }

  test.each([
    ['text', failing],
    ['a zip', () => zipOf((add) => add('member', failing()))],
  ])('or not at all, when making %s fails', async (_, produce) => {
    const target = { ...fresh(), overwrite: true };
    writeFileSync(target.path, 'earlier');
    await expect(writeWhole(bench.h.engine, target, produce)).rejects.toMatchObject({ code: 'disk-full' });
    expect(readFileSync(target.path, 'utf8')).toBe('earlier');
    expect(beside(target)).toEqual(['file']);
  });

  test('and does not replace one that appears meanwhile', async () => {
    const target = fresh();
    const writing = writeWhole(bench.h.engine, target, function* () {
      yield 'ours';
      expect(existsSync(target.path)).toBe(false);
      writeFileSync(target.path, 'theirs');
    });
    await expect(writing).rejects.toMatchObject({ code: 'file-exists' });
    expect(readFileSync(target.path, 'utf8')).toBe('theirs');
  });

  test.each([
    ['', 'not-a-file'],
    ['missing/file', 'folder-missing'],
    ['x'.repeat(300), 'name-too-long'],
  ])('or refused with the cause: %#', async (name, code) => {
    await expect(
      writeWhole(bench.h.engine, { path: join(bench.folder(), name), overwrite: true }, () => ['text']),
    ).rejects.toMatchObject({ code });
  });
});

describe('the action list', () => {
  async function actionList(content: string, choices = {}) {
    const target = fresh();
    const { rows } = await writeActionList(
      bench.h.engine,
      await bench.audit('cards', content, choices),
      target,
    );
    return { rows, lines: csvRows(target.path), text: readFileSync(target.path, 'utf8') };
  }
  const clean = `customer_id,card_number\nA,${CARDS.clean}`;

  test("has the file's own task, the exposed cards and then the possible ones, by the merchant's IDs", async () => {
    const { rows, lines, text } = await actionList(
      CARD_FILE.replace('\n', '\nCUS-Elmhurst,45395787****1486,09/2099,\n'),
    );
    expect(rows).toBe(2);
    expect(lines).toMatchObject([
      { merchant_id: '', verdict: '', priority: 'Fix now', why: expect.stringContaining('security codes') },
      {
        merchant_id: 'CUS-Ashgrove',
        verdict: 'exposed',
        last_four: '1486',
        exposure_titles: 'fennwick.example',
        exposure_dates: '14 May 2024',
        cards_not_checked: '1',
      },
      {
        merchant_id: 'CUS-Elmhurst',
        verdict: 'possible',
        chance_of_coincidence: expect.stringContaining('%'),
      },
    ]);
    expect(text).not.toContain(CARDS.exposed.slice(0, 8));
  });

  test('is empty only when every card was answered', async () => {
    expect((await actionList(clean)).lines).toEqual([]);
    expect((await actionList(clean, { offline: true })).lines).toMatchObject([
      { merchant_id: '', audit_status: 'INCOMPLETE', action: expect.stringContaining('not an all-clear') },
    ]);
  });

  test('is refused for an audit without cards', async () => {
    await expect(writeActionList(bench.h.engine, await bench.audit('emails'), fresh())).rejects.toMatchObject(
      { code: 'no-cards' },
    );
  });
});

test('the activity log has the import, the look-up and the export of an audit', async () => {
  const id = await bench.audit('vault');
  await bench.write('csv', { id, pseudonyms: true });
  const target = fresh();
  await writeActivityLog(bench.h.engine, target);
  const rows = csvRows(target.path).filter(({ audit }) => audit === id);
  expect(rows.map(({ what }) => what)).toEqual(['import', 'look-up', 'export']);
  expect(rows[2]).toMatchObject({
    detail: 'Report (csv, with pseudonyms).',
    time_utc: expect.stringMatching(/Z$/),
  });
});

test("a suggested name holds the audit's state and none of its names", async () => {
  const audit = bench.h.engine.queries.audit({
    id: await bench.audit('cards', undefined, { offline: true }),
  });
  expect(reportFileName(audit, 'pack')).toBe(
    `exposure-audit-cards-${audit.startedAt.slice(0, 10)}-${audit.id}-incomplete-pack.zip`,
  );
});
