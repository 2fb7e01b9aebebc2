import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test, type App } from './support/app.ts';
import { halfWay, LONG_VAULT, slowingService } from './support/half-way.ts';

const replies = (app: App, name: string) =>
  app.ipcReplies().flatMap((sent) => (sent.name === name ? [sent.reply] : []));
const openedFiles = (app: App) =>
  replies(app, 'takeOpenedFiles').flatMap((reply) =>
    (reply as { value: { name: string }[] }).value.map(({ name }) => name),
  );

test('files open with the app, and a second start hands its file to the first', async ({ app }) => {
  await app.launch({ args: [app.file('first.csv', 'a')] });
  await expect.poll(() => openedFiles(app)).toEqual(['first.csv']);

  expect((await app.commandLine('app', app.file('second ü.csv', 'b'))).status).toBe(0);
  await expect.poll(() => openedFiles(app)).toEqual(['first.csv', 'second ü.csv']);
  expect(app.electron.windows()).toHaveLength(1);
  expect(app.diagnostics().filter((line) => line === 'started')).toHaveLength(1);
});

test('the window comes back with its place, size, zoom and theme', async ({ app }) => {
  const bounds = { x: 120, y: 90, width: 900, height: 640 };
  const look = () =>
    app.electron.evaluate(({ BrowserWindow, nativeTheme }) => {
      const window = BrowserWindow.getAllWindows()[0]!;
      return {
        bounds: window.getBounds(),
        zoom: window.webContents.getZoomLevel(),
        theme: nativeTheme.themeSource,
      };
    });
  await app.launch();
  await app.call('saveSettings', { theme: 'dark' });
  await app.electron.evaluate(({ BrowserWindow }, bounds) => {
    const window = BrowserWindow.getAllWindows()[0]!;
    window.setBounds(bounds);
    window.webContents.setZoomLevel(1);
  }, bounds);
  await expect.poll(look).toEqual({ bounds, zoom: 1, theme: 'dark' });
  await app.restart();
  await expect.poll(look).toEqual({ bounds, zoom: 1, theme: 'dark' });
});

test('the menu and the file dialogs work as the desktop expects', async ({ app }) => {
  await app.launch({ welcomed: true });

  await test.step('dialogs start where the last one ended, and open when the Documents folder is gone', async () => {
    await app.electron.evaluate(({ app: electron }) => {
      electron.getPath = () => {
        throw new Error("Failed to get 'documents' path");
      };
    });
    const [vault, log] = [app.file('vault.csv', 'a'), app.path('log.csv')];
    for (let turn = 0; turn < 2; turn++) {
      await app.answerOpenDialog(vault);
      await app.call('chooseFiles', { purpose: 'audit' });
      await app.answerSaveDialog('log.csv');
      await app.call('saveActivity', {});
    }
    const [firstOpen, firstSave, secondOpen, secondSave] = (await app.observed()).dialogs.map(
      ({ defaultPath }) => defaultPath as string,
    );
    expect([firstOpen, dirname(firstSave!)]).toEqual([undefined, '.']);
    expect([secondOpen, dirname(secondSave!)]).toEqual([dirname(vault), dirname(log)]);
    expect(readFileSync(log, 'utf8')).toContain('time_utc');
  });

  await test.step('each menu command has a shortcut of its own, and reaches the page', async () => {
    const items = await app.electron.evaluate(({ Menu }) =>
      Menu.getApplicationMenu()!.items.flatMap(({ submenu }) =>
        submenu!.items.map(({ id, accelerator }) => ({ id, accelerator })),
      ),
    );
    const shortcuts = items.flatMap(
      ({ accelerator }) => accelerator?.replace('CommandOrControl', 'CmdOrCtrl') ?? [],
    );
    expect(new Set(shortcuts).size).toBe(shortcuts.length);
    const commands = items.filter(({ id }) => id);
    expect(commands.filter(({ accelerator }) => accelerator)).toHaveLength(9);
    for (const { id } of commands) await app.menu(id as never);
    expect(replies(app, 'event')).toEqual(commands.map(({ id }) => ({ type: 'menu', command: id })));
  });
});

test('a long audit shows in the taskbar, and ends with a notification that gives nothing away', async ({
  app,
  service,
}) => {
  const sandbox = await slowingService(service);
  await app.launch({ welcomed: true, account: sandbox.account });
  const job = await app.startAudit('vault', [app.file('payroll.csv', LONG_VAULT)]);
  await halfWay(sandbox);
  await expect
    .poll(async () => (await app.observed()).taskbar.some((part) => part > 0 && part < 1))
    .toBe(true);

  // The user turns to something else for a minute.
  await app.electron.evaluate(({ BrowserWindow }) => {
    BrowserWindow.getAllWindows()[0]!.hide();
    const { now } = Date;
    Date.now = () => now() + 60_000;
  });
  sandbox.setLatency(0);
  const { audit } = await app.ended(job);
  const { taskbar, notifications, isFlashing } = await app.observed();
  expect([taskbar.at(-1), isFlashing]).toEqual([-1, true]);
  expect(notifications).toEqual([
    { title: 'The audit has finished', body: 'Open Exposure Audit to see the result.' },
  ]);

  await app.electron.evaluate(() => globalThis.observer.clickNotification());
  expect(replies(app, 'event').at(-1)).toEqual({ type: 'show-audit', id: audit!.id });
  expect(
    await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.isVisible()),
  ).toBe(true);
});

test('an audit is logged, and its report saved', async ({ app }) => {
  await app.launch();
  const { id } = await app.audit('emails', 'sample');

  await test.step('the diagnostic log holds codes and counts only', async () => {
    const files = await app.tokens([app.file('payroll.csv', '')]);
    await app.attempt('openDraft', { kind: 'vault', input: { files } });
    const lines = app.diagnostics().filter((line) => !line.startsWith('call-slow'));
    expect(lines).toEqual([
      'started',
      expect.stringMatching(/^job-ended complete \d+$/),
      expect.stringMatching(/^call-failed openDraft [a-z-]+$/),
    ]);
  });

  await test.step('a saved report replaces a file only when the dialog has asked', async () => {
    expect(await app.call('saveReport', { id, format: 'csv' })).toBeNull();

    const existing = app.file('report.csv', 'mine');
    await app.answerSaveDialog('report');
    expect(await app.attempt('saveReport', { id, format: 'csv' })).toMatchObject({
      problem: { code: 'file-exists' },
    });
    expect(readFileSync(existing, 'utf8')).toBe('mine');

    await app.answerSaveDialog('report.csv');
    const saved = await app.call('saveReport', { id, format: 'csv' });
    expect(readFileSync(existing, 'utf8')).toContain('exposed');
    await app.call('revealFile', { file: saved!.token });
    expect((await app.observed()).revealed).toEqual([existing]);
  });
});
