import { addLogin, writeKdbx } from '../src/core/import/vault/testing/kdbx.ts';
import { writeCorpus } from '../src/core/sources/corpus/testing/write-corpus.ts';
import { strong, vault } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

test('a new user tries the sample, and sees every part of its result marked as a demo', async ({ app }) => {
  const page = await app.launch();
  const { button, field, text, row, tab, everything, filter, answer, pane, inspect, unfold } = screenOf(app);
  await expect(text('Welcome to Exposure Audit')).toBeVisible();
  await inspect('welcome');
  await button('Audit a file').click();
  await unfold('How to export from your password manager');
  await text('KeePass and KeePassXC').click();
  await inspect('new-audit');
  await button('Use a sample file').click();
  await unfold('Details');
  await expect(text('Password prefixes')).toBeVisible();
  await inspect('preview');
  await button('Check for exposure').click();
  await expect(row(/Roastersforum/)).toContainText('Fix now');
  await expect(page.getByRole('main').getByText('Demo', { exact: true })).toBeVisible();
  await inspect('fix-list');

  await row(/Roastersforum/).click();
  await expect(pane()).toContainText(
    'The password is older than a breach of the site: roastersforum.example',
  );
  await inspect('entry');
  await button('Close details').click();
  await field('Search entries').fill('harbourline');
  await expect(row(/Roastersforum/)).toBeHidden();
  await expect(row(/Harbourline business banking/)).toBeVisible();
  await field('Search entries').fill('no such entry');
  await button('Clear the filters').click();
  await filter('Grouping', 'password');
  await expect(page.locator('tr.group').first()).toBeVisible();
  await inspect('grouped');

  for (const [name, shows] of [
    ['Addresses', 'dispatch@larkfield-roastery.example'],
    ['Cards', 'Company card: purchasing'],
    ['Folders', 'IT/Network'],
    ['Exposures', 'Timeline'],
    ['Domains', 'Not monitored'],
  ] as const) {
    await everything(name);
    await expect(page.getByRole('tabpanel')).toContainText(shows);
    await inspect(`result-${name.toLowerCase()}`);
  }
  await expect(answer()).not.toContainText('since');
  await tab('Details');
  await expect(text('What left this computer')).toBeVisible();
  await inspect('result-details');
  await tab('History');
  await expect(row(/Larkfield/)).toContainText('Demo');
  await inspect('history');
});

test('a bad file is explained, an encrypted one asks for its password, and unclear columns are picked by shape', async ({
  app,
}) => {
  const page = await app.launch({ welcomed: true });
  const { button, field, text, row, unfold, goTo, inspect } = screenOf(app);
  await expect(button('Choose a file…')).toBeVisible();
  await app.drop([app.file('photo.csv', Buffer.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 0]))]);
  await expect(page.getByRole('alert')).toContainText(/image|picture|not a/i);
  await inspect('bad-file');

  const kdbx = await writeKdbx({ password: 'open sesame' }, (made) => addLogin(made, 'Router', 'dragon'));
  await app.drop([app.file('team.kdbx', kdbx)]);
  await field('Password').fill('mistyped');
  await button('Unlock').click();
  await expect(page.getByRole('alert')).toContainText(/password/i);
  await inspect('unlock');
  await field('Password').fill('open sesame');
  await button('Unlock').click();
  // This test has no address for Pwned Passwords, which must not stand in the way of the rest.
  await expect(text('Only the local checks can run')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('EXPOSURE_AUDIT_PWNED_URL');
  await button('Audit without sending anything').click();
  await expect(row(/Router/)).toContainText('In cracking lists');
  await expect(text('This audit is incomplete.')).toBeVisible();
  await inspect('incomplete');

  await goTo('New audit');
  await expect(button('Choose a file…')).toBeVisible();
  await app.drop([app.file('list.csv', [1, 2, 3].map((n) => `Door ${n},x${n},${strong(n)}`).join('\n'))]);
  await button('Passwords').click();
  await expect(page.getByRole('dialog', { name: 'Choose the columns' })).toBeVisible();
  expect(await page.content()).not.toContain(strong(1));
  await inspect('columns');
  await field('Password').selectOption('3');
  await field('Title').selectOption('1');
  await button('Use these columns').click();
  await unfold('Details');
  await expect(
    row(/^Passwords/)
      .getByRole('cell')
      .last(),
  ).toHaveText('3');
});

