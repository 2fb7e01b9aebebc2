import { card, strong, vault } from '../src/core/testing/inputs.ts';
import { openTestDatabase } from '../src/core/testing/database.ts';
import { expect, test, type App } from './support/app.ts';
import { screenOf } from './support/screens.ts';

const ANN = 'ann@firm.example';

/** The logins of these numbers. Those in `changed` have a new password. */
function staff(numbers: number[], changed: number[] = []) {
  return vault(
    numbers.map((n) => ({
      title: `Site ${n}`,
      url: `https://site-${n}.example/`,
      password: strong(changed.includes(n) ? `new ${n}` : n),
    })),
  );
}

async function preview(app: App, name: string, content: string) {
  const { button, text, goTo } = screenOf(app);
  await goTo('New audit');
  await app.answerOpenDialog(app.file(name, content));
  await button('Choose a file…').click();
  await expect(text('Ready to check')).toBeVisible();
}

const openSeries = (app: App, name: string) =>
  app.page.getByRole('region', { name: 'Series' }).getByRole('button', { name }).click();

test('a spot check keeps the other tasks, only a whole file closes them, and each has its history', async ({
  app,
  service,
}) => {
  const sandbox = await service({ data: { passwords: [1, 2, 3, 4].map(strong) } });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, text, row, everything, answer, pane, goTo, inspect, unfold } = screenOf(app);
  const tally = page.getByRole('status').filter({ hasText: / open/ });
  const history = pane().getByRole('list', { name: 'History' }).getByRole('listitem');
  const extent = (name: string) => page.getByRole('radio', { name });
  const everyone = staff([1, 2, 3, 4, 5, 6, 7, 8]);

  await preview(app, 'staff.json', everyone);
  await expect(extent('A spot check')).toHaveCount(0);
  await button('Check for exposure').click();
  await row(/^Site 1 /).click();
  await button('Mark done').click();
  await expect(tally).toContainText('3 open, 1 done');

  await test.step('a spot check fixes its own rows, and shows the rest', async () => {
    await preview(app, 'two.json', staff([1, 5], [1]));
    await unfold('Options');
    await page.getByRole('combobox', { name: 'Series', exact: true }).selectOption('staff');
    await expect(extent('A spot check')).toBeChecked();
    await inspect('extent-choice');
    await button('Check for exposure').click();
    await expect(page.getByRole('main').getByText('Spot check', { exact: true })).toBeVisible();
    await expect(tally).toContainText('3 open, 1 confirmed fixed');
    await expect(answer()).toContainText('3 passwords are exposed.');
    await everything();
    await row(/^Site 1 /).click();
    await expect(history).toContainText(['Found', 'Marked done', 'Confirmed fixed']);
  });

  await test.step('a task that the file does not hold can be read and decided', async () => {
    await expect(row(/^Site 2 /)).toContainText(/Exposed.*Fix now.*Not in this file/s);
    await row(/^Site 2 /).click();
    await expect(pane()).toContainText(/as it was in staff\.json.*site-2\.example/s);
    await button('Change password…').click();
    await button('Open in the browser').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    expect((await app.observed()).opened).toEqual(['https://site-2.example/.well-known/change-password']);
    await button('Record a decision…').click();
    await page.getByRole('dialog').getByText('False match').click();
    await button('Record').click();
    await expect(row(/^Site 2 /)).toContainText('False match');
    await button('Withdraw').click();
    await expect(history).toContainText(['Found', 'Decision recorded', 'Decision withdrawn']);
    await history.last().scrollIntoViewIfNeeded();
    await inspect('spot-check');
    await row(/^Site 3 /).click();
    await page.keyboard.press('d');
    await expect(tally).toContainText('2 open, 1 done, 1 confirmed fixed');
    await goTo('Overview');
    await expect(button(/Fix 2 entries in “staff” now/)).toBeVisible();
  });

  await test.step('the same few rows, called whole, show that the others are gone', async () => {
    await preview(app, 'three.json', staff([1, 2, 5], [1]));
    await unfold('Options');
    await page.getByRole('combobox', { name: 'Series', exact: true }).selectOption('staff');
    await expect(extent('A spot check')).toBeChecked();
    await text('The whole series').click();
    await button('Check for exposure').click();
    await expect(tally).toContainText(/^1 open/);
    const { status, history: events } = (await app.call('tasks', { status: 'all' })).find(
      ({ label }) => label === 'Site 4',
    )!;
    expect([status, events.at(-1)?.event]).toEqual(['gone', 'gone']);
    await expect(row(/^Site 2 /)).toBeVisible();
    await button('2 gone from the file').click();
    await expect(row(/^Site 4/)).toContainText('Gone from the file');
  });

  await test.step('the first file again is an older one, and undoes nothing', async () => {
    await preview(app, 'staff.json', everyone);
    await expect(extent('An older file')).toBeChecked();
    await button('Check for exposure').click();
    await expect(page.getByRole('main').getByText('Older file', { exact: true })).toBeVisible();
    await inspect('older-file');
    expect(await app.call('tasks', {})).toMatchObject([{ label: 'Site 2' }]);
  });
});

