import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DATA_KEY } from '../../src/core/testing/database.ts';
import { logins, strong, vault } from '../../src/core/testing/inputs.ts';
import { searchWhile } from '../../src/core/testing/search.ts';
import { lockKeyring, throwawayKeyring } from './support/servers.ts';
import { LAUNCHER, NO_DATA_KEY, onLinux, ROOT, unwrapped, workbench } from './support/workbench.ts';

const SERVICE = { data: { passwords: [strong(0)] } };
const refused = (code: string) => ({ status: 2, value: { error: { code } } });

describe.runIf(onLinux)('with a real keyring', () => {
  test('locked, emptied and recovered, and a scheduled job shares the folder', async () => {
    const w = await workbench(SERVICE);
    const env = { ...NO_DATA_KEY, ...(await throwawayKeyring()) };
    await w.run(['workspace', 'create', 'Acme']);
    w.env.EXPOSURE_AUDIT_WORKSPACE = 'Acme';
    await w.run(['vault', w.file('v.json', vault(logins(2))), '--keep'], { env });
    const { dataKey, databaseKey } = (await w.json(['key', 'show'], { env })).value;
    expect(`${dataKey} ${databaseKey}`).toMatch(/^[\da-f]{64} [\da-f]{64}$/);
    const job = await w.json(['recheck', '--all'], { env: { EXPOSURE_AUDIT_DATA_KEY: dataKey } });
    expect(job).toMatchObject({ status: 0, stderr: '', value: { series: [{ status: 'complete' }] } });

    lockKeyring(env);
    for (const args of [['list'], ['key', 'set-aside'], ['list', '--workspace', 'default']])
      expect(await w.json(args, { env })).toMatchObject(refused('keychain-locked'));
    expect([existsSync(join(w.home, 'audits.db')), readdirSync(w.temporary)]).toEqual([false, []]);

    const emptied = { ...NO_DATA_KEY, ...(await throwawayKeyring()) };
    const shut = await w.json(['list'], { env: emptied });
    expect(shut).toMatchObject(refused('key-needed'));
    expect(unwrapped(shut.stderr)).toMatch(/key restore.*restore a backup.*key set-aside/i);
    const restore = (key: string) =>
      w.json(['key', 'restore', '--password-stdin'], { env: emptied, input: `${key}\n` });
    expect(await restore('0'.repeat(64))).toMatchObject(refused('wrong-recovery-key'));
    expect(await restore(dataKey)).toMatchObject({ status: 0, stdout: expect.not.stringContaining(dataKey) });
    expect(await w.json(['recheck', 'latest'], { env: emptied })).toMatchObject({
      status: 1,
      value: { status: 'complete' },
    });
  });

  test('history lasts with none, under a key file that goes when one appears', async () => {
    const w = await workbench(SERVICE);
    const env = NO_DATA_KEY;
    await w.run(['vault', w.file('v.json', vault(logins(2)))], { env });
    const { keyFile, audits } = (await w.json(['status'], { env })).value;
    expect([keyFile.startsWith(join(w.temporary, '.config')), audits]).toEqual([true, 1]);
    expect(unwrapped((await w.run(['status'], { env })).stdout)).toMatch(/Keep that file.*protects less/);
    const databaseKey = readFileSync(keyFile, 'utf8').trim();
    expect((await w.json(['key', 'show'], { env })).value).toMatchObject({ dataKey: null, databaseKey });
    const saved = await w.json(['backup', '--out', 'b.age', '--password-stdin'], {
      env,
      input: 'plover cinder maple\n',
    });
    expect(saved.value.audits).toBe(1);

    const moved = await w.json(['status'], { env: { ...env, ...(await throwawayKeyring()) } });
    expect(moved.value).toMatchObject({ dataKey: 'keychain', keyFile: null, audits: 1 });
    expect(existsSync(keyFile)).toBe(false);
  });
});

test.runIf(onLinux)(
  'a full disk at the first start changes nothing, and no name is left once there is room',
  async () => {
    const w = await workbench();
    w.env.EXPOSURE_AUDIT_DATA_KEY = DATA_KEY;
    const released = join(ROOT, 'test', 'released', 'format-1', 'audits.db');
    mkdirSync(w.home);
    copyFileSync(released, join(w.home, 'audits.db'));
    const args = ['-c', 'ulimit -f 200; exec "$@"', 'sh', process.execPath, LAUNCHER, 'list', '--json'];
    const { error } = JSON.parse(spawnSync('sh', args, { env: w.env, encoding: 'utf8' }).stdout);
    expect(error.message).toContain('needs room for a copy');
    expect(readFileSync(join(w.home, 'audits.db')).equals(readFileSync(released))).toBe(true);
    expect(readdirSync(w.home).filter((name) => name.startsWith('audits'))).toEqual(['audits.db']);

    const lists = await Promise.all([1, 2].map(() => w.start(['list', '--json']).done));
    expect(lists.map(({ stdout }) => JSON.parse(stdout).audits.length)).toEqual([8, 8]);
    expect(searchWhile(w.home, ['Payroll', 'ann@north.example']).end().found).toEqual([]);
  },
);

test('no title or username is in any file while an audit runs', async () => {
  const w = await workbench({ ...SERVICE, latencyMs: 20 });
  const entries = logins(200).map((login) => ({ ...login, username: 'ottoline@thistledown.example' }));
  const search = searchWhile(w.home, ['Site 1', 'ottoline']);
  const { status } = await w.run(['vault', w.file('v.json', vault(entries)), '--keep']);
  expect([status, search.end()]).toEqual([
    1,
    { found: [], files: expect.arrayContaining(['audits.db-wal']) },
  ]);
});

test.runIf(onLinux)(
  'the overview asks once for the recovery key to be kept, and does not show it',
  async () => {
    const w = await workbench(SERVICE);
    await w.run(['vault', w.file('v.json', vault(logins(2)))]);
    const overview = async () => (await w.onTerminal(['overview']).done).stdout;
    const first = await overview();
    expect(first).toContain('key show');
    expect(first).not.toContain(w.env.EXPOSURE_AUDIT_DATA_KEY);
    expect(await overview()).not.toContain('key show');
  },
);
