// format-10 holds a data folder with two workspaces, a backup and both kinds of pack, written by commit 203e396 on
// invented data under the data key below, and in shown.json what its `show --json` printed for each audit. None of it
// may be written again by a later release.
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DATABASE_KEY } from '../../src/core/testing/database.ts';
import { card, strong } from '../../src/core/testing/inputs.ts';
import { workbench } from '../cli/support/workbench.ts';

const fixture = (...path: string[]) => join(import.meta.dirname, 'format-10', ...path);
const { signer, audits: shown, south } = JSON.parse(readFileSync(fixture('shown.json'), 'utf8'));

const TASKS = {
  Bank: ['fixed', 'opened done fixed'],
  Payroll: ['decided', 'opened decided decided'],
  Wiki: ['unchanged', 'opened done unchanged'],
  Router: ['open', 'opened decided withdrawn'],
  Forum: ['decided', 'opened decided'],
  Mail: ['open', 'opened'],
  // The re-check that came last had no cards.
  'Company Visa': ['open', 'opened'],
  // The file that came last had one other address.
  'ann@north.example': ['open', 'opened'],
  'bob@north.example': ['done', 'opened done'],
  cus_a: ['open', 'opened'],
  cus_b: ['decided', 'opened decided'],
  cus_d: ['decided', 'decided'],
};

async function empty() {
  const w = await workbench({ data: { passwords: [1, 2, 3, 4].map(strong), cards: [1, 2, 3].map(card) } });
  w.env.EXPOSURE_AUDIT_DATA_KEY = '5a'.repeat(32);
  return w;
}

async function released() {
  const w = await empty();
  cpSync(fixture('data'), w.home, { recursive: true });
  return w;
}

async function tasksOf(w) {
  const { tasks } = (await w.json(['tasks', '--status', 'all'])).value;
  return Object.fromEntries(
    tasks.map(({ label, status, history }) => [label, [status, history.map(({ event }) => event).join(' ')]]),
  );
}

/** What an audit recorded, without what is now worked out from its series' tasks. */
function evidenceOf({
  source: _source,
  fixList: _list,

  notices: _notices,
  items,
  ...audit
}) {
  return { ...audit, items: items.map(({ priority: _priority, ...item }) => item) };
}

test('every audit, decision and mark is kept in both workspaces, and no name is left in plain', async () => {
  const w = await released();
  for (const before of Object.values<typeof shown>(shown))
    expect((await w.json(['show', before.id])).value).toMatchObject(evidenceOf(before));
  expect((await w.json(['show', south.id, '--workspace', 'South'])).value).toMatchObject(evidenceOf(south));
  expect((await w.json(['show', shown.april.id])).value.files[0].formatId).toBe('bitwarden-json');
  expect(await tasksOf(w)).toEqual(TASKS);
  expect((await w.json(['mark', shown.april.id])).value.folders).toContainEqual(
    expect.objectContaining({
      folder: 'Finance',
      marks: { owner: 'Accounts', critical: true, inScope: null },
    }),
  );
  expect((await w.json(['settings'])).value.organisation).toBe('North Trading (invented)');

  const files = readdirSync(w.home, { recursive: true, withFileTypes: true }).filter((file) => file.isFile());
  expect(files.filter(({ name }) => name === 'audits.db')).toHaveLength(2);
  for (const { parentPath, name } of files)
    expect(readFileSync(join(parentPath, name), 'latin1'), name).not.toMatch(
      /Payroll|north\.example|SQLite format/,
    );
});

test('the seals still open, and a new export goes on from the migrated tasks', async () => {
  const w = await released();
  const { value } = await w.json(['recheck', shown.recheck.id]);
  expect(value.items.find(({ label }) => label === 'Wiki').verdict).toBe('exposed');

  const vault = JSON.parse(readFileSync(fixture('inputs', 'office-april.json'), 'utf8'));
  vault.items.find(({ name }) => name === 'Wiki').login.password = strong(90);
  expect((await w.json(['vault', w.file('office.json', JSON.stringify(vault))])).value.series).toBe('Office');
  expect(await tasksOf(w)).toMatchObject({
    Wiki: ['fixed', 'opened done unchanged fixed'],
    Router: TASKS.Router,
    Payroll: TASKS.Payroll,
  });
});

test("a re-check's report leads with the card that it could not look up, and an earlier audit found", async () => {
  const w = await released();
  const path = w.file('report.html', '');
  await w.run(['report', shown.recheck.id, '--out', path, '--force']);
  expect(readFileSync(path, 'utf8')).toContain(
    '1 entry that an earlier audit found exposed is not yet fixed.',
  );
});

test('the backup restores to the same tasks, and both packs verify', async () => {
  const w = await empty();
  const input = 'a passphrase for invented data\n';
  expect((await w.run(['restore', fixture('backup.age'), '--password-stdin'], { input })).status).toBe(0);
  expect(await tasksOf(w)).toEqual(TASKS);
  for (const pack of ['pack.zip', 'period.zip'])
    expect((await w.json(['verify', fixture(pack), '--pin', signer])).value.valid).toBe(true);
});

test('a kill while tasks are being built from history loses nothing', async () => {
  const w = await released();
  await w.run(['key', 'show']);
  const core = (file: string) => JSON.stringify(join(import.meta.dirname, '..', '..', 'src', 'core', file));
  const script = w.file(
    'upgrade.mjs',
    `import { openDatabase } from ${core('store/database.ts')};
    import { updateTasks } from ${core('tasks/replay.ts')};
    const db = openDatabase(process.env.EXPOSURE_AUDIT_HOME, '${DATABASE_KEY}');
    let saved = 0;
    db.function('die', () => (++saved === 5 ? process.kill(process.pid, 'SIGKILL') : 0));
    db.exec('CREATE TEMP TRIGGER dying AFTER INSERT ON tasks BEGIN SELECT die(); END');
    updateTasks(db);`,
  );
  expect(spawnSync(process.execPath, [script], { env: w.env }).signal).toBe('SIGKILL');
  expect(await tasksOf(w)).toEqual(TASKS);
});
