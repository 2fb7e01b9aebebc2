import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { card } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

const EXPOSED = [card(7), card(5500, '53207712')];

test('two card files become one batch, and then an action list', async ({ app, service }) => {
  const sandbox = await service({ data: { cards: EXPOSED, otherCardsPerPrefix: 0 } });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, text, row, tab, everything, answer, pane, inspect } = screenOf(app);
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

  await expect(answer()).toContainText('2 cards are exposed.2 Exposed 1 Possible matches 1 Not checked');
  await expect(text('900 rows hold a security code')).toBeVisible();
  await tab('Details');
  await expect(page.getByRole('region', { name: 'Verdicts' })).toContainText(
    /2 exposed.*1 possible match.*1 not checked.*899 not found.*Sensitive data: 900/s,
  );
  await tab('To do');
  await inspect('card-result');
  await row(/club-2/).click();
  await expect(pane()).toContainText(/coincidence/i);
  await inspect('card-pane');
  await button('Close details').click();
  await everything();
  await expect(async () => {
    await page.getByRole('grid').press('End');
    await expect(row(/shop-899/)).toBeVisible({ timeout: 500 });
  }).toPass();
  await button('1 Not checked').click();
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
  const { button, field, text, row, inspect, unfold } = screenOf(app);
  const pasted = `${card(1)}\n${EXPOSED[0]!.replace(/\d{4}\B/g, '$& ')}`;
  await unfold('Paste a list instead');
  await field('Card numbers or addresses').fill(pasted);
  await button('Read the pasted text').click();
  await button('Audit without sending anything').click();
  await expect(text('Nothing to do so far')).toBeVisible();
  await button('2 Not checked').click();
  await expect(row(/Row 2/)).toContainText('Not checked');
  expect(sandbox.requests).toEqual([]);

  await button('Finish').click();
  await button('Paste it instead').click();
  await inspect('finish');
  await field('The same text').fill(pasted);
  await app.page.getByRole('dialog').getByRole('button', { name: 'Finish' }).click();
  await expect(row(/Row 2/)).toContainText('Exposed');
});
