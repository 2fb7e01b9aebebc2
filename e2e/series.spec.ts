import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { vault } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';
import { browserExport, strongPassword } from './support/vaults.ts';
import { DATA_KEY, openTestDatabase } from '../src/core/testing/database.ts';

test('the preview names the series, another can be picked, and an audit moves to a renamed one', async ({
  app,
}) => {
  const { button, field, text, row, tab, choose, inspect, unfold } = screenOf(app);
  const content = browserExport([1, 2, 3].map(strongPassword));
  await app.launch({ welcomed: true });
  await app.commandLine('vault', app.file('staff.csv', content));
  await app.menu('new');
  await app.answerOpenDialog(app.file('renamed.csv', content));
  await button('Choose a file…').click();
  await unfold('Options');
  await expect(text('Joins “staff”, because most of this input')).toBeVisible();
  await inspect('series-preview');
  await app.page.getByRole('combobox', { name: 'Series', exact: true }).selectOption('A new series');
  await field('New series').fill('Servers');
  await button('Audit without sending anything').click();

  await tab('History');
  await button('Move renamed.csv').click();
  await app.page.getByRole('combobox', { name: 'Series', exact: true }).selectOption('staff');
  await inspect('series-move');
  await button('Move').click();
  await choose('More', 'Rename…');
  await expect(field('Name')).toHaveValue('staff');
  await field('Name').fill('Staff vault');
  await button('Rename').click();
  await expect.poll(() => app.call('listSeries', {})).toMatchObject([{ name: 'Staff vault', audits: 2 }]);
  await expect(app.page.locator('h1')).toHaveText('Staff vault');
  await expect(row(/\.csv/)).toHaveCount(2);
});

test('a released data folder opens, its shared marks are reviewed, and retention says what it removed', async ({
  app,
}) => {
  const { button, text, inspect } = screenOf(app);
  mkdirSync(app.dataFolder, { recursive: true });
  copyFileSync(
    join(import.meta.dirname, '..', 'test', 'released', 'format-1', 'audits.db'),
    join(app.dataFolder, 'audits.db'),
  );
  const page = await app.launch({ welcomed: true, env: { EXPOSURE_AUDIT_DATA_KEY: DATA_KEY } });
  const audits = await app.call('listAudits', {});
  const { series } = audits.find(({ name }) => name === 'bitwarden_export_20260406.json')!;
  await page.getByRole('region', { name: 'Series' }).getByTitle(series, { exact: true }).click();
  const review = page.getByRole('table', { name: 'Marks to review' });
  await expect(review).toContainText('Accounts');
  await inspect('marks-review');
  await button('They are right for this vault').click();
  await expect(review).toBeHidden();

  const db = openTestDatabase(app.dataFolder);
  db.exec(`UPDATE audits SET facts = json_set(facts, '$.startedAt', '2020-01-05T09:00:00.000Z') WHERE number = 1;
    INSERT INTO settings VALUES ('retentionDays', '1825')`);
  db.close();
  await app.audit('vault', [app.file('notes.json', vault([{ title: 'Note', password: '' }]))]);
  await expect(
    text(/Removed \d+ audits? older than .* \(Vault, 5 Jan 2020, kept for re-checks\)/),
  ).toBeVisible();
});
