import { join } from 'node:path';
import { ROOT } from '../scripts/runtime/paths.js';
import type { Bridge } from '../src/shared/ipc.ts';
import { expect, test } from './support/app.ts';
import { browserExport } from './support/vaults.ts';

test('main answers only sound calls from its own page', async ({ app }) => {
  const page = await app.launch();

  await test.step('a call that does not fit the contract is refused, and changes nothing', async () => {
    const path = app.file('a.csv', browserExport(['letmein']));
    const before = await app.call('settings', {});
    const calls: [name: unknown, payload: unknown, code: string][] = [
      ['noSuchCall', {}, 'bad-request'],
      ['constructor', {}, 'bad-request'],
      [['settings'], {}, 'bad-request'],
      ['settings', null, 'bad-request'],
      ['audit', { id: 1 }, 'bad-request'],
      ['audit', { id: 'x'.repeat(41) }, 'too-large'],
      ['tableRows', { id: 'x', sort: 'row; --' }, 'bad-request'],
      ['items', { id: 'x', limit: 1_000_000 }, 'too-large'],
      ['saveSettings', { theme: 'dark', concurrency: 0 }, 'bad-request'],
      ['signIn', { baseUrl: 'https://service.example' }, 'bad-request'],
      // The page names files by tokens that main gave it, never by path.
      ['openDraft', { kind: 'vault', input: { files: [{ path }] } }, 'bad-request'],
      ['openDraft', { kind: 'vault', input: { files: ['a.csv'] } }, 'file-unknown'],
      ['revealFile', { file: 'a.csv' }, 'file-unknown'],
      ['startDraft', { choices: {} }, 'draft-closed'],
    ];
    for (const [name, payload, code] of calls)
      expect(await app.attempt(name as never, payload as never), String(name)).toMatchObject({
        problem: { code },
      });

    await app.call('saveSettings', { corpusPath: path } as never);
    const madeUp = await page.evaluate(
      (name) => (Reflect.get(window, 'exposureAudit') as Bridge).dropFiles([new File([], name)]),
      path,
    );
    expect(madeUp).toMatchObject({ problem: { code: 'not-on-disk' } });
    expect(await app.call('settings', {})).toEqual(before);
    expect(await app.call('listAudits', {})).toEqual([]);
    expect(app.diagnostics().join()).not.toContain('noSuchCall');
  });

  await test.step("a page other than the app's own gets no answer", async () => {
    const outcome = await app.electron.evaluate(
      async ({ BrowserWindow, session }, preload) => {
        const other = new BrowserWindow({
          show: false,
          webPreferences: { preload, session: session.fromPartition('window') },
        });
        await other.loadURL('exposure-audit://app/index.html');
        return other.webContents.executeJavaScript("exposureAudit.call('listAudits', {})");
      },
      join(ROOT, 'out', 'preload', 'index.cjs'),
    );
    expect(outcome).toMatchObject({ problem: { code: 'bad-sender' } });
  });
});
