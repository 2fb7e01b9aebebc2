import { strong, vault } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

const VAULT = vault(
  [1, 2].map((n) => ({ title: `Site ${n}`, password: strong(n), username: 'me@firm.example' })),
);

test('from first launch to a verdict, with no account and no typing', async ({ app, service }) => {
  const { account, requests } = await service({ data: { passwords: [strong(1)] } });
  const page = await app.launch({ env: { EXPOSURE_AUDIT_PWNED_URL: account.baseUrl } });
  const { button, text, row, pane, goTo, inspect } = screenOf(app);
  await expect(text(/Pwned Passwords/)).toBeVisible();
  await button('Audit a file').click();
  await app.answerOpenDialog(app.file('vault.json', VAULT));
  await button('Choose a file…').click();
  await expect(text(/first 5 hex characters/)).toBeVisible();
  await inspect('pwned-offer');

  await button('Use Pwned Passwords').click();
  await expect(text('2 requests')).toBeVisible();
  await expect(text(/addresses are left out/)).toBeVisible();
  await expect(text('Using Pwned Passwords')).toBeVisible();
  await expect(page.getByRole('switch', { name: /email addresses/ })).toBeHidden();
  expect(requests).toEqual([]);
  await button('Start the audit').click();
  await expect(row(/Site 2/)).toContainText('Not found');
  await expect(text('This audit is incomplete.')).toBeHidden();
  await row(/Site 1/).click();
  await expect(pane()).toContainText(/Exposed.*Pwned Passwords/s);
  const range = expect.stringMatching(/^\/range\/\w{5}$/);
  expect(requests.map(({ url }) => url)).toEqual(['/range/5BAA6', range, range]);

  await goTo('Settings');
  const toggle = page.getByRole('switch', { name: 'Look passwords up in Pwned Passwords' });
  await expect(toggle).toBeChecked();
  await toggle.click();
  await expect.poll(async () => (await app.call('settings', {})).pwned).toBe(false);
});

test('an audit that ran with no source is finished in one click', async ({ app, service }) => {
  const { account, requests } = await service({ data: { passwords: [strong(1)] } });
  await app.launch({ welcomed: true, env: { EXPOSURE_AUDIT_PWNED_URL: account.baseUrl } });
  const { button, row, inspect } = screenOf(app);
  await app.answerOpenDialog(app.file('vault.json', VAULT));
  await button('Choose a file…').click();
  await button('Run the local checks').click();
  await expect(row(/Site 1/)).toContainText('Not checked');
  await inspect('pwned-unfinished');
  expect(requests).toEqual([]);
  await button('Finish with Pwned Passwords').click();
  await expect(row(/Site 1/)).toContainText('Exposed');
});

test('the offer of Pwned Passwords finishes an audit made with --no-pwned, and plain Finish does not', async ({
  app,
  service,
}) => {
  const { account, requests } = await service({ data: { passwords: [strong(1)] } });
  await app.launch({ welcomed: true, env: { EXPOSURE_AUDIT_PWNED_URL: account.baseUrl } });
  const { button, row } = screenOf(app);
  await app.commandLine('vault', app.file('vault.json', VAULT), '--no-pwned');
  await app.call('saveSettings', { pwned: true });
  await app.page.getByRole('region', { name: 'Series' }).getByRole('button').click();
  await button('Finish').click();
  await expect(row(/Site 1/)).toContainText('Not checked');
  expect(requests).toEqual([]);
  await button('Finish with Pwned Passwords').click();
  await expect(row(/Site 1/)).toContainText('Exposed');
});

test('the system’s proxy is asked about Pwned Passwords only for an audit that chose it', async ({
  app,
  service,
}) => {
  const { account } = await service({});
  await app.launch({ welcomed: true, env: { EXPOSURE_AUDIT_PWNED_URL: account.baseUrl } });
  const asked = await app.electron.evaluateHandle(({ session }) => {
    const urls: string[] = [];
    session.fromPartition('system-proxy', { cache: false }).resolveProxy = async (url) => {
      urls.push(url);
      return 'DIRECT';
    };
    return urls;
  });
  const path = app.file('vault.json', VAULT);
  await app.call('saveSettings', { pwned: true });
  const { id } = await app.audit('vault', [path], { keep: true });
  await app.call('saveSettings', { pwned: false });
  await asked.evaluate((urls) => urls.splice(0));

  await app.audit('vault', [path], { series: 'Another' });
  expect(await asked.jsonValue()).toEqual([]);
  await app.ended(await app.call('recheckAudit', { id }));
  expect(await asked.jsonValue()).toContainEqual(expect.stringContaining(account.baseUrl));
});
