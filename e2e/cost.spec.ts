import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';
import { browserExport, strongPassword } from './support/vaults.ts';

test("a limit stops the audit and is asked for again, and Settings has the month's requests", async ({
  app,
  service,
}) => {
  const { account, requests } = await service();
  await app.launch({ welcomed: true, account });
  const { button, field, text, choose, goTo, inspect, unfold } = screenOf(app);
  const limit = field('Limit on requests to the service');
  await expect(button('Choose a file…')).toBeVisible();
  await app.drop([
    app.file('passwords.csv', browserExport(Array.from({ length: 20 }, (_, index) => strongPassword(index)))),
  ]);
  await expect(text('at most 22 requests')).toBeVisible();
  await unfold('Options');
  await app.page.getByLabel('Keep for re-checks').click();
  await limit.fill('10');
  await expect(text('will stop at your limit of 10')).toBeVisible();
  await inspect('limit-preview');
  await button('Check for exposure').click();
  await expect(text('The limit that you set')).toBeVisible();
  expect(requests).toHaveLength(10);

  await button('Finish').click();
  await expect(limit).toHaveValue('10');
  await inspect('limit-dialog');
  await limit.fill('50');
  await button('Continue').click();
  await expect.poll(async () => (await app.call('audit', { id: 'latest' })).status).toBe('complete');

  const before = requests.length;
  await choose('More', 'Re-check without the file');
  await limit.fill('5');
  await button('Continue').click();
  await expect(text('The limit that you set')).toBeVisible();
  expect(requests).toHaveLength(before + 5);

  await goTo('Settings');
  await expect(text(`${requests.length} requests, as counted`)).toBeVisible();
  await inspect('usage');
});

test('an audit that lacks details says so, and fetches them', async ({ app, service }) => {
  const sandbox = await service({
    data: { addresses: [{ address: 'ann@firm.example', exposureIds: ['late'] }] },
  });
  await app.launch({ welcomed: true, account: sandbox.account });
  const { button, text, inspect } = screenOf(app);
  await expect(button('Choose a file…')).toBeVisible();
  await app.drop([app.file('staff.txt', 'ann@firm.example')]);
  await button('Check for exposure').click();
  await app.page.locator('.notes summary').click();
  await expect(text('The service has no record of 1 exposure')).toBeVisible();
  await inspect('details-missing');
  sandbox.addData({ exposures: [{ id: 'late', title: 'late.example' }] });
  await button('Fetch the details').click();
  await expect(app.page.getByRole('row', { name: /late\.example/ })).toBeVisible();
  await expect(button('Fetch the details')).toBeHidden();
});
