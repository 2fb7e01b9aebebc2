import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { card } from '../src/core/testing/inputs.ts';
import { daysBetween } from '../src/shared/days.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

const NAMES = ['Ann Lee', 'Bo Wu', 'Cara Shah', 'Dev Rao', 'Eli Katz', 'Fay Orr'];
const SPEND = [900, 1200, 85, 40, 310, 7];

/** `replaced` are the customers who have given a new card. */
function month(replaced: number[]) {
  const rows = NAMES.map(
    (name, n) =>
      `CUS-${n},${card(replaced.includes(n) ? 100 + n : n)},${SPEND[n]},${name},c${n}@shop.example`,
  );
  return ['customer_id,card_number,spend,name,email', ...rows].join('\n');
}

test("a month of cards, with support's list coming back", async ({ app, service }) => {
  const recent = new Date(Date.now() - 7 * 86_400_000).toISOString();
  const sandbox = await service({
    data: {
      cards: [0, 1, 2, 3, 4].map((n) => ({ cardNumber: card(n), exposureIds: [n < 3 ? 'log' : 'dump'] })),
      exposures: [
        { id: 'log', title: 'Stealer log', category: 'Malware', date: recent },
        { id: 'dump', title: 'shop.example', date: '2019-05-14T00:00:00.000Z' },
      ],
      otherCardsPerPrefix: 0,
    },
  });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, field, text, row, tab, everything, filter, choose, pane, goTo, inspect } = screenOf(app);
  const dialog = page.getByRole('dialog');
  const tally = page.locator('.table-news');
  await app.commandLine('cards', app.file('shop.csv', month([])), '--carry', 'spend,name,email');
  await goTo('Overview');
  await page.getByRole('main').getByRole('button', { name: /^shop/ }).first().click();
  await expect(row(/CUS-0/)).toContainText('Fix now');
  await expect(row(/CUS-3/)).toContainText('Plan a fix');

  await test.step('the best customers come first, and support gets a short list', async () => {
    for (let click = 0; click < 2; click++) await button('spend, name').click();
    await expect(page.getByRole('grid').getByRole('row').nth(1)).toContainText('CUS-1');
    await filter('Sort by your column', 'name');
    await expect(page.getByRole('grid').getByRole('row').nth(1)).toContainText('Ann Lee');
    await app.answerSaveDialog('actions.csv');
    await button('Export the action list…').click();
    await expect(text(/actions\.csv/)).toBeVisible();
  });
  const [header = [], ...sent] = parse(readFileSync(app.path('actions.csv')), { bom: true });
  expect(header.join()).toBe('name,email,spend,merchant_id,card,priority,due,action,task');
  expect(sent).toHaveLength(5);

  await test.step('it comes back from a spreadsheet, with two ticked', async () => {
    const ticked = sent.map((cells) => [...cells, /Ann|Bo/.test(cells[0]!) ? 'yes' : '']);
    const saved = [[...header, 'Contacted?'], ...ticked].map((cells) => cells.join(';')).join('\r\n');
    await app.drop([app.file('back.csv', saved)]);
    await expect(dialog).toContainText('The list names 2 open rows. 3 lines are left alone');
    await button('Mark 2 contacted').click();
    await expect(tally).toContainText('3 open, 2 contacted');
    await everything();
    await expect(row(/CUS-0/)).toContainText('Contacted');
  });

  await test.step('more IDs are pasted from an email, which can be undone', async () => {
    await app.electron.evaluate(({ clipboard }) => clipboard.writeText(' cus-2 \nCUS-1\nCUS-5\nCUS-77'));
    await page.getByRole('grid').press('ControlOrMeta+v');
    await expect(dialog).toContainText(/1 open row, and 1 with a decision.*CUS-77.*Matches nothing.*CUS-5/s);
    await inspect('support-list');
    await button('Mark 1 contacted').click();
    await expect(tally).toContainText('2 open, 3 contacted');
    await expect(dialog).toBeHidden();
    await expect(page.getByRole('grid')).toBeFocused();
    await button('Undo').click();
    await expect(tally).toContainText('3 open, 2 contacted');
    await choose('Actions', 'Mark contacted from a list…');
    await field('IDs').fill('CUS-2');
    await button('Read the list').click();
    await button('Mark 1 contacted').click();
    await expect(tally).toContainText('2 open, 3 contacted');
  });

  await test.step("next month's file is no list, and shows who has given a new card", async () => {
    await app.drop([app.file('shop-2.csv', month([0, 1]))]);
    await button('Check for exposure').click();
    await expect(tally).toContainText('3 open, 2 confirmed fixed');
    await expect(button('1 contacted, but unchanged')).toBeVisible();
    await row(/CUS-2/).click();
    await expect(pane()).toContainText(/this file has the same card.*History.*Contacted.*Still unchanged/s);
  });

  await test.step("open tasks follow the shop's own deadlines", async () => {
    await goTo('Settings');
    await tab('Audits');
    await field('Plan a fix').fill('45');
    await button('Save the deadlines').click();
    await expect(text('The deadlines are saved.')).toBeVisible();
    await inspect('deadlines');
    const { firstSeen, due } = (await app.call('tasks', {})).at(-1)!;
    expect(daysBetween(firstSeen!, due!)).toBe(45);
  });
});
