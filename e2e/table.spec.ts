import { card, strong, vault } from '../src/core/testing/inputs.ts';
import { expect, test, type App } from './support/app.ts';
import { screenOf } from './support/screens.ts';

const numbers = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
const clipboardOf = (app: App) => app.electron.evaluate(({ clipboard }) => clipboard.readText());

async function auditInWindow(app: App, name: string, content: string) {
  const { button, text, goTo } = screenOf(app);
  await goTo('New audit');
  await app.answerOpenDialog(app.file(name, content));
  await button('Choose a file…').click();
  await button('Check for exposure').click();
  await expect(text(/Mark (done|contacted)/)).toBeVisible();
}

test('a list of 150 is worked to zero by keyboard, and the next export brings back what is unchanged', async ({
  app,
  service,
}) => {
  // The first twenty share a password.
  const seedOf = (n: number) => Math.max(n, 20);
  const staff = (changed: (n: number) => boolean) =>
    vault(
      numbers(150).map((n) => ({
        title: `Site ${n}`,
        url: `https://site-${n}.example/login`,
        password: strong(changed(n) ? `new ${n}` : seedOf(n)),
      })),
    );
  const sandbox = await service({ data: { passwords: numbers(150).map(strong) } });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, field, text, row, pane, inspect } = screenOf(app);
  const list = page.getByRole('grid', { name: 'Fix list' });
  const tally = page.getByRole('status').filter({ hasText: / open/ });
  async function press(...keys: string[]) {
    for (const key of keys) await page.keyboard.press(key);
  }

  await auditInWindow(
    app,
    'vault',
    'staff-march.json',
    staff(() => false),
  );
  await expect(tally).toContainText('150 open');
  await row(/^Site 1 /).click();
  await inspect('table-pane');
  const [table, beside] = [await list.boundingBox(), await pane().boundingBox()];
  expect(beside!.x).toBeGreaterThan(table!.x + table!.width);
  await expect(list.locator('tr.line').nth(11)).toBeInViewport({ ratio: 1 });

  await button('Change password…').click();
  await expect(page.getByRole('dialog')).toContainText('site-1.example');
  await button('Open in the browser').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(
    app.call('openChangePassword', { id: 'latest', row: 1, host: 'other.example' }),
  ).rejects.toThrow();
  expect((await app.observed()).opened).toEqual(['https://site-1.example/.well-known/change-password']);
  await button('Close details').click();
  await button(/^Dismiss the reminder/).click();
  await expect(text('Delete the export.')).toBeHidden();

  await field('Status').selectOption('open');
  await field('Grouping').selectOption('password');
  await expect(row(/The password of Site 1, Site 2 and 18 others/)).toContainText('20 open');
  await list.focus();
  await press('ArrowLeft', 'Space');
  await expect(row(/^Site 2 /)).toBeHidden();
  await expect(tally).toContainText('20 selected');
  await press('d');
  await expect(tally).toContainText('130 open, 20 done');
  await press('ArrowDown', 'd', 'd', 'd');
  await expect(tally).toContainText('127 open, 23 done');
  await press('Shift+ArrowDown', 'Shift+ArrowDown', 'Shift+ArrowDown', 'Shift+ArrowUp', 'd');
  await expect(tally).toContainText('124 open, 26 done');
  await press('ControlOrMeta+a', 'd');
  await expect(text('Nothing is open')).toBeVisible();
  await press('ControlOrMeta+z');
  await expect(tally).toContainText('124 open, 26 done');
  await expect(list).toBeFocused();
  await press('ControlOrMeta+a', 'd');
  await expect(tally).toContainText(/^0 open, 150 done/);

  await auditInWindow(
    app,
    'vault',
    'staff-april.json',
    staff((n) => n % 50 !== 0),
  );
  await expect(tally).toContainText('3 open (3 marked done, but unchanged), 147 confirmed fixed');
  for (const at of [0, 1, 2])
    await expect(list.locator('tr.line').nth(at)).toContainText(
      new RegExp(`Site ${50 * (at + 1)}.*Marked done, but unchanged`),
    );
  await inspect('table-unchanged');
});

test('cards are selected by mouse, copied as inert text, and need a reason to be fixed by hand', async ({
  app,
  service,
}) => {
  const sandbox = await service({ data: { cards: numbers(6).map((n) => card(n)) } });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, text, row, inspect } = screenOf(app);
  const rows = numbers(30).map((n) => `${n === 1 ? '=' : ''}cus_${n},${card(n)}`);
  await auditInWindow(app, 'billing.csv', ['customer_id,card_number', ...rows].join('\n'));

  await row(/=cus_1 /).click();
  await row(/cus_4 /).click({ modifiers: ['Shift'] });
  await row(/cus_2 /).click({ modifiers: ['ControlOrMeta'] });
  await expect(text('3 selected')).toBeVisible();
  await inspect('table-cards');
  await page.keyboard.press('ControlOrMeta+c');
  await expect.poll(() => clipboardOf(app)).toMatch(/^Name\t.*\n'=cus_1\t.*\ncus_3\t.*\ncus_4\t.*\n$/);
  expect(await clipboardOf(app)).not.toContain('45320151');

  await page.keyboard.press('e');
  await expect(page.getByRole('dialog')).toContainText('unchanged in this export');
  await button('Record').click();
  await page.getByRole('dialog').getByLabel('Reason').fill('Blocked at the gateway');
  await button('Record').click();
  await expect(text('3 open, 3 other decisions')).toBeVisible();
  await expect(row(/cus_3 /)).toContainText(/Fixed by hand.*unchanged/);
});