test('marks and decisions carry to the next quarter, which shows what was fixed', async ({
  app,
  service,
}) => {
  const sandbox = await service({ data: { passwords: [1, 2, 3].map(strong) } });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, field, text, row, tab, everything, choose, answer, pane, goTo, inspect, unfold } =
    screenOf(app);
  async function auditWith(blogSeed: number, name: string) {
    const entries = [
      { title: 'Blog', password: strong(blogSeed), folder: 'Web' },
      { title: 'Printer', password: strong(2), folder: 'Web' },
      { title: 'Bank', password: strong(3), folder: 'Finance' },
      { title: 'Wiki', password: strong(4), folder: 'Web' },
    ];
    await goTo('New audit');
    await app.answerOpenDialog(app.file(name, vault(entries)));
    await button('Choose a file…').click();
    await unfold('Options');
    // The series' next export is kept without being asked.
    if (name.includes('2026-03')) await text('Keep for re-checks').click();
    await expect(field('Keep for re-checks')).toBeChecked();
    await button('Check for exposure').click();
    await expect(row(/Bank/)).toBeVisible();
  }
  const firstRow = page.getByRole('grid').getByRole('row').nth(1);

  await auditWith(1, 'staff-2026-03.json');
  await expect(firstRow).toContainText('Blog');
  await everything('Folders');
  await button('Edit the owner and importance of Finance').click();
  await page.getByRole('dialog').getByLabel('Owner').fill('Accounts');
  await page.getByRole('dialog').getByLabel('Critical').selectOption('true');
  await inspect('marks');
  await button('Save').click();
  await expect(button('Edit the owner and importance of Finance')).toBeFocused();
  const owners = page.getByRole('region', { name: 'Progress by owner' });
  await expect(owners).toContainText('Accounts1 open');
  await inspect('owners');
  await tab('To do');
  await expect(firstRow).toContainText('Bank');

  await row(/Printer/).click();
  await pane().getByRole('button', { name: 'Record a decision…' }).click();
  await page.getByRole('dialog').getByText('Accepted risk').click();
  await page.getByRole('dialog').getByLabel('Reason').fill('It is being retired');
  await page.getByRole('dialog').getByLabel('Owner').fill('IT');
  await field('End date').fill('2099-01-31');
  await inspect('decision');
  await button('Record').click();
  await expect(row(/Printer/)).toBeHidden();

  await auditWith(9, 'staff-2026-06.json');
  await expect(firstRow).toContainText('Accounts');
  await everything();
  await expect(row(/Printer/)).toContainText(/Exposed.*Accepted risk/);
  await tab('History');
  await field('Compare with').selectOption({ index: 1 });
  await expect(row(/Blog/)).toContainText('Fixed');
  await expect(row(/Bank/)).toContainText('Still open');
  await inspect('changes');

  sandbox.addData({ passwords: [strong(4)] });
  await choose('More', 'Re-check without the file');
  await expect(row(/Wiki/)).toContainText('Exposed');
  await choose('More', 'Turn off re-checks…');
  await button('Turn off').click();
  await button('More').click();
  await expect(page.getByRole('menuitem')).toHaveText(['Make a report…', 'Rename…']);
  await page.keyboard.press('Escape');

  await tab('History');
  await row(/staff-2026-03/)
    .getByRole('button', { name: /UTC/ })
    .click();
  await expect(answer()).toContainText('3 passwords are exposed.');
  await expect(row(/Blog/)).toBeVisible();
  await button('Show the series as it is now').click();
  await expect(row(/Wiki/)).toContainText('Exposed');
});

test('a corpus chosen in Settings completes an audit with no account', async ({ app }) => {
  await app.launch({ welcomed: true });
  const { button, text, row, everything, pane, goTo, inspect } = screenOf(app);
  writeCorpus(app.path('corpus.txt'), { hashes: 20_000, passwords: [strong(1)] });
  await goTo('Settings');
  await app.answerOpenDialog(app.path('corpus.txt'));
  await button('Choose a file…').click();
  await expect(button('Stop using it')).toBeVisible();
  await inspect('settings');

  await goTo('New audit');
  await expect(text('Drop a file here')).toBeVisible();
  await app.drop([
    app.file('v.json', vault([1, 2].map((n) => ({ title: `Site ${n}`, password: strong(n) })))),
  ]);
  await button('Check for exposure').click();
  await everything();
  await expect(row(/Site 2/)).toContainText('Not found');
  await row(/Site 1/).click();
  await expect(pane()).toContainText(/Exposed.*Local corpus/s);
});

test('the keyboard alone goes from the first screen to an entry and back', async ({ app }) => {
  const page = await app.launch();
  const { button, text, pane } = screenOf(app);
  async function tabTo(target: ReturnType<typeof button>) {
    await expect(target).toBeVisible();
    for (let press = 0; press < 60; press++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await page.keyboard.press('Tab');
    }
    throw new Error('The Tab key never reached it.');
  }
  for (const name of ['Audit a file', 'Use a sample file', 'Check for exposure']) {
    await tabTo(button(name));
    await page.keyboard.press('Enter');
  }
  const list = page.getByRole('grid', { name: 'To do' });
  await tabTo(list);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(pane()).toContainText('What to do');
  await tabTo(pane().getByRole('button', { name: 'Record a decision…' }).first());
  await page.keyboard.press('Enter');
  await expect(text('It carries to later audits')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('Escape');
  await expect(pane()).toBeHidden();
  await expect(list).toBeFocused();
});
