import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { card, strong, vault } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

const ANN = 'ann@firm.example';
const CARA = 'Cara Shah <cara@firm.example>';
const login = (title: string, seed: number, username = ANN) => ({
  title,
  username,
  password: strong(seed),
  url: `https://${title.toLowerCase()}.example`,
  folder: 'Office',
});
const staff = (mail: number, bank: number, wiki: number) =>
  vault([
    login('Mail', mail),
    login('Bank', bank),
    login('Wiki', wiki),
    login('Shop', 4, 'bob@firm.example'),
  ]);
const servers = (router: number) => vault([login('Router', router, 'root'), login('Backup', 5, 'root')]);

test('from searching for a leaver to the export that proves the last password changed', async ({
  app,
  service,
}) => {
  const sandbox = await service({ data: { passwords: [strong(1)], addresses: [ANN] } });
  const { button, field, text, row, choose, goTo, inspect } = screenOf(app);
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const dialog = page.getByRole('dialog');
  const requests = page.getByRole('region', { name: 'Required changes' });
  await app.audit('vault', [app.file('staff.json', staff(1, 2, 3))]);
  await app.audit('vault', [app.file('servers.json', servers(2))]);
  await page.reload();

  await field('Find a person or site').fill('ann@');
  await button(ANN).click();
  await expect(row(/Mail/)).toContainText(/Exposed.*Fix now/s);
  await expect(row(/Wiki/)).not.toContainText('Fix');
  await expect(page.getByRole('region', { name: 'Passwords that they share' })).toContainText(
    /1 not theirs.*Bank.*Router/s,
  );
  await button('Require a change…').click();
  await expect(dialog.getByRole('listitem')).toHaveText([/Router.*Same password/, /Mail/, /Bank/, /Wiki/]);
  await field('Reason').fill('Left the firm');
  await inspect('require-change');
  await button('Require 4 changes').click();
  await expect(row(/Wiki/)).toContainText(/Fix now.*Change required: Left the firm/s);
  await inspect('person');

  const folder = dirname(app.file('staff.json', ''));
  await app.answerOpenDialog(folder);
  await button('Save their handout…').click();
  await expect(text(/^Saved exposure-audit-handout/)).toBeVisible();
  const saved = join(
    folder,
    readdirSync(folder).find((name) => name.includes('handout'))!,
  );
  expect(readFileSync(join(saved, 'staff.eml'), 'utf8')).toMatch(/Wiki.*Left the firm/s);

  await goTo('Overview');
  await expect(requests).toContainText('Left the firm: 0 of 4 changed');
  await button('3 left in staff').click();
  await expect(row(/Wiki/)).toBeVisible();
  await expect(row(/Shop/)).toBeHidden();
  await choose('Actions', 'Select all');
  await button('Mark done').click();
  await expect(text('3 rows marked “done”.')).toBeVisible();

  async function exportAgain(name: string, content: string) {
    await app.audit('vault', [app.file(name, content)]);
    await page.reload();
  }
  await exportAgain('staff.json', staff(11, 12, 3));
  await expect(requests).toContainText('Left the firm: 2 of 4 changed');
  await inspect('overview-request');
  await button('1 left in staff').click();
  await expect(row(/Wiki/)).toContainText('Marked done, but unchanged');
  await exportAgain('servers.json', servers(14));
  await expect(requests).toContainText('3 of 4 changed');
  await exportAgain('staff.json', staff(11, 12, 13));
  await expect(requests).toContainText(/Left the firm: 4 of 4 changed.*All changed/s);
  await field('Find a person or site').fill(ANN);
  await button(ANN).click();
  await expect(row(/Confirmed fixed/)).toHaveCount(3);
});

test("a malware log leads the overview, a site's request is withdrawn, and rows get owners", async ({
  app,
  service,
}) => {
  const date = new Date(Date.now() - 9 * 86_400_000).toISOString();
  const sandbox = await service({
    data: {
      addresses: [{ address: ANN, exposureIds: ['forum', 'stealer'] }],
      cards: [card(1)],
      exposures: [{ id: 'stealer', title: 'Stealer logs', category: 'Malware', date }, { id: 'forum' }],
    },
  });
  const { button, field, text, row, choose, goTo, inspect } = screenOf(app);
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  await app.audit('vault', [app.file('staff.json', staff(1, 2, 3))]);
  await app.audit('cards', [app.file('shop.csv', `customer_id,card_number\ncus_1,${card(1)}\n`)]);
  await page.reload();

  const first = page.getByRole('region', { name: 'What to do next' }).getByRole('button').first();
  await expect(first).toContainText(`${ANN} is in a recent malware log`);
  await first.click();
  await expect(page.locator('summary').first()).toContainText(/Stealer logs.*Malware log/s);
  await inspect('person-malware');

  await goTo('Overview');
  await field('Find a person or site').fill('shop.example');
  await button('Require a change… shop.example').click();
  await field('Reason').fill('Vendor breach');
  await button('Require 1 change').click();
  await expect(row(/Shop/).last()).toContainText('Fix now');
  await field('Find a person or site').fill('');
  await button('Withdraw… Vendor breach').click();
  await button('Withdraw').click();
  await expect(text('Required changes')).toBeHidden();

  await first.click();
  await button('Mail').click();
  await expect(row(/Mail/)).toBeVisible();
  await choose('Actions', 'Require a change…');
  await expect(button('Require 1 change')).toBeVisible();
  await button('Cancel').click();
  await choose('Actions', 'Assign an owner…');
  await field('Owner').fill(CARA);
  await button('Assign').click();
  await expect(text('The owner of 1 row is saved.')).toBeVisible();

  await goTo('Overview');
  await field('Find a person or site').fill('cus_1');
  await button('cus_1').click();
  await row(/cus_1/).getByRole('button').click();
  await expect(page.getByRole('grid').getByText('cus_1')).toBeVisible();
  await choose('Actions', 'Assign an owner…');
  await button(CARA).click();
  await inspect('assign-owner');
  await button('Assign').click();
  await expect(row(/cus_1/)).toContainText(`Owner: ${CARA}`);
});
