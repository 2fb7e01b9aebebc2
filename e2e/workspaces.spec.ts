import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import keytar from 'keytar';
import { expect, test, type App } from './support/app.ts';
import { expectWhole, halfWay, LONG_VAULT, slowingService } from './support/half-way.ts';
import { privateKeyring } from './support/keyring.ts';
import { screenOf } from './support/screens.ts';
import { browserExport, strongPassword } from './support/vaults.ts';

const PASSPHRASE = 'plover cinder maple orbit';
const SERVICE = { data: { passwords: [1, 2].map(strongPassword) } };

function windowTitle(app: App) {
  return app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.getTitle());
}

async function expectShown(app: App, name: string) {
  await expect(screenOf(app).button(`Workspace: ${name}`)).toBeVisible();
  await expect.poll(() => windowTitle(app)).toBe(`${name} – Exposure Audit`);
}

test('two clients are created, audited, switched between, renamed and deleted', async ({ app, service }) => {
  test.slow();
  const { button, field, text, tab, goTo, inspect } = screenOf(app);
  const page = await app.launch({ welcomed: true, account: (await service(SERVICE)).account });
  const openSwitcher = () => button(/^Workspace: /).click();
  await expectShown(app, 'Default');

  const signers = new Set([(await app.call('appState', {})).signerFingerprint]);
  for (const [name, file, passwords] of [
    ['Acme Ltd', 'acme staff.csv', [1, 2, 3]],
    ['Birch & Daughters', 'birch shop.csv', [1, 4]],
  ] as const) {
    await openSwitcher();
    await button('New workspace…').click();
    await field('Name').fill(name);
    await button('Create').click();
    await expectShown(app, name);
    await app.answerOpenDialog(app.file(file, browserExport(passwords.map(strongPassword))));
    await button('Choose a file…').click();
    await button('Check for exposure').click();
    await expect(page.getByRole('tab', { name: 'Details' })).toBeVisible();
    await goTo('Settings');
    await tab('Audits');
    await expect(field('Organisation')).toHaveValue('');
    await field('Organisation').fill(name);
    await button('Save').click();
    await expect(text('The settings are saved.')).toBeVisible();
    signers.add((await app.call('appState', {})).signerFingerprint);
  }
  expect(signers.size).toBe(3);

  await openSwitcher();
  await expect(button(/^Acme Ltd/)).toContainText('2 open in 1 series, 2 to fix now');
  await expect(button(/^Birch/)).toContainText('1 open in 1 series');
  await expect(button(/^Default/)).toContainText('No audits');
  await inspect('workspaces');
  await button(/^Acme Ltd/).click();
  await expectShown(app, 'Acme Ltd');
  await expect(page.locator('body')).toContainText('acme staff');
  await expect(page.locator('body')).not.toContainText(/birch|settings are saved/i);
  expect(await app.call('settings', {})).toMatchObject({ organisation: 'Acme Ltd' });

  await openSwitcher();
  await button('Rename Acme Ltd').click();
  await field('Name').fill('birch & daughters');
  await button('Rename').click();
  await expect(text('A workspace already goes by that name.')).toBeVisible();
  await field('Name').fill('Acme');
  await button('Rename').click();
  await button('Close').click();
  await expectShown(app, 'Acme');

  await test.step('the app opens where it was left, and a second start can name another', async () => {
    await app.restart();
    await expectShown(app, 'Acme');
    expect(await app.commandLine('app', '--workspace', 'Acme Ltd')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no workspace of that name'),
    });
    const handed = app.file('handed.csv', 'a');
    expect((await app.commandLine('--workspace', 'Birch & Daughters', 'app', handed)).status).toBe(0);
    await expect(app.page.getByRole('dialog')).toContainText('handed.csv');
    await button('Close').click();
    await expectShown(app, 'Birch & Daughters');
  });

  await test.step('the command line can delete one that the window has left, and the window its own', async () => {
    const remove = (name: string) => app.commandLine('workspace', 'delete', name, '--confirm', name);
    expect((await remove('Birch & Daughters')).stderr).toContain('in use');
    expect((await remove('Acme')).status).toBe(0);
    await openSwitcher();
    await button('Delete Birch & Daughters').click();
    await field('Type its name to confirm').fill('Birch');
    await expect(button('Delete')).toBeDisabled();
    await inspect('workspace-delete');
    await field('Type its name to confirm').fill('Birch & Daughters');
    await button('Delete').click();
    await expectShown(app, 'Default');
    expect(readdirSync(join(app.dataFolder, 'workspaces'))).toEqual([]);
    const entries = await keytar.findCredentials(app.keychainService);
    expect(entries.map(({ account }) => account).sort()).toEqual(['account', 'data-key']);
  });
});

