import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/app.ts';
import { privateKeyring } from './support/keyring.ts';
import { screenOf } from './support/screens.ts';
import { browserExport, strongPassword } from './support/vaults.ts';

const VAULT = browserExport([strongPassword(1), strongPassword(2)]);

test.describe('keychain', () => {
  test.skip(process.platform !== 'linux', "Only Linux lets a test have a keychain apart from the user's.");

  test('with none, the app works on what it holds in memory, and says so', async ({ app, service }) => {
    const { account } = await service({ data: { passwords: [strongPassword(1)] } });
    const env = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${app.path('no-bus')}` };
    await app.launch({ env, account });
    expect(await app.call('appState', {})).toMatchObject({
      access: { keychain: 'missing', credentials: 'memory', dataKey: 'memory' },
      signerFingerprint: null,
    });
    const vault = app.file('vault.csv', VAULT);
    const checked = await app.audit('vault', [vault]);
    expect(checked.totals.items.password).toMatchObject({ exposed: 1, 'not-found': 1 });
    expect(await app.audit('vault', [vault], { offline: true })).toMatchObject({
      finishWith: 'file',
      exportAdvice: 'keep-for-now',
    });

    await app.restart({ env });
    expect((await app.call('appState', {})).access.credentials).toBeNull();
    expect((await app.call('audit', { id: checked.id })).totals).toEqual(checked.totals);
    const { text, tab, goTo, inspect } = screenOf(app);
    await goTo('Settings');
    await tab('Workspace');
    await text((await app.call('appState', {})).access.keyFile!).scrollIntoViewIfNeeded();
    await inspect('key-file');

    await app.restart();
    expect((await app.call('appState', {})).access).toMatchObject({ dataKey: 'keychain', keyFile: null });
    expect((await app.call('audit', { id: checked.id })).totals).toEqual(checked.totals);
  });

  test('a locked one is reported, and nothing in it is replaced', async ({ app, service }) => {
    const { account } = await service();
    const { id, before } = await test.step('locked', async () => {
      await using keyring = await privateKeyring(app);
      await app.launch({ env: keyring.env, account });
      const before = await app.call('appState', {});
      const { id } = await app.audit('vault', [app.file('vault.csv', VAULT)], { offline: true });
      keyring.lock();
      await app.restart({ env: keyring.env });
      const { button, text, inspect } = screenOf(app);
      await expect(text('Unlock your keychain')).toBeVisible();
      await inspect('keychain-locked');
      await button('Try again').click();
      await expect(text('The workspace still does not open.')).toBeVisible();
      expect(await app.attempt('signOut', {})).toMatchObject({ problem: { code: 'keychain-locked' } });
      expect(await app.attempt('setAside', {})).toMatchObject({ problem: { code: 'keychain-locked' } });
      await app.quit();
      return { id, before };
    });

    await using keyring = await privateKeyring(app);
    await app.launch({ env: keyring.env });
    expect(await app.call('appState', {})).toEqual(before);
    expect((await app.ended(await app.call('resumeAudit', { id }))).audit?.status).toBe('complete');
    await app.quit();
  });

  test('an unanswered unlock prompt does not keep the app from quitting', async ({ app }) => {
    await using keyring = await privateKeyring(app, { prompts: true });
    await app.launch({ env: keyring.env });
    await app.call('appState', {});
    await app.quit();
    keyring.lock();
    await app.launch({ env: keyring.env });
    await expect(app.page.getByText(/^Opening the workspace/)).toBeVisible();
    const main = app.electron.process();
    await app.quit();
    expect(main.exitCode).toBe(0);
  });
});

test('credentials from the environment are used, and kept from the processes that the app starts', async ({
  app,
  service,
}) => {
  const { account } = await service();
  await app.launch({
    env: {
      EXPOSURE_AUDIT_BASE_URL: account.baseUrl,
      EXPOSURE_AUDIT_API_KEY: account.apiKey,
      EXPOSURE_AUDIT_API_SECRET: account.apiSecret,
      EXPOSURE_AUDIT_DATA_KEY: 'ab'.repeat(32),
    },
  });
  expect((await app.call('appState', {})).access).toMatchObject({
    credentials: 'environment',
    dataKey: 'environment',
    keychain: 'unused',
  });
  expect(await app.call('testConnection', {})).toMatchObject({ demo: false });
  const inherited = await app.electron.evaluate(() => Object.keys(process.env));
  expect(inherited.filter((name) => /^EXPOSURE_AUDIT_(API|DATA)_/.test(name))).toEqual([]);
});

test('a damaged database is explained on screen, and left as it is', async ({ app }) => {
  await app.launch({ welcomed: true });
  await app.quit();
  const path = join(app.dataFolder, 'audits.db');
  const damaged = readFileSync(path).fill('x', 0, 200);
  writeFileSync(path, damaged);
  const page = await app.launch();
  await expect(page.getByText('The database is damaged.').first()).toBeVisible();
  await app.quit();
  expect(readFileSync(path).equals(damaged)).toBe(true);
});
