import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pdfPages, zipMembers } from '../src/core/report/testing/readers.ts';
import { strong, vault } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

test('a report is previewed, saved as a pack and verified, and the log records it', async ({
  app,
  service,
}) => {
  const sandbox = await service({ data: { passwords: [strong(1)] } });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, field, text, tab, goTo, inspect } = screenOf(app);
  await app.audit('vault', [app.file('staff.json', vault([{ title: 'Quillfeather', password: strong(1) }]))]);
  await sandbox.close();
  await page.reload();

  await goTo('Reports');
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

  // A drag comes in over the window's edge, and is dropped where the preview is.
  await tab('Preview');
  await expect(preview).toBeVisible();
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [pack], dragOperationsMask: 1 };
  await devtools.send('Input.dispatchDragEvent', { type: 'dragEnter', x: 5, y: 400, data });
  await expect(page.locator('iframe')).toBeHidden();
  for (const type of ['dragOver', 'drop'] as const)
    await devtools.send('Input.dispatchDragEvent', { type, x: 800, y: 400, data });
  await expect(text('The pack is intact.')).toBeVisible();
  await inspect('verify');
  const bytes = readFileSync(pack);
  bytes[500]! ^= 1;
  writeFileSync(app.path('changed.zip'), bytes);
  await app.drop([app.path('changed.zip')]);
  await expect(page.getByRole('alert')).toContainText(/fails verification.*report\./s);
  await inspect('verify-failed');

  await app.call('deleteAudit', { id: 'latest' });
  await app.menu('activity');
  await expect(page.getByRole('row')).toContainText([/When/, /Delete/, /Export/, /Look-up/, /Import/]);
  await inspect('activity');
  const log = await app.answerSaveDialog('activity.csv');
  await button('Export the log…').click();
  await expect(text(/activity\.csv/)).toBeVisible();
  expect(readFileSync(log, 'utf8')).toContain('The audit was deleted.');
});

test('folders are given an owner together, and handouts and a reviewed report are saved', async ({
  app,
  service,
}) => {
  const sandbox = await service({ data: { passwords: [strong(1)] } });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, field, text, row, everything, goTo, inspect } = screenOf(app);
  const entries = ['Bank', 'Office', 'Shop', 'Yard'].map((folder) => ({
    title: `${folder} login`,
    password: strong(1),
    folder,
  }));
  await app.audit('vault', [app.file('staff.json', vault(entries))]);
  await page.getByRole('region', { name: 'Series' }).getByRole('button').click();

  await everything('Folders');
  await field('Select Bank').check();
  await field('Select Shop').click({ modifiers: ['Shift'] });
  await inspect('folders-selected');
  await button('Assign an owner…').click();
  await expect(text('Assign an owner to 3 folders')).toBeVisible();
  await page.getByRole('dialog').getByLabel('Owner').fill('Accounts');
  await inspect('assign-owner');
  await button('Assign').click();
  await expect(row(/Accounts/)).toHaveCount(3);

  const parent = app.path('lists');
  mkdirSync(parent);
  await app.answerOpenDialog(parent);
  await button('Save handouts for owners…').click();
  await expect(text(/Saved .*-handouts/)).toBeVisible();
  const folder = join(parent, readdirSync(parent)[0]!);
  expect(readdirSync(folder).sort()).toEqual([
    'Accounts.eml',
    'Accounts.pdf',
    'Unassigned.eml',
    'Unassigned.pdf',
  ]);

  await goTo('Reports');
  const preview = page.frameLocator('iframe').locator('body');
  await expect(preview).toContainText('Confidential');
  await field('Reviewer').fill('Head of IT');
  await field('Marking on each page').fill('Board only');
  await expect(preview).toContainText(/Board only.*Head of IT.*as typed/s);
  await inspect('report-review');
  await app.answerOpenDialog(parent);
  await button('Save handouts for owners…').click();
  await expect.poll(() => existsSync(join(`${folder}-2`, 'Accounts.eml'))).toBe(true);
});

test("a period's pack is saved, and verified against an earlier one", async ({ app, service }) => {
  const sandbox = await service({ data: { passwords: [strong(1)] } });
  const page = await app.launch({ welcomed: true, account: sandbox.account });
  const { button, field, text, goTo, inspect } = screenOf(app);
  const files = [app.file('staff.json', vault([{ title: 'Quillfeather', password: strong(1) }]))];
  const { id } = await app.audit('vault', files);
  await page.reload();
  await goTo('Reports');
  await field('Scope, in your words').fill('The staff vault');
  // An audit that ends meanwhile does not take the place of the one being reported on.
  await app.audit('vault', files);
  await expect(field('Audit').locator('option')).toHaveCount(2);
  await expect(field('Audit')).toHaveValue(id);
  await expect(field('Scope, in your words')).toHaveValue('The staff vault');
  const packs = [];
  for (const name of ['first.zip', 'second.zip']) {
    await button('Evidence for a period…').click();
    await text('Record a review').click();
    await page.getByRole('dialog').getByLabel('Reviewer').fill('Ambrose');
    if (packs.length === 0) await inspect('period');
    packs.push(await app.answerSaveDialog(name));
    await button('Save the pack…').click();
    await expect(text(new RegExp(name))).toBeVisible();
    await expect(button('Evidence for a period…')).toBeFocused();
  }
  expect(String((await zipMembers(packs[0]!)).get('period.json'))).toContain('Ambrose');
  await button('Evidence for a period…').click();
  await field('Save as').selectOption('pdf');
  await inspect('period-report');
  const alone = await app.answerSaveDialog('quarter.pdf');
  await page.getByRole('dialog').getByRole('button', { name: 'Save the report…' }).click();
  await expect(text(/quarter\.pdf/)).toBeVisible();
  expect(pdfPages(alone)[0]).toContain(': 1 password.');

  await app.menu('verify');
  await app.answerOpenDialog(packs[1]!);
  await button('Choose a pack…').click();
  await expect(text(/2 audits, in a workspace of 1 series/)).toBeVisible();
  await expect(page.locator('h1')).toBeFocused();
  await app.answerOpenDialog(packs[0]!);
  await button('Choose an earlier pack…').click();
  await expect(text(/The activity log is unchanged/)).toBeVisible();
  await inspect('verify-history');
});
