import { readFileSync, writeFileSync } from 'node:fs';
import { strong, vault } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

test('with no audit yet, each screen says what to do', async ({ app }) => {
  await app.launch({ welcomed: true });
  const { text, goTo, inspect } = screenOf(app);
  for (const [screen, words] of [
    ['History', 'No audits yet'],
    ['Exposures', 'No exposures to show'],
    ['Report', 'There is nothing to report on yet'],
    ['Activity', 'Nothing has happened yet'],
  ] as const) {
    await goTo(screen);
    await expect(text(words)).toBeVisible();
    await inspect(`empty-${screen.toLowerCase()}`);
  }
});

test('a report is previewed, saved as a pack and verified, and the log records it', async ({
  app,
  service,
}) => {
  const sandbox = await service({ data: { passwords: [strong(1)] } });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, field, text, row, tab, goTo, inspect } = screenOf(app);
  await app.audit('vault', [app.file('staff.json', vault([{ title: 'Quillfeather', password: strong(1) }]))]);
  await sandbox.close();
  await page.reload();

  await goTo('Report');
  const preview = page.frameLocator('iframe').locator('body');
  await field('Organisation').fill('Fennwick & Co <Ltd>');
  await expect(preview).toContainText('Fennwick & Co <Ltd>');
  await expect(preview).toContainText('Quillfeather');
  await inspect('report');
  await text('Pseudonyms in place of names').click();
  await expect(preview).not.toContainText('Quillfeather');
  await tab('Controls');
  await text('Screening against known passwords').click();
  await expect(text('Exceptions found: 1')).toBeVisible();
  await inspect('controls');

  await field('Format').selectOption('pack');
  const pack = await app.answerSaveDialog('evidence.zip');
  await button('Save the report…').click();
  await expect(text(/evidence\.zip/)).toBeVisible();

  await goTo('Verify a pack');
  await app.answerOpenDialog(pack);
  await button('Choose a pack…').click();
  await expect(text('The pack is intact.')).toBeVisible();
  await inspect('verify');
  const bytes = readFileSync(pack);
  bytes[500]! ^= 1;
  writeFileSync(app.path('changed.zip'), bytes);
  await app.drop([app.path('changed.zip')]);
  await expect(page.getByRole('alert')).toContainText(/fails verification.*report\./s);
  await inspect('verify-failed');

  await goTo('History');
  await row(/staff/)
    .getByRole('button', { name: /Delete/ })
    .click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /Delete/ })
    .click();
  await expect(text('No audits yet')).toBeVisible();
  await goTo('Activity');
  await expect(page.getByRole('row')).toContainText([/When/, /Delete/, /Export/, /Look-up/, /Import/]);
  await inspect('activity');
  const log = await app.answerSaveDialog('activity.csv');
  await button('Export the log…').click();
  await expect(text(/activity\.csv/)).toBeVisible();
  expect(readFileSync(log, 'utf8')).toContain('The audit was deleted.');
});
