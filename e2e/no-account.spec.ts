import type { Page } from '@playwright/test';
import { card, strong, vault } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

const VAULT = vault(
  [1, 2].map((n) => ({ title: `Site ${n}`, password: strong(n), username: 'me@firm.example' })),
);

/** `innerText` leaves out what is folded away, but has every option of a list. */
function visibleWords(page: Page) {
  return page.getByRole('main').evaluate((main: HTMLElement) => {
    const words = (text: string) => text.match(/\S*[\p{L}\d]\S*/gu)?.length ?? 0;
    const unchosen = [...main.querySelectorAll('option')].filter(
      (option) => !option.selected && option.closest('select')!.checkVisibility(),
    );
    return words(main.innerText) - words(unchosen.map(({ text }) => text).join(' '));
  });
}

test('from first launch to a verdict, with no account and no typing', async ({ app, service }) => {
  const { account, requests } = await service({ data: { passwords: [strong(1)] } });
  const page = await app.launch({ env: { EXPOSURE_AUDIT_PWNED_URL: account.baseUrl } });
  const { button, text, row, everything, pane, goTo, inspect } = screenOf(app);
  await expect(text(/needs no account/)).toBeVisible();
  await button('Audit a file').click();
  await app.answerOpenDialog(app.file('vault.json', VAULT));
  await button('Choose a file…').click();
  await expect(text(/first 5 characters of each password’s hash/)).toBeVisible();
  await expect(text('1 address will not be checked without an account.')).toBeVisible();
  await expect(page.locator('.primary')).toHaveText(['Check with Pwned Passwords']);
  // What the export leaves out comes on top, and is never folded away.
  const warning = await text(/this export lacks/).innerText();
  expect((await visibleWords(page)) - warning.split(' ').length).toBeLessThanOrEqual(80);
  await inspect('pwned-offer');
  expect(requests).toEqual([]);
  expect((await app.call('settings', {})).pwned).toBe(false);

  await button('Check with Pwned Passwords').click();
  await everything();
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

test('cards with no account say so, offer to sign in, and are then checked', async ({ app, service }) => {
  const { account } = await service({});
  const page = await app.launch();
  const { button, field, text, inspect } = screenOf(app);
  await expect(button('Try with sample data')).toBeVisible();
  await app.drop([app.file('shop.csv', `id,card number,cvv\nC-1,${card(1)},123\nC-2,4.53202E+15,`)]);
  await expect(page.locator('h1')).toHaveText('Checking 1 card needs an account');
  // Neither is folded away.
  await expect(text(/holds card security codes/)).toBeVisible();
  await expect(page.getByText('Not checked', { exact: true })).toBeVisible();
  await expect(button('Audit without sending anything')).toBeVisible();
  await inspect('cards-no-account');
  await button('Sign in…').click();
  await field('Service address').fill(account.baseUrl);
  await field('API key').fill(account.apiKey);
  await field('API secret').fill(account.apiSecret);
  await button('Sign in').click();
  await expect(page.locator('h1')).toHaveText('Ready to check 1 card');
  await expect(page.locator('.primary')).toHaveText(['Check for exposure']);

  const listed = [
    { id: 'a'.repeat(26), title: 'Mail', category: 'LOGIN', vault: { id: 'v', name: 'Private' } },
  ];
  await app.drop([app.file('items.json', JSON.stringify(listed))]);
  await expect(page.locator('.banner.tone-warning')).toContainText('without their passwords');
  await inspect('list-without-passwords');
});

test('an audit that ran with no source is finished in one click', async ({ app, service }) => {
  const { account, requests } = await service({ data: { passwords: [strong(1)] } });
  await app.launch({ welcomed: true, env: { EXPOSURE_AUDIT_PWNED_URL: account.baseUrl } });
  const { button, row, everything, inspect } = screenOf(app);
  await app.answerOpenDialog(app.file('vault.json', VAULT));
  await button('Choose a file…').click();
  await button('Audit without sending anything').click();
  await everything();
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
  const { button, row, everything } = screenOf(app);
  await app.commandLine('vault', app.file('vault.json', VAULT), '--no-pwned');
  await app.call('saveSettings', { pwned: true });
  await app.page.getByRole('region', { name: 'Series' }).getByRole('button').click();
  await button('Finish').click();
  await everything();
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
