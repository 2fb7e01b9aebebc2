// format-1 holds a data folder and a pack written by commit 544dca5 on invented data, under the data key below, and in
// shown.json what its `show --json` printed for each audit. None of it may be written again by a later release.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '../../src/core/store/cipher.ts';
import { DATABASE_KEY } from '../../src/core/testing/database.ts';
import { card, strong } from '../../src/core/testing/inputs.ts';
import { unwrapped, workbench } from '../cli/support/workbench.ts';

const fixture = (...path: string[]) => join(import.meta.dirname, 'format-1', ...path);
const { signer, audits: shown } = JSON.parse(readFileSync(fixture('shown.json'), 'utf8'));

async function released() {
  const data = {
    passwords: [1, 2, 11].map(strong),
    addresses: ['ann@north.example'],
    cards: [card(1), card(2)],
  };
  const w = await workbench({ data });
  w.env.EXPOSURE_AUDIT_DATA_KEY = '5a'.repeat(32);
  mkdirSync(w.home);
  copyFileSync(fixture('audits.db'), join(w.home, 'audits.db'));
  return w;
}

const verdicts = ({ items }) => Object.fromEntries(items.map(({ label, verdict }) => [label, verdict]));

test('every audit reads as it did, and the copy made for the upgrade is gone', async () => {
  const w = await released();
  for (const [name, { notices, source, ...before }] of Object.entries<typeof shown>(shown)) {
    const { value } = await w.json(['show', before.id]);
    // It shared only the stem of its file's name with the others.
    expect(value).toMatchObject({ ...before, series: name === 'south' ? 'bitwarden export (2)' : source });
    expect(value.notices.filter(({ code }) => code !== 'marks-to-review')).toEqual(notices);
  }
  expect((await w.json(['settings'])).value.organisation).toBe('North Trading (invented)');
  expect(readdirSync(w.home).filter((name) => name.includes('upgrade'))).toEqual([]);
});

test('a mark that reached two vaults is kept in both, for review, and they then part ways', async () => {
  const w = await released();
  const marks = async (id: string) => (await w.json(['mark', id])).value;
  const finance = { name: 'Finance', marks: { owner: 'Accounts', inScope: false } };
  for (const { id } of [shown.north2, shown.south])
    expect((await marks(id)).toReview).toMatchObject([finance]);
  expect(unwrapped((await w.run(['show', shown.south.id])).stdout)).toContain(
    'applied 1 mark of this series to other series',
  );

  await w.run(['mark', shown.south.id, '--folder', 'Finance', '--clear']);
  expect((await marks(shown.south.id)).toReview).toEqual([]);
  await w.run(['mark', shown.north2.id, '--confirm']);
  expect(await marks(shown.north2.id)).toMatchObject({
    toReview: [],
    folders: expect.arrayContaining([
      expect.objectContaining({ folder: 'Finance', marks: { ...finance.marks, critical: null } }),
    ]),
  });
  expect((await w.json(['show', shown.north2.id, '--row', '3'])).value.entry.critical).toBe(true);
});

test('incomplete audits finish, from their seals or their file, and decisions still hold', async () => {
  const w = await released();
  expect(verdicts((await w.json(['resume', shown.vaultIncomplete.id])).value)).toEqual({
    'Mail server': 'exposed',
    'Backup server': 'not-found',
  });
  expect(verdicts((await w.json(['resume', shown.staffIncomplete.id])).value)).toEqual({
    'ann@north.example': 'exposed',
    'bob@north.example': 'not-found',
  });
  const { value } = await w.json([
    'resume',
    shown.cardsIncomplete.id,
    fixture('inputs', 'cards-february.csv'),
  ]);
  expect(value.status).toBe('complete');
  expect(verdicts(value)).toEqual({ cus_a: 'not-found', cus_b: 'exposed', cus_c: 'not-found' });
  expect(value.items[1].decision).toMatchObject({ kind: 'false-match', lapsed: null });
});

test('a kept audit is re-checked, old audits compare, and a new export joins them', async () => {
  const w = await released();
  const rechecked = (await w.json(['recheck', shown.north2.id])).value;
  expect(verdicts(rechecked)).toEqual(verdicts(shown.north2));
  expect((await w.json(['compare', shown.north1.id, shown.north2.id])).value.counts).toMatchObject({
    fixed: 1,
    new: 0,
    gone: 0,
  });

  const again = (await w.json(['vault', fixture('inputs', 'bitwarden_export_20260405.json')])).value;
  expect(again.series).toBe('bitwarden export');
  expect(again.items.find(({ label }) => label === 'Payroll').decision).toMatchObject({
    kind: 'accepted',
    lapsed: null,
  });
  expect((await w.json(['compare', shown.north2.id, again.id])).value.counts).toMatchObject({
    new: 0,
    gone: 0,
  });
  expect((await w.json(['trend', again.id])).value.trend).toHaveLength(5);
});

test('the old pack verifies, and a new one has the same signer', async () => {
  const w = await released();
  expect((await w.json(['verify', fixture('pack.zip'), '--pin', signer])).value.valid).toBe(true);
  await w.run(['report', shown.north1.id, '--format', 'pack', '--out', 'new.zip']);
  expect((await w.json(['verify', 'new.zip', '--pin', signer])).value.valid).toBe(true);
});

test('a kill half-way through the upgrade leaves the old format and its copy, and the next start finishes', async () => {
  const w = await released();
  await w.run(['key', 'show']);
  const store = (file: string) =>
    JSON.stringify(join(import.meta.dirname, '..', '..', 'src', 'core', 'store', file));
  const script = w.file(
    'upgrade.mjs',
    `import { openDatabase } from ${store('database.ts')};
    import { MIGRATIONS } from ${store('migrations/index.ts')};
    openDatabase(process.env.EXPOSURE_AUDIT_HOME, '${DATABASE_KEY}', [...MIGRATIONS, () => process.kill(process.pid, 'SIGKILL')]);`,
  );
  expect(spawnSync(process.execPath, [script], { env: w.env }).signal).toBe('SIGKILL');
  for (const name of ['audits.db', 'audits.db.before-upgrade']) {
    const db = connect(join(w.home, name), DATABASE_KEY);
    expect(
      db.prepare('SELECT user_version, (SELECT count(*) FROM audits) FROM pragma_user_version').raw().get(),
    ).toEqual([1, 8]);
    db.close();
  }

  const lists = await Promise.all([1, 2].map(() => w.start(['list', '--json']).done));
  expect(lists.map(({ stdout }) => JSON.parse(stdout).audits.length)).toEqual([8, 8]);
  expect(readdirSync(w.home).filter((name) => name.includes('upgrade'))).toEqual([]);
});