test('a miss clears neither a login in a malware log nor a password that was once found', async ({
  app,
  service,
}) => {
  const date = new Date(Date.now() - 9 * 86_400_000).toISOString();
  const sandbox = await service({
    data: {
      passwords: [strong(2)],
      exposures: [{ id: 'log', title: 'Stealer log', category: 'Malware', date }],
      addresses: [{ address: ANN, exposureIds: ['log'] }],
    },
  });
  const pwned = await service();
  const env = { EXPOSURE_AUDIT_PWNED_URL: pwned.account.baseUrl };
  await app.launch({ welcomed: true, account: sandbox.account, env });
  const { button, row, everything, pane, inspect } = screenOf(app);
  const entries = [
    { title: 'Mail', username: ANN, password: strong(1) },
    { title: 'Wiki', password: strong(2) },
    { title: 'Door', password: strong(3) },
  ];
  const path = app.file('staff.json', vault(entries));
  await app.audit('vault', [path]);
  await openSeries(app, 'staff');
  await everything();
  await expect(row(/^Mail/)).toContainText(/Not found.*Malware log.*Fix now/s);
  await expect(row(/^Mail/).locator('.tone-not-found')).toHaveCount(0);
  await expect(row(/^Door/).locator('.tone-not-found')).toHaveCount(1);
  await row(/^Mail/).click();
  await expect(pane().getByRole('listitem').first()).toContainText(/device/);
  await inspect('malware');

  await app.call('signOut', {});
  await app.call('saveSettings', { pwned: true });
  const { id } = await app.audit('vault', [path]);
  await app.page.reload();
  await openSeries(app, 'staff');
  expect((await app.call('audit', { id })).totals.items.password.exposed).toBe(1);
  await expect(row(/^Wiki/)).toContainText(/Exposed.*Found \d/s);
  await row(/^Wiki/).click();
  await expect(pane()).toContainText(/An earlier audit found it, on .*Found by.*service/is);
  await inspect('found-earlier');

  await test.step('nor does a spot check that lacks the address, which can still be decided', async () => {
    const other = vault([{ title: 'Fax', username: 'ben@firm.example', password: strong(4) }]);
    await app.audit('vault', [app.file('fax.json', other)], { series: 'staff', whole: false });
    await app.page.reload();
    await openSeries(app, 'staff');
    await everything('Addresses');
    await row(ANN).click();
    await button('Record a decision…').click();
    await app.page.getByRole('dialog').getByText('False match').click();
    await button('Record').click();
    await expect(row(ANN)).toContainText(/False match.*Not in this file/s);
  });
});

