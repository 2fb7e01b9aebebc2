import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { logins, strong, vault } from '../../src/core/testing/inputs.ts';
import { throwawayKeyring } from './support/servers.ts';
import {
  NO_DATA_KEY,
  onLinux,
  until,
  unwrapped,
  workbench,
  type Env,
  type Running,
} from './support/workbench.ts';

const PASSPHRASE = 'plover cinder maple orbit';
const input = `${PASSPHRASE}\n`;
const SERVICE = { data: { passwords: [0, 1].map(strong) } };

/** Types each answer on the terminal once its question shows. */
async function answer(terminal: Running, answers: Record<string, string>) {
  for (const [question, text] of Object.entries(answers)) {
    await until(() => terminal.seen().includes(question));
    terminal.child.stdin.write(`${text}\r`);
  }
  return terminal.done;
}

/** The data keys in a keyring, by the names of their entries. */
function keysIn(env: Env): Record<string, string> {
  const script = `require('keytar').findCredentials(process.env.EXPOSURE_AUDIT_KEYCHAIN_SERVICE)
    .then((all) => console.log(JSON.stringify(Object.fromEntries(all.map((one) => [one.account, one.password])))))`;
  return JSON.parse(spawnSync(process.execPath, ['-e', script], { env, encoding: 'utf8' }).stdout);
}

test('an unknown workspace is refused by every command, and nothing is made', async () => {
  const w = await workbench();
  const refused = { status: 2, value: { error: { code: 'workspace-not-found' } } };
  expect(await w.json(['--workspace', 'Acme', 'list'])).toMatchObject(refused);
  expect(await w.json(['logout', '--workspace', ''])).toMatchObject(refused);
  expect(await w.json(['demo'], { env: { EXPOSURE_AUDIT_WORKSPACE: 'Acme' } })).toMatchObject(refused);
  expect(existsSync(w.home)).toBe(false);
});

test('the option comes ahead of the variable, and suggested commands stay in the workspace', async () => {
  const w = await workbench(SERVICE);
  const env = { EXPOSURE_AUDIT_WORKSPACE: 'acme ltd' };
  expect((await w.run(['workspace', 'create', 'Acme Ltd'], { env })).status).toBe(0);
  const audit = await w.run(['vault', w.file('v.json', vault(logins(2))), '--workspace', 'Acme Ltd']);
  expect(audit).toMatchObject({ status: 1, stderr: expect.stringContaining('Workspace: Acme Ltd') });
  expect(audit.stdout).toContain('exposure-audit --workspace "Acme Ltd" report');

  const inAcme = (await w.json(['status'], { env })).value;
  const inDefault = (await w.json(['status', '--workspace', 'default'], { env })).value;
  expect(inAcme).toMatchObject({ workspace: 'Acme Ltd', audits: 1 });
  expect(inDefault).toMatchObject({ workspace: 'Default', audits: 0, dataFolder: w.home });
  expect(inAcme.signerFingerprint).not.toBe(inDefault.signerFingerprint);

  await w.run(['workspace', 'rename', 'Acme Ltd', 'Acme']);
  expect((await w.json(['workspace', 'list'])).value.workspaces).toMatchObject([
    { name: 'Default', isDefault: true },
    { name: 'Acme', isDefault: false },
  ]);
  const over = await w.json([
    'report',
    'latest',
    '--workspace',
    'Acme',
    '--format',
    'csv',
    '--force',
    '--out',
    join(inAcme.dataFolder, 'workspace.json'),
  ]);
  expect(over.value.error.code).toBe('own-file');
});

