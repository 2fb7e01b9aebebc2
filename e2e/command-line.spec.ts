import { openEngine } from '../src/core/engine.ts';
import { databaseKeyOf } from '../src/core/secrets/keys.ts';
import { expect, test } from './support/app.ts';
import { browserExport } from './support/vaults.ts';

test('the window follows what the command line does, with no click and no restart', async ({ app }) => {
  const page = await app.launch({ welcomed: true });
  const main = page.getByRole('main');
  await app.menu('activity');
  await expect(main.getByText('Nothing has happened yet')).toBeVisible();

  const path = app.file('a.csv', browserExport(['letmein']));
  await app.commandLine('vault', path, '--offline', '--name', 'From the terminal');
  await expect(main.getByText('From the terminal').first()).toBeVisible();
  await expect(main).not.toContainText('Deleted');

  await app.menu('settings');
  await app.page.getByRole('tab', { name: 'Audits' }).click();
  await page.getByLabel('Prepared by').fill('Half typed');
  await app.commandLine('settings', '--organisation', 'Larkfield');
  await expect(page.getByLabel('Organisation')).toHaveValue('Larkfield');
  await expect(page.getByLabel('Prepared by')).toHaveValue('Half typed');

  // No command sets the theme, so the test stands in for one.
  const engine = openEngine(app.dataFolder, databaseKeyOf(await app.dataKey()));
  engine.queries.saveSettings({ theme: 'dark' });
  engine.close();
  await expect.poll(() => app.electron.evaluate(({ nativeTheme }) => nativeTheme.themeSource)).toBe('dark');

  await app.menu('activity');
  await app.commandLine('delete', 'latest');
  await expect(main.getByText('Deleted audit').first()).toBeVisible();
});

test('another workspace follows the settings that all share', async ({ app }) => {
  await app.commandLine('workspace', 'create', 'Client');
  const page = await app.launch({ welcomed: true, env: { EXPOSURE_AUDIT_WORKSPACE: 'Client' } });
  await expect(page.getByText('Client').first()).toBeVisible();
  await app.menu('settings');
  await app.page.getByRole('tab', { name: 'Audits' }).click();
  await expect(page.getByLabel('Requests at a time')).toHaveValue('16');
  await app.commandLine('settings', '--concurrency', '3');
  await expect(page.getByLabel('Requests at a time')).toHaveValue('3');
});

test('the window opens on audits made on the command line, and follows its login and logout', async ({
  app,
  service,
}) => {
  const { account } = await service();
  await app.commandLine('vault', app.file('a.csv', browserExport(['letmein'])), '--offline');
  const page = await app.launch();
  await expect(page.getByRole('heading', { name: 'Overview' })).toBeVisible();
  const domains = page.getByRole('tab', { name: 'Domains' });
  await expect(domains).toBeHidden();
  await app.commandLineReading(`${account.baseUrl}\n${account.apiKey}\n${account.apiSecret}\n`, 'login');
  await expect(domains).toBeVisible();
  await app.commandLine('logout');
  await expect(domains).toBeHidden();
});
