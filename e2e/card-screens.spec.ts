import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { card } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

const EXPOSED = [card(7), card(5500, '53207712')];

test('two card files become one batch, and then an action list', async ({ app, service }) => {
  const sandbox = await service({ data: { cards: EXPOSED, otherCardsPerPrefix: 0 } });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, field, text, row, pane, inspect } = screenOf(app);
  const shop = Array.from({ length: 900 }, (_, index) => `shop-${index},${card(index)},12/2099,123`);
  const club = [`=club-1;${EXPOSED[1]}`, `club-2;45320151****${card(7).slice(-4)}`, 'club-3;4.53202E+15'];
  await app.answerOpenDialog(
    app.file('shop.csv', ['customer_id,card_number,expiry,cvv', ...shop].join('\n')),
    app.file('club.csv', ['customer_id;card_number', ...club].join('\n')),
  );
  await button('Choose a file…').click();
  await expect(text('2 requests')).toBeVisible();
  await expect(text(/3\.3\.1/)).toBeVisible();
  await inspect('card-preview');
  await button('Check for exposure').click();

  await page.getByText('Summary', { exact: true }).click();
  await expect(page.getByLabel('Summary')).toContainText(
    '903 rows in = 2 Exposed + 1 Possible match + 899 Not found + 1 Not checked + 0 Skipped',
  );
  await expect(button('Sensitive data: 900')).toBeVisible();
  await inspect('card-result');
  await row(/club-2/).click();
  await expect(pane()).toContainText(/coincidence/i);
  await inspect('card-pane');
  await button('Close details').click();
  await expect(async () => {
    await page.getByRole('grid').press('End');
    await expect(row(/shop-899/)).toBeVisible({ timeout: 500 });
  }).toPass();
  await field('Verdict').selectOption('not-checked');
  await expect(page.getByRole('grid').getByRole('row')).toHaveCount(2);
  await expect(row(/club-3/)).toBeVisible();

  const path = await app.answerSaveDialog('actions.csv');
  await button('Export the action list…').click();
  await expect(text(/actions\.csv/)).toBeVisible();
  const saved = readFileSync(path, 'utf8');
  const cells = (parse(saved, { bom: true, from_line: 2 }) as string[][]).flat();
  expect(cells).toEqual(expect.arrayContaining(['shop-7', "'=club-1", 'club-2']));
  expect(saved + (await page.content())).not.toMatch(/45320151|53207712/);
});

test('pasted cards saved offline are finished by pasting them again', async ({ app, service }) => {
  const sandbox = await service({ data: { cards: EXPOSED } });
  await app.launch({ welcomed: true, account: sandbox.account });
  const { button, field, row, unfold, inspect } = screenOf(app);
  const pasted = `${card(1)}\n${EXPOSED[0]!.replace(/\d{4}\B/g, '$& ')}`;
  await unfold('Paste a list instead');
  await field('Card numbers or addresses').fill(pasted);
  await button('Read the pasted text').click();
  await button('Audit without sending anything').click();
  await expect(row(/Row 2/)).toContainText('Not checked');
  expect(sandbox.requests).toEqual([]);

  await button('Finish').click();
  await button('Paste it instead').click();
  await inspect('finish');
  await field('The same text').fill(pasted);
  await app.page.getByRole('dialog').getByRole('button', { name: 'Finish' }).click();
  await expect(row(/Row 2/)).toContainText('Exposed');
});
