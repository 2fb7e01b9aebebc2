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
  const { button, text, row, answer, pane, inspect } = screenOf(app);
  const list = page.getByRole('grid', { name: 'To do' });
  const tally = page.getByRole('status').filter({ hasText: / open/ });
  async function press(...keys: string[]) {
    for (const key of keys) await page.keyboard.press(key);
  }

  await auditInWindow(
    app,
    'staff-march.json',
    staff(() => false),
  );
  await expect(tally).toContainText('150 open');
  await expect(answer()).toContainText('131 passwords are exposed, in 150 logins.');
  await button('Start fixing').click();
  await expect(pane()).toContainText('site-1.example');
  await inspect('table-pane');
  const [table, beside] = [await list.boundingBox(), await pane().boundingBox()];
  expect(beside!.x).toBeGreaterThan(table!.x + table!.width);
  await expect(list.locator('tr.line').nth(8)).toBeInViewport({ ratio: 1 });
  await expect(answer()).toBeInViewport({ ratio: 1 });

  await button('Change password…').click();
  await expect(page.getByRole('dialog')).toContainText('site-1.example');
  await button('Open in the browser').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(
    app.call('openChangePassword', { id: 'latest', row: 1, host: 'other.example' }),
  ).rejects.toThrow();
  expect((await app.observed()).opened).toEqual(['https://site-1.example/.well-known/change-password']);
  await button('Close details').click();
  await text('Delete the export.').click();
  await button(/^Dismiss the reminder/).click();
  await expect(text('Delete the export.')).toBeHidden();

  await expect(row('One exposed password, in 20 logins')).toBeVisible();
  await list.focus();
  await press('Home', 'ArrowLeft', 'Space');
  await expect(row(/^Site 2 /)).toBeHidden();
  await expect(tally).toContainText('20 selected');
  await press('d');
  await expect(tally).toContainText('130 open, 20 done');
  await press('d', 'd', 'd');
  await expect(tally).toContainText('127 open, 23 done');
  await expect(list.locator('tr.line').first()).toContainText('Site 24');
  await press('Shift+ArrowDown', 'Shift+ArrowDown', 'Shift+ArrowDown', 'Shift+ArrowUp', 'd');
  await expect(tally).toContainText('124 open, 26 done');
  await press('ControlOrMeta+a', 'd');
  await expect(text('You have finished the list')).toBeVisible();
  await expect(button(/^150 Exposed/)).toContainText('0 to do');
  await expect(app.page.locator('.table-frame')).toBeFocused();
  await inspect('table-finished');
  await press('ControlOrMeta+z');
  await expect(tally).toContainText('124 open, 26 doneUndone.');
  await expect(list).toBeFocused();
  await press('ControlOrMeta+a', 'd');
  await expect(tally).toContainText(/^0 open, 150 done/);

  await auditInWindow(
    app,
    'staff-april.json',
    staff((n) => n % 50 !== 0),
  );
  await expect(tally).toContainText('3 open, 147 confirmed fixed');
  for (const at of [0, 1, 2])
    await expect(list.locator('tr.line').nth(at)).toContainText(
      new RegExp(`Site ${50 * (at + 1)}.*Marked done, but unchanged`),
    );
  await expect(answer()).toContainText(
    /150 changes since .*: 147 confirmed fixed · 3 marked done, but unchanged/,
  );
  await inspect('table-unchanged');
  await button('147 confirmed fixed').click();
  await expect(page.getByRole('grid').locator('tr.line').first()).toContainText('Confirmed fixed');
  await expect(row(/^Site 50 /)).toBeHidden();
});

test('marking one login after another never meets the heading of a group', async ({ app, service }) => {
  const sandbox = await service({ data: { passwords: [1, 2].map(strong) } });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, pane } = screenOf(app);
  const entries = [1, 1, 2, 2].map((seed, at) => ({ title: `Site ${at + 1}`, password: strong(seed) }));
  await app.audit('vault', [app.file('staff.json', vault(entries))]);
  await page.getByRole('region', { name: 'Series' }).getByRole('button').click();
  await button('Start fixing').click();
  for (const n of [1, 2, 3, 4]) {
    await expect(pane().getByRole('heading').first()).toHaveText(`Site ${n}`);
    // The third is marked from inside its pane, which goes and takes the focus with it.
    if (n === 3) await pane().getByRole('button').first().focus();
    await page.keyboard.press('d');
    await expect(page.locator('.table-news')).toContainText(`${4 - n} open, ${n} done`);
  }
});

test('cards are selected by mouse, copied as inert text, and need a reason to be fixed by hand', async ({
  app,
  service,
}) => {
  const sandbox = await service({ data: { cards: numbers(6).map((n) => card(n)) } });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, text, row, everything, inspect } = screenOf(app);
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
  await everything();
  await expect(row(/cus_3 /)).toContainText(/Fixed by hand.*unchanged/);
});
