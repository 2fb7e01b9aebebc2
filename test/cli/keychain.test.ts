import { describe, expect, test } from 'vitest';
import { logins, vault } from '../../src/core/testing/inputs.ts';
import { throwawayKeyring } from './support/servers.ts';
import { NO_ACCOUNT, NO_DATA_KEY, onLinux, until, workbench } from './support/workbench.ts';

describe.runIf(onLinux)('with a real keyring', () => {
  test('login, status and logout, which keeps the data key', async () => {
    const w = await workbench();
    const env = { ...NO_ACCOUNT, ...NO_DATA_KEY, ...(await throwawayKeyring()) };
    const { baseUrl, apiKey, apiSecret } = w.sandbox.account;
    const login = (input: string) => w.json(['login', '--base-url', `${baseUrl}/v1`], { env, input });
    const status = async (...args: string[]) => (await w.json(['status', ...args], { env })).value;

    expect((await login('')).value.error.code).toBe('credentials-needed');
    expect((await login(`${apiKey}\nwrong\n`)).status).toBe(2);
    const before = await status();
    expect(before).toMatchObject({ credentials: null, dataKey: 'keychain', keychain: 'available' });

    expect((await login(`${apiKey}\n${apiSecret}\n`)).status).toBe(0);
    expect(await status('--test')).toMatchObject({
      baseUrl,
      credentials: 'keychain',
      connection: { baseUrl },
    });
    expect((await w.run(['vault', w.file('v.json', vault(logins(2))), '--offline'], { env })).status).toBe(3);
    expect((await w.run(['resume', 'latest'], { env })).status).toBe(0);
    const overridden = await w.json(['status'], { env: { ...env, EXPOSURE_AUDIT_API_SECRET: 'other' } });
    expect(overridden.value.credentials).toBe('environment');

    expect(await w.json(['logout'], { env })).toMatchObject({ status: 0, value: { removed: true } });
    expect(await status()).toMatchObject({ credentials: null, signerFingerprint: before.signerFingerprint });
    expect(JSON.stringify(w.results)).not.toContain(apiSecret);
  });

  test("login offers Enzoic's address, with its caveat", async () => {
    const w = await workbench();
    const env = { ...NO_ACCOUNT, ...(await throwawayKeyring()) };
    // Untested, since no test may contact the real service.
    const { value, stderr } = await w.json(['login', '--enzoic', '--no-test'], {
      env,
      input: 'key\nsecret\n',
    });
    expect(value).toMatchObject({ baseUrl: 'https://api.enzoic.com', connection: null });
    expect(stderr).toMatch(/not\s+affiliated/);
  });

  test('login asks on a terminal, and echoes neither key nor secret', async () => {
    const w = await workbench();
    const env = { ...NO_ACCOUNT, ...(await throwawayKeyring()) };
    const { baseUrl, apiKey, apiSecret } = w.sandbox.account;
    const terminal = w.onTerminal(['login'], env);
    for (const [question, answer] of Object.entries({
      address: baseUrl,
      'API key': apiKey,
      'API secret': apiSecret,
    })) {
      await until(() => terminal.seen().includes(question));
      terminal.child.stdin.write(`${answer}\r`);
    }
    const { status, stdout } = await terminal.done;
    expect(status).toBe(0);
    expect(stdout).not.toMatch(new RegExp(`${apiKey}|${apiSecret}`));
    expect((await w.json(['status'], { env })).value.credentials).toBe('keychain');
  });
});

test.runIf(onLinux)(
  'with no keychain, login says so before it reads anything, and status still works',
  async () => {
    const w = await workbench();
    const env = { ...NO_ACCOUNT, ...NO_DATA_KEY };
    expect(await w.json(['login'], { env })).toMatchObject({
      status: 2,
      value: { error: { code: 'keychain-missing' } },
    });
    expect(await w.json(['status'], { env })).toMatchObject({
      status: 0,
      value: { keychain: 'missing', dataKey: 'memory', signerFingerprint: null },
    });
  },
);