test('an audit goes on unseen after a switch, and no draft, file or preview follows', async ({
  app,
  service,
}) => {
  const sandbox = await slowingService(service);
  await app.commandLine('workspace', 'create', 'Acme');
  await app.launch({ welcomed: true, account: sandbox.account, args: ['--workspace', 'Acme'] });
  const acme = await app.call('workspace', {});
  const sample = await app.audit('emails', 'sample');
  const preview = await app.call('previewReport', { id: sample.id });
  const previewStatus = () =>
    app.electron.evaluate(
      async ({ session }, url) => (await session.fromPartition('window').fetch(url)).status,
      preview.url,
    );
  expect(await previewStatus()).toBe(200);
  const job = await app.startAudit('vault', [app.file('payroll.csv', LONG_VAULT)]);
  const files = await app.tokens([app.file('draft.csv', browserExport([strongPassword(1)]))]);
  await app.call('openDraft', { kind: 'vault', input: { files } });
  await halfWay(sandbox);

  await app.showWorkspace('default');
  const sentBefore = app.ipcReplies().length;
  const refused = (code: string) => ({ ok: false, problem: { code } });
  expect(await app.call('jobs', {})).toEqual([]);
  expect(await app.attempt('startDraft', { choices: {} })).toMatchObject(refused('draft-closed'));
  expect(await app.attempt('openDraft', { kind: 'vault', input: { files } })).toMatchObject(
    refused('file-unknown'),
  );
  expect(await app.attempt('deleteWorkspace', { id: acme.id, typedName: 'Acme' })).toMatchObject(
    refused('workspace-in-use'),
  );
  expect(await previewStatus()).toBe(404);

  // Long enough, and unwatched, for a notification.
  await app.electron.evaluate(({ BrowserWindow }) => {
    BrowserWindow.getAllWindows()[0]!.hide();
    const { now } = Date;
    Date.now = () => now() + 60_000;
  });
  sandbox.setLatency(0);
  await expect
    .poll(() => app.diagnostics().filter((line) => line.startsWith('job-ended')), { timeout: 60_000 })
    .toHaveLength(2);
  expect((await app.observed()).notifications).toEqual([]);
  expect(JSON.stringify(app.ipcReplies().slice(sentBefore))).not.toMatch(new RegExp(`payroll|${job.jobId}`));
  expect(await app.call('listAudits', {})).toEqual([]);

  await app.showWorkspace(acme.id);
  expectWhole(sandbox, await app.call('audit', { id: 'latest' }));
});

