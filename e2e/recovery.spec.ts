import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import keytar from 'keytar';
import { searchWhile } from '../src/core/testing/search.ts';
import { expect, test, type App } from './support/app.ts';
import { screenOf } from './support/screens.ts';
import { browserExport, strongPassword } from './support/vaults.ts';

const PASSPHRASE = 'plover cinder maple orbit';

function audit(app: App) {
  return app.audit('vault', [app.file('staff.csv', browserExport([1, 2].map(strongPassword)))], {
    offline: true,
  });
}

async function emptyKeychain(app: App) {
  await app.quit();
  for (const { account } of await keytar.findCredentials(app.keychainService))
    await keytar.deletePassword(app.keychainService, account);
}

test('the overview asks once for the recovery key to be kept, and that key opens the workspace again', async ({
  app,
}) => {
  const { button, field, text, tab, goTo, inspect } = screenOf(app);
  await app.launch({ welcomed: true });
  await app.audit('vault', 'sample');
  await goTo('Overview');
  await expect(text('The samples are invented.')).toBeVisible();
  await expect(text('Keep your recovery key.')).toBeHidden();
  await audit(app);
  await expect(text('Keep your recovery key.')).toBeVisible();
  await inspect('recovery-prompt');
  const key = await app.dataKey();
  expect(JSON.stringify(app.ipcReplies())).not.toContain(key);

  await button('Show the key…').click();
  await expect(app.page.getByRole('dialog')).toContainText(key);
  await inspect('recovery-key');
  await button('Copy').click();
  await expect(button('Copied')).toBeVisible();
  expect(await app.electron.evaluate(({ clipboard }) => clipboard.readText())).toBe(key);
  await app.page.emulateMedia({ media: 'print' });
  await expect(app.page.locator('.recovery-key')).toBeVisible();
  await expect(app.page.locator('main')).toBeHidden();
  await app.page.emulateMedia({ media: null });
  await button('Done').click();
  await expect(text('Keep your recovery key.')).toBeHidden();

  await emptyKeychain(app);
  const before = readFileSync(join(app.dataFolder, 'audits.db'));
  await app.launch();
  await expect(text('“Default” needs its key')).toBeVisible();
  await inspect('recovery');
  await button('Enter the key…').click();
  await field('Recovery key').fill('0'.repeat(64));
  await button('Open the workspace').click();
  await expect(text("That is not this workspace's recovery key.")).toBeVisible();
  await inspect('recovery-wrong-key');
  expect(readFileSync(join(app.dataFolder, 'audits.db')).equals(before)).toBe(true);
  expect(await keytar.findCredentials(app.keychainService)).toEqual([]);
  await field('Recovery key').fill(key);
  await button('Open the workspace').click();
  await expect(field('Repeat staff')).toBeVisible();
  await expect(text('Keep your recovery key.')).toBeHidden();
  await goTo('Settings');
  await tab('Workspace');
  await button('Show the recovery key…').click();
  await expect(app.page.getByRole('dialog')).toContainText(key);
});

test('with the key lost, a backup is restored, or the workspace starts afresh', async ({ app }) => {
  const { button, field, text, inspect } = screenOf(app);
  await app.launch({ welcomed: true });
  await audit(app);
  const backup = await app.answerSaveDialog('audits.age');
  await app.call('saveBackup', { password: PASSPHRASE });

  await emptyKeychain(app);
  await app.launch();
  await app.answerOpenDialog(backup);
  await button('Choose a backup…').click();
  await field('Passphrase').fill(PASSPHRASE);
  await button('Restore').click();
  await expect(text(/^Restored 1 audit.*set-aside-/)).toBeVisible();
  await expect(field('Repeat staff')).toBeVisible();

  await emptyKeychain(app);
  await app.launch();
  await button('Set it aside…').click();
  await inspect('recovery-set-aside');
  await button('Set aside and start afresh').click();
  await expect(text(/The database is kept in the folder set-aside-/)).toBeVisible();
  await expect(app.page.getByRole('navigation')).toBeVisible();
  expect(await app.call('listAudits', {})).toEqual([]);
  expect(readdirSync(app.dataFolder).filter((name) => name.startsWith('set-aside-'))).toHaveLength(2);

  await test.step('the command line can restore while the window has the workspace open', async () => {
    expect(await app.commandLineReading(PASSPHRASE, 'restore', backup, '--password-stdin')).toMatchObject({
      status: 0,
    });
    await screenOf(app).goTo('Overview');
    await expect(field('Repeat staff')).toBeVisible();
  });
});

test('a released workspace whose key is lost is encrypted under the present one, when the user chooses', async ({
  app,
}) => {
  const { button, text, inspect } = screenOf(app);
  mkdirSync(app.dataFolder);
  copyFileSync(
    join(import.meta.dirname, '..', 'test', 'released', 'format-1', 'audits.db'),
    join(app.dataFolder, 'audits.db'),
  );
  await app.launch();
  await expect(text(/the key that its latest audit used is not at hand/)).toBeVisible();
  await inspect('recovery-released');
  await button('Use this key…').click();
  await inspect('recovery-present-key');
  await button('Encrypt under this key').click();
  await expect(text('Keep your recovery key.')).toBeVisible();
  expect(await app.call('listAudits', {})).toHaveLength(8);
  expect(searchWhile(app.dataFolder, ['Payroll', 'ann@north.example']).end().found).toEqual([]);
});