describe.runIf(onLinux)('with a real keyring', () => {
  test('deleting needs the name typed and no audit running, and removes the files and the key', async () => {
    const w = await workbench();
    const env = { ...NO_DATA_KEY, ...(await throwawayKeyring()) };
    const refusal = async (...args: string[]) =>
      (await w.json(['workspace', 'delete', ...args], { env })).value.error.code;
    await w.run(['workspace', 'create', 'Acme']);
    await w.run(['status'], { env });

    w.sandbox.setLatency(60_000);
    const running = w.start(['vault', w.file('v.json', vault(logins(2))), '--workspace', 'Acme'], { env });
    await until(() => w.sandbox.requests.length > 0);
    expect(await refusal('Acme', '--confirm', 'Acme')).toBe('workspace-in-use');
    running.child.kill('SIGINT');
    await running.done;

    expect(await refusal('Acme')).toBe('workspace-unconfirmed');
    expect(await refusal('Acme', '--confirm', 'acme')).toBe('workspace-unconfirmed');
    expect(await refusal('Default', '--confirm', 'Default')).toBe('default-workspace');
    expect(Object.keys(keysIn({ ...w.env, ...env }))).toHaveLength(2);

    const typed = await answer(w.onTerminal(['workspace', 'delete', 'Acme'], env), {
      'Type its name': 'Acme',
    });
    expect(typed.status).toBe(0);
    expect(Object.keys(keysIn({ ...w.env, ...env }))).toEqual(['data-key']);
    expect(readdirSync(join(w.home, 'workspaces'))).toEqual([]);
  });

  test("a restore puts the backup's key in the keychain, and leaves the default entry as it was", async () => {
    const [old, fresh] = [await workbench(SERVICE), await workbench(SERVICE)];
    const file = join(old.cwd, 'backup.age');
    await old.run(['vault', old.file('v.json', vault(logins(2))), '--keep']);
    const { signerFingerprint } = (await old.json(['status'])).value;
    expect((await old.json(['backup', '--out', file])).value.error.code).toBe('password-needed');
    const keyless = await old.json(['backup', '--out', file, '--password-stdin'], {
      input,
      env: NO_DATA_KEY,
    });
    expect(keyless.value.error.code).toBe('key-needed');
    expect(await old.json(['backup', '--out', file, '--password-stdin'], { input })).toMatchObject({
      status: 0,
      value: { audits: 1 },
    });

    const restore = (env: Env) => fresh.json(['restore', file, '--password-stdin'], { input, env });
    expect((await restore(NO_DATA_KEY)).value.error.code).toBe('keychain-missing');
    const env = { ...NO_DATA_KEY, ...(await throwawayKeyring()) };
    expect((await fresh.json(['status'], { env })).value.audits).toBe(0);
    const before = keysIn({ ...fresh.env, ...env });
    expect(await restore(env)).toMatchObject({ status: 0, value: { audits: 1 } });

    expect((await fresh.json(['status'], { env })).value).toMatchObject({
      dataKey: 'keychain',
      signerFingerprint,
    });
    expect((await fresh.run(['recheck', 'latest'], { env })).status).toBe(1);
    expect(keysIn({ ...fresh.env, ...env })).toMatchObject(before);
    const key = old.env.EXPOSURE_AUDIT_DATA_KEY!;
    for (const entry of readdirSync(fresh.home, { recursive: true, withFileTypes: true }).filter((one) =>
      one.isFile(),
    )) {
      const bytes = readFileSync(join(entry.parentPath, entry.name));
      expect([bytes.includes(key), bytes.includes(Buffer.from(key, 'hex'))]).toEqual([false, false]);
    }
  });
});

test.runIf(onLinux)("Debian's age opens a backup, and what it encrypts again is restored", async () => {
  const w = await workbench(SERVICE);
  const inAcme = { EXPOSURE_AUDIT_WORKSPACE: 'Acme' };
  await w.run(['workspace', 'create', 'Acme']);
  await w.run(['vault', w.file('v.json', vault(logins(2)))], { env: inAcme });
  const backUp = (again: string) =>
    answer(w.onTerminal(['backup', '--out', 'ours.age'], inAcme), {
      'Passphrase for': PASSPHRASE,
      'The same again': again,
    });
  expect(unwrapped((await backUp('another')).stdout)).toContain('The two passphrases differ');
  expect(readdirSync(w.cwd)).toEqual([]);
  expect(await backUp(PASSPHRASE)).toMatchObject({
    status: 0,
    stdout: expect.not.stringContaining(PASSPHRASE),
  });

  // age reads a passphrase from a terminal only.
  const age = (args: string, answers: Record<string, string>) =>
    answer(w.startProgram('script', ['-qefc', `age ${args}`, '/dev/null']), answers);
  expect((await age('-d -o plain ours.age', { 'Enter passphrase': PASSPHRASE })).status).toBe(0);
  const [header, database] = readFileSync(join(w.cwd, 'plain'), 'latin1').split('\n', 2);
  expect(JSON.parse(header!)).toMatchObject({ type: 'exposure-audit-backup', format: 1 });
  expect(database).toMatch(/^SQLite format 3/);
  await age('-p -o theirs.age plain', { 'Enter passphrase': PASSPHRASE, 'Confirm passphrase': PASSPHRASE });

  await w.run(['workspace', 'create', 'Copy']);
  const restored = await w.json(['restore', 'theirs.age', '--workspace', 'Copy', '--password-stdin'], {
    input,
  });
  expect(restored).toMatchObject({
    status: 0,
    value: { workspace: 'Copy', audits: 1, notes: [expect.stringContaining('“Acme” has the same data key')] },
  });
  const signerOf = async (name: string) =>
    (await w.json(['status', '--workspace', name])).value.signerFingerprint;
  expect(await signerOf('Copy')).toBe(await signerOf('Acme'));
});

test('a restore that is killed half-way changes nothing, and can be run again', async () => {
  const [old, fresh] = [await workbench(SERVICE), await workbench(SERVICE)];
  const env = { EXPOSURE_AUDIT_DATA_KEY: old.env.EXPOSURE_AUDIT_DATA_KEY };
  const file = join(old.cwd, 'backup.age');
  await old.run(['vault', old.file('v.json', vault(logins(2)))]);
  await old.run(['backup', '--out', file, '--password-stdin'], { input });

  const killed = fresh.start(['restore', file, '--password-stdin'], { env, input });
  await until(() => existsSync(join(fresh.home, 'staging')));
  killed.child.kill('SIGKILL');
  await killed.done;
  expect((await fresh.json(['status'], { env })).value.audits).toBe(0);
  await until(async () => (await fresh.run(['list'], { env })) && !existsSync(join(fresh.home, 'staging')));
  expect((await fresh.json(['restore', file, '--password-stdin'], { env, input })).value.audits).toBe(1);
});