test('a backup restored under a fresh keyring carries on where it left off', async ({ app, service }) => {
  test.skip(process.platform !== 'linux', 'It starts a GNOME Keyring of its own.');
  const { button, field, text, tab, goTo, inspect } = screenOf(app);
  const { account } = await service(SERVICE);
  await app.commandLine('workspace', 'create', 'Acme');
  await app.launch({ welcomed: true, account, args: ['--workspace', 'Acme'] });
  const first = await app.audit(
    'vault',
    [app.file('staff.csv', browserExport([1, 2, 3].map(strongPassword)))],
    { keep: true },
  );
  const accepted = { kind: 'accepted', owner: 'IT', reason: 'Retired soon', until: '2099-01-01' } as const;
  await app.call('decideMany', { id: first.id, on: { items: [1] }, decision: accepted });
  await app.call('saveSettings', { retentionDays: 30 });
  const { signerFingerprint } = await app.call('appState', {});

  await goTo('Settings');
  await tab('Workspace');
  await expect(button('Restore…')).toBeDisabled();
  await button('Back up…').scrollIntoViewIfNeeded();
  await inspect('backup-settings');
  await button('Back up…').click();
  await field('Passphrase').fill(PASSPHRASE);
  await field('The same again').fill('plower');
  await expect(button('Save the backup…')).toBeDisabled();
  await inspect('backup');
  await field('The same again').fill(PASSPHRASE);
  const backup = await app.answerSaveDialog('acme.age');
  await button('Save the backup…').click();
  await expect(text('Saved acme.age.')).toBeVisible();
  await app.quit();

  rmSync(app.dataFolder, { recursive: true });
  await using keyring = await privateKeyring(app);
  await app.launch({ env: keyring.env });
  expect((await app.call('appState', {})).signerFingerprint).not.toBe(signerFingerprint);
  await inspect('welcome-restore');
  await app.answerOpenDialog(backup);
  await button('Restore a backup').click();
  await field('Passphrase').fill('not the one');
  await button('Restore').click();
  await expect(text('That passphrase does not open the backup.')).toBeVisible();
  await inspect('restore');
  await field('Passphrase').fill(PASSPHRASE);
  await button('Restore').click();
  await expect(text(/^Restored 1 audit.*Retention is now off/)).toBeVisible();
  expect(await app.call('appState', {})).toMatchObject({ signerFingerprint, access: { credentials: null } });

  await app.restart({ env: keyring.env, account });
  expect(await app.call('appState', {})).toMatchObject({ signerFingerprint });
  const { audit: recheck } = await app.ended(await app.call('recheckAudit', { id: first.id }));
  expect(recheck).toMatchObject({ status: 'complete', totals: { items: { password: { exposed: 2 } } } });
  const next = await app.audit('vault', [
    app.file('staff.csv', browserExport([1, 9, 3].map(strongPassword))),
  ]);
  expect((await app.call('compare', { oldId: first.id, newId: next.id })).counts).toMatchObject({
    fixed: 1,
    unknown: 0,
  });
  expect((await app.call('items', { id: next.id })).rows[0]!.decision).toMatchObject({
    ...accepted,
    lapsed: null,
  });
  expect(JSON.stringify(app.ipcReplies()) + app.output).not.toContain(PASSPHRASE);
  await app.quit();
});

test('a process is told to end once, since a message to one that is exiting can crash the app', async ({
  app,
}) => {
  test.skip(process.platform === 'win32', 'Windows cannot pause a process.');
  await app.launch({ welcomed: true });
  const ids = [];
  for (const name of ['One', 'Two', 'Three']) ids.push((await app.call('createWorkspace', { name })).id);
  const children = await app.electron.evaluateHandle(({ utilityProcess }) => {
    const all: { child: Electron.UtilityProcess; types: string[] }[] = [];
    const fork = utilityProcess.fork.bind(utilityProcess);
    utilityProcess.fork = (...args) => {
      const child = fork(...args);
      const [types, post] = [[] as string[], child.postMessage.bind(child)];
      child.postMessage = (message: { type: string }) => {
        types.push(message.type);
        // Paused, it is still there to be told again at the next switch.
        if (message.type === 'end' && all[0]?.child === child) process.kill(child.pid!, 'SIGSTOP');
        post(message);
      };
      all.push({ child, types });
      return child;
    };
    return all;
  });
  const types = () => children.evaluate((all) => all[0]!.types);
  await app.showWorkspace(ids[0]!);
  await app.call('listAudits', {});
  await app.showWorkspace(ids[1]!);
  await expect.poll(types).toContain('end');
  await app.showWorkspace(ids[2]!);
  const sent = await types();
  expect(sent.slice(sent.indexOf('end'))).toEqual(['end']);
});