test('a file that stores security codes is a task, and a customer is erased from a search', async ({
  app,
  service,
}) => {
  const sandbox = await service({ data: { cards: [card(1), card(2)], otherCardsPerPrefix: 0 } });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, field, text, row, everything, pane, goTo, inspect } = screenOf(app);
  const rows = [1, 2, 3].map((n) => `cus_quill${n},${card(n)},123`);
  const { id } = await app.audit('cards', [
    app.file('shop.csv', ['customer_id,card_number,cvv', ...rows].join('\n')),
  ]);
  await goTo('Overview');
  await expect(row(/shop/)).toContainText('Card data to erase');

  await openSeries(app, 'shop');
  await everything();
  await row(/The whole file/).click();
  await expect(pane()).toContainText(/What to do.*security code.*History.*Found/is);
  await expect(button('Mark done')).toBeVisible();
  await inspect('file-task');
  await page.keyboard.press('d');
  await expect(text('1 row marked “done”.')).toBeVisible();
  await expect(row(/The whole file/)).toContainText('Done');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(row(/The whole file/)).toContainText('Fix now');

  await goTo('Overview');
  await field('Find a person or site').fill('cus_quill');
  await expect(row(/cus_quill1/)).toContainText(/Exposed.*Fix/s);
  await button('cus_quill1').click();
  await button('Erase…').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(/1 card and 1 task.*shop.*already been saved are not changed/s);
  await inspect('erase');
  await button('Cancel').click();
  expect((await app.call('search', { text: 'cus_quill1' })).entries).toHaveLength(1);
  await button('Erase…').click();
  await button('Erase').click();
  await field('Find a person or site').fill('cus_quill');
  await expect(text('2 people')).toBeVisible();
  await expect(page.locator('body')).not.toContainText('cus_quill1');
  const table = JSON.stringify(await app.call('tableRows', { id }));
  expect([table.includes('cus_quill1'), table.includes('cus_quill2')]).toEqual([false, true]);
  expect((await app.call('audit', { id })).totals.items.card.exposed).toBe(2);

  await field('Find a person or site').fill('cus_quill1');
  await button('Erase from earlier audits…').click();
  await expect(dialog).toContainText('there is nothing to erase');
  await expect(button('Erase')).toBeDisabled();
});

test('retention waits for an audit or the user, and holds back from removing most of a workspace', async ({
  app,
}) => {
  const page = await app.launch({ welcomed: true });
  const { button, field, text, tab, goTo, inspect } = screenOf(app);
  const count = async () => (await app.call('listAudits', {})).length;
  const audit = (month: number) =>
    app.audit('vault', [app.file(`${month}.json`, vault([{ title: `Note ${month}`, password: '' }]))], {
      series: 'staff',
    });
  async function age(...numbers: number[]) {
    const db = openTestDatabase(app.dataFolder, await app.dataKey());
    db.exec(`UPDATE audits SET facts = json_set(facts, '$.startedAt', '2020-01-05T09:00:00.000Z')
      WHERE number IN (${numbers.join()})`);
    db.close();
  }
  for (const month of [1, 2, 3, 4]) await audit(month);
  await app.call('saveSettings', { retentionDays: 365 });
  await age(1);
  await page.reload();
  await goTo('Settings');
  await tab('Audits');
  await expect(text('1 audit is past that period.')).toBeVisible();
  expect(await count()).toBe(4);

  await audit(5);
  await expect(text(/Removed 1 audit older than/)).toBeVisible();
  expect(await count()).toBe(4);

  await age(2, 3, 4);
  expect((await app.ended(await app.startAudit('vault', [app.path('5.json')]))).retention).toMatch(
    /^3 of the 5 audits .* none was removed/,
  );
  expect(await count()).toBe(5);
  await field('Keep audits').selectOption('For 90 days');
  await expect(page.getByRole('dialog')).toContainText('3 audits older than 90 days will be removed');
  await inspect('retention');
  await button('Remove them').click();
  await expect(text(/Removed 3 audits/)).toBeVisible();
  expect([await count(), (await app.call('settings', {})).retentionDays]).toEqual([2, 90]);
});
