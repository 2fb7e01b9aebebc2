import { openTestDatabase } from '../src/core/testing/database.ts';
import { strong, vault } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

const ANN = 'ann@firm.example';
const login = (title: string, seed: number) => ({ title, password: strong(seed), username: ANN });

test('two dropped vaults, what they share, a search, and news from a re-check that fell due', async ({
  app,
  service,
}) => {
  const sandbox = await service({ data: { passwords: [strong(1)], addresses: [ANN] } });
  const { button, field, text, row, unfold, goTo, inspect } = screenOf(app);
  await app.launch({ welcomed: true, account: sandbox.account });
  await goTo('Overview');
  await expect(text('No audits yet')).toBeVisible();
  await app.drop([
    app.file('staff.json', vault([login('Bank', 1), login('Wiki', 2), login('Mail', 3)])),
    app.file('servers.json', vault([login('Router', 1), login('Backup', 4)])),
  ]);
  for (const place of ['File 1 of 2. Nothing', 'File 2 of 2. Nothing']) {
    await expect(text(place)).toBeVisible();
    // The choice carries to the next file.
    if (place.startsWith('File 1')) {
      await unfold('Options');
      await field('Keep for re-checks').check();
    }
    await button('Check for exposure').click();
  }
  await expect(row(/staff/)).toContainText('1 password and 1 address exposed');
  await expect(app.page.getByRole('region', { name: 'Passwords shared between vaults' })).toContainText(
    /2 entries in 2 vaults/,
  );

  await field('Find a person or site').fill(ANN);
  await expect(text('1 person in what')).toBeVisible();
  await inspect('overview-search');
  await field('Find a person or site').fill('nobody');
  await button('Clear the search').press('Enter');
  await expect(field('Find a person or site')).toBeFocused();
  await button('Re-check all').click();
  await expect(text('Re-checked 2 series: nothing new.')).toBeVisible();
  await field('Repeat staff').selectOption('Weekly');
  await expect(text('“staff” will be re-checked')).toBeVisible();

  await app.quit();
  const db = openTestDatabase(app.dataFolder, await app.dataKey());
  db.exec(`UPDATE audits SET facts = json_set(facts, '$.startedAt', strftime('%FT%TZ', 'now', '-8 days'))`);
  db.close();
  sandbox.addData({ passwords: [strong(2), strong(4)] });
  await app.launch();
  await expect(text('Re-checked 1 series: 1 new match.')).toBeVisible();
  await expect(button(/Look at 1 new match in “staff”/)).toBeVisible();
  await inspect('overview');
  await button(/Look at 1 new match/).click();
  await expect(row(/Wiki/)).toContainText('New');
  await expect(button('1 new or worse')).toHaveAttribute('aria-pressed', 'true');
  await expect(row(/Bank/)).toBeHidden();
  await goTo('Overview');
  await expect(button(/in “staff” now/)).toBeVisible();
  await expect(button(/Look at/)).toBeHidden();

  // The other series was not due, so its news is all that is left to tell.
  await button('Re-check all').click();
  await expect(text('Re-checked 2 series: 1 new match.')).toBeVisible();
});
