import { rmSync } from 'node:fs';
import keytar from 'keytar';
import { expect, test } from './support/app.ts';
import { expectWhole, halfWay, LONG_VAULT, slowingService } from './support/half-way.ts';
import { screenOf } from './support/screens.ts';
import { browserExport, strongPassword } from './support/vaults.ts';

test('from sign-in to result, and both are still there after a restart', async ({ app, service }) => {
  const { account, requests } = await service({ data: { passwords: [strongPassword(2)] } });
  let page = await app.launch();
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const row = (name: RegExp) => page.getByRole('grid', { name: 'To do' }).getByRole('row', { name });

  await button(/sign in/).click();
  await page.getByLabel('Service address').fill(account.baseUrl);
  await page.getByLabel('API key').fill(account.apiKey);
  await page.getByLabel('API secret').fill('mistyped');
  await button('Test connection').click();
  await expect(page.getByRole('alert')).toContainText(/refused/i);
  await page.getByLabel('API secret').fill(account.apiSecret);
  await button('Test connection').click();
  await expect(page.getByText('The connection works.')).toBeVisible();
  await button('Sign in').click();

  await expect(button('Choose a file…')).toBeVisible();
  const sentBefore = requests.length;
  await app.drop([app.file('passwords.csv', browserExport([1, 2, 3].map(strongPassword)))]);
  await expect(page.getByText('3 requests')).toBeVisible();
  expect(requests).toHaveLength(sentBefore);
  await button('Check for exposure').click();
  await expect(row(/Site 2/)).toContainText('Exposed');
  await expect(page.getByText('Delete the export.').first()).toBeVisible();

  const saved = await keytar.findCredentials(app.keychainService);
  expect(saved.map((entry) => entry.account).sort()).toEqual(['account', 'data-key']);

  page = await app.restart();
  await page.getByRole('region', { name: 'Series' }).getByRole('button').click();
  await expect(row(/Site 2/)).toContainText('Exposed');
  await button('Settings').click();
  await button('Test connection').click();
  await expect(page.getByText('The connection works.')).toBeVisible();

  await button('Sign out').click();
  await button('Sign in…').click();
  await expect(page.getByLabel('API secret')).toHaveValue('');
  expect(await keytar.findCredentials(app.keychainService)).toEqual(
    saved.filter((entry) => entry.account === 'data-key'),
  );
});

test('cancel, delete the export, restart and finish', async ({ app, service }) => {
  const sandbox = await slowingService(service);
  const vault = app.file('vault.csv', LONG_VAULT);
  let page = await app.launch({ welcomed: true, account: sandbox.account });
  await app.answerOpenDialog(vault);
  await page.getByRole('button', { name: 'Choose a file…' }).click();
  await page.getByRole('button', { name: 'Check for exposure' }).click();
  await halfWay(sandbox);
  await screenOf(app).inspect('progress');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('This audit is incomplete.')).toBeVisible();

  rmSync(vault);
  sandbox.setLatency(0);
  page = await app.restart();
  await page
    .getByRole('region', { name: 'Series' })
    .getByRole('button', { name: /Incomplete/ })
    .click();
  await page.getByRole('button', { name: 'Finish', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Series' })).toContainText(/^(?!.*Incomplete).*vault/);
  await expect(page.getByRole('grid', { name: 'To do' })).toBeVisible();
  expectWhole(sandbox, await app.call('audit', { id: 'latest' }));
});
