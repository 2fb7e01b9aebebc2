import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { addLogin, writeKdbx } from '../../src/core/import/vault/testing/kdbx.ts';
import { openTestDatabase } from '../../src/core/testing/database.ts';
import { logins, strong, vault, verdicts } from '../../src/core/testing/inputs.ts';
import { unwrapped, workbench, type Result } from './support/workbench.ts';

const SECRET = strong('misplaced');

function expectRefusal({ status, stdout, stderr }: Result, message: string) {
  expect(unwrapped(stderr)).toContain(message);
  expect(status).toBe(2);
  expect(JSON.parse(stdout).error).toMatchObject({
    code: expect.any(String),
    remedy: expect.stringMatching(/\w/),
  });
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(stdout + stderr).not.toContain(SECRET);
}

test.for([
  [[], 'Name one of the commands.'],
  [['valut'], 'Did you mean vault?'],
  [[SECRET], 'There is no such command.'],
  [['cards'], "Missing required argument 'file'."],
  [['vault'], 'Name a file, or give --from bitwarden'],
  [['vault', 'a.csv', '--from', 'bitwarden'], 'but not both'],
  [['emails', 'a.csv', SECRET], 'too many arguments'],
  [['vault', 'a.kdbx', SECRET], 'File 1 of 2: The file does not exist.'],
  [['vault', 'a.kdbx', `--password=${SECRET}`], 'Secrets are never given as arguments'],
  [['vault', 'a.kdbx', `-p${SECRET}`], 'Secrets are never given as arguments'],
  [['login', '--api-secret', SECRET], 'Secrets are never given as arguments'],
  [['vault', 'a.json', '--concurrency', SECRET], '--concurrency takes a whole number from 1 to 128.'],
  [['vault', 'a.json', '--skip', 'passwords'], '--skip takes any of: emails, cards'],
  [['report', 'latest', '--format', 'docx'], '--format takes one of: pdf'],
  [['report', 'latest', '--format', 'actions', '--pseudonyms'], 'takes only --out and --force'],
  [['decide', 'latest', 'accepted', '--row', '1'], 'needs --owner, --reason and --until'],
  [['decide', 'latest', 'fixed', '--until', '2030-02-30'], '--until takes a date'],
  [['sandbox', '--fault', 'reset=0.7,500=0.7'], 'add up to more than 1'],
  [['verify', 'pack.zip', '--pin', ''], 'it is empty'],
] as [string[], string][])('refuses the command line %j', async ([args, message]) => {
  const w = await workbench();
  expectRefusal(await w.json(args), message);
});

test.for([
  ['empty', 'vault', ''],
  ['binary', 'vault', Buffer.from(Array.from({ length: 4096 }, (_, index) => (index * 131) % 256))],
  ['torn', 'vault', vault([{ title: 'A', password: SECRET }]).slice(0, -30)],
  ['unknown', 'vault', JSON.stringify({ value: SECRET })],
  ['all tokens', 'cards', `id,card_number\n1,tok_${SECRET}\n`],
  ['no addresses', 'emails', `${SECRET}\n`],
] as const)('refuses a file that is %s, and saves and sends nothing', async ([, command, content]) => {
  const w = await workbench();
  expectRefusal(await w.json([command, w.file('input', content)]), 'Error: ');
  expect(w.sandbox.requests).toEqual([]);
  expect((await w.json(['list'])).value.audits).toEqual([]);
});

test('refuses a missing file, a false date and variables that cannot be used', async () => {
  const w = await workbench();
  const path = w.file('staff.txt', 'ada@firm.example\n');
  const missing = await w.run(['vault', 'nowhere.json']);
  expect(missing).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('does not exist') });
  expectRefusal(await w.json(['emails', path, '--since', '2025-02-30']), 'not a real date');
  const withEnv = (env: Record<string, string>) => w.json(['emails', path], { env });
  expectRefusal(await withEnv({ EXPOSURE_AUDIT_DATA_KEY: SECRET }), 'not 64 hex digits');
  expectRefusal(await withEnv({ EXPOSURE_AUDIT_BASE_URL: SECRET }), 'not a web address');
  expectRefusal(await withEnv({ EXPOSURE_AUDIT_HOME: join(path, 'below') }), 'could not be made');
});

test('unclear columns are shown by shape, and flags settle them', async () => {
  const w = await workbench({ data: { passwords: [SECRET] } });
  const path = w.file('table.csv', `Payroll,${SECRET},${strong(1)}\nWiki,${strong(2)},${strong(3)}\n`);
  const unclear = await w.json(['vault', path]);
  expectRefusal(unclear, '--password-column');
  expect(unclear.value.error.columns.columns).toHaveLength(3);
  const { value } = await w.json([
    'vault',
    path,
    '--password-column',
    '2',
    '--title-column',
    '1',
    '--no-header',
  ]);
  expect(verdicts(value)).toEqual({ Payroll: 'exposed', Wiki: 'not-found' });
});

test('an encrypted export takes its password from standard input, and never waits for one unasked', async () => {
  const w = await workbench({ data: { passwords: [strong(1)] } });
  const password = ` ${SECRET} é `;
  const keyFile = Buffer.alloc(32, 9);
  const path = w.file(
    'v.kdbx',
    await writeKdbx({ password, keyFile }, (kdbx) => addLogin(kdbx, 'A', strong(1))),
  );
  const args = ['vault', path, '--key-file', w.file('v.key', keyFile), '--password-stdin'];

  expectRefusal(await w.json(['vault', path]), '--password-stdin');
  const wrong = await w.json(args, { input: SECRET });
  expectRefusal(wrong, 'Error: ');
  expect(wrong.value.error.code).toBe('wrong-password');
  for (const input of [password, `\ufeff${password}\r\n`])
    expect(verdicts((await w.json(args, { input })).value)).toEqual({ A: 'exposed' });

  const leftOpen = w.start(args);
  leftOpen.child.stdin.write(`${password}\n`);
  expect((await leftOpen.done).status).toBe(1);
});

test.for([
  [
    'database-newer',
    (path: string, key: string) =>
      void openTestDatabase(dirname(path), key).exec('PRAGMA user_version = 9999').close(),
  ],
  ['database-damaged', (path: string) => writeFileSync(path, readFileSync(path).fill(0x5a, 0, 2048))],
] as const)('leaves the database untouched on %s', async ([code, spoil]) => {
  const w = await workbench();
  const path = w.file('v.json', vault(logins(1)));
  await w.run(['vault', path]);
  const database = join(w.home, 'audits.db');
  spoil(database, w.env.EXPOSURE_AUDIT_DATA_KEY!);
  const before = readFileSync(database);
  for (const args of [['list'], ['vault', path]])
    expect(await w.json(args)).toMatchObject({ status: 2, value: { error: { code } } });
  expect(readFileSync(database).equals(before)).toBe(true);
});
