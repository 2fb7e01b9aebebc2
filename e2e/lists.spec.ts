import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { card } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

test('a carried column reaches the table and the new matches, and a comparison leads with matches', async ({
  app,
  service,
}) => {
  const sandbox = await service({ data: { cards: [card(1)], otherCardsPerPrefix: 0 } });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, field, text, row, tab, choose, inspect, unfold } = screenOf(app);
  const rows = Array.from(
    { length: 30 },
    (_, n) => `shop-${n},${card(n)},12/${n > 9 ? 2020 : 2099},user${n}@mail.example,123`,
  );
  const path = app.file('shop.csv', ['customer_id,card_number,expiry,email,cvv', ...rows].join('\n'));
  for (const month of [1, 2]) {
    await app.menu('new');
    await app.answerOpenDialog(path);
    await button('Choose a file…').click();
    await unfold('Options');
    await field('Name').fill(`Month ${month}`);
    if (month === 1) {
      await button('Change the columns…').click();
      const picker = page.getByRole('group', { name: 'Carry into the results' });
      await expect(picker.getByText('cvv')).toHaveCount(0);
      await picker.getByText('Column 4: email').click();
      await inspect('carry-picker');
      await button('Use these columns').click();
      await expect(page.getByRole('dialog')).toHaveCount(0);
    } else {
      await inspect('carry-again');
      await button('Carry the same columns').click();
    }
    await unfold('Details');
    await expect(text('Column 4: email')).toBeVisible();
    await expect(field('Name')).toHaveValue(`Month ${month}`);
    await button('Check for exposure').click();
    await expect(row(/shop-1 /).first()).toContainText('user1@mail.example');
    sandbox.addData({ cards: [card(2)] });
  }
  async function exported(name: string, press = () => button(name).click()) {
    const saved = await app.answerSaveDialog(`${name.length}.csv`);
    await press();
    await expect(text(`Saved ${name.length}.csv`)).toBeVisible();
    return parse(readFileSync(saved), { columns: true, bom: true });
  }
  await row(/shop-1 /).click();
  await expect(row(/shop-1 /).getByText('user1@mail.example')).toBeVisible();
  await inspect('carried-beside-pane');
  await tab('History');
  await field('Compare with').selectOption({ index: 1 });
  await expect(field('Change').getByRole('option').nth(1)).toHaveText('Matches: 1 new');
  await inspect('card-changes');
  await field('Change').selectOption('Other findings and unchecked items: 28 still open');
  expect(await exported('Export this list…')).toHaveLength(28);
  const name = 'Export new matches…';
  expect(await exported(name, () => choose('More', name))).toMatchObject([{ email: 'user2@mail.example' }]);
  expect((await app.observed()).dialogs.at(-1)!.defaultPath).toMatch(/-new-matches\.csv$/);
});
