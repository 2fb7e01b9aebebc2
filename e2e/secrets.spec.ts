import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import keytar from 'keytar';
import { expect, test, type App } from './support/app.ts';
import {
  ADDRESS,
  CARD_FILE,
  filesUnder,
  secretsIn,
  SENDABLE,
  SERVICE_DATA,
  UNSENDABLE,
  VAULT,
} from './support/planted.ts';

/** Every cell, since SQLite stores numbers in binary and runs texts together. */
function databaseCells(app: App) {
  const database = new Database(join(app.dataFolder, 'audits.db'), { readonly: true });
  const tables = database
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'table'")
    .pluck()
    .all() as string[];
  const cells = tables.flatMap((table) => database.prepare(`SELECT * FROM "${table}"`).raw().all().flat());
  database.close();
  return cells.filter((cell) => !Buffer.isBuffer(cell)).join('\n');
}

/** Where a secret was found, and which. */
function leaks(places: Record<string, Buffer | string>, secrets: string[]) {
  return Object.entries(places).flatMap(([place, content]) =>
    secretsIn(content, secrets).map((secret) => `${secret} in ${place}`),
  );
}

function traces(app: App) {
  return {
    ...filesUnder(app.dataFolder),
    ...filesUnder(app.tempFolder),
    database: databaseCells(app),
    output: app.output,
    'IPC replies': JSON.stringify(app.ipcReplies()),
  };
}

test('planted secrets reach no file, output, reply or request', async ({ app, service }) => {
  const sandbox = await service({ data: SERVICE_DATA });
  const { apiKey, apiSecret } = sandbox.account;
  const vault = app.file('vault.json', VAULT);
  const cards = app.file(CARD_FILE.name, CARD_FILE.content);
  await app.launch({ welcomed: true, account: sandbox.account });
  await app.call('testConnection', {});
  const dataKey = (await keytar.getPassword(app.keychainService, 'data-key'))!;
  const credentials = [apiSecret, btoa(`${apiKey}:${apiSecret}`), dataKey];
  const secrets = [...SENDABLE, ...UNSENDABLE, ...credentials];

  const pending = await test.step('while look-ups are pending and sealed', async () => {
    const audit = await app.audit('vault', [vault], { offline: true, keep: true });
    expect(audit.status).toBe('incomplete');
    expect(leaks(traces(app), secrets)).toEqual([]);
    return audit;
  });

  const audits = await test.step('finish the vault, and audit the cards', async () => {
    const finished = await app.ended(
      await app.call('resumeAudit', { id: pending.id, files: await app.tokens([vault]) }),
    );
    const checked = await app.audit('cards', [cards]);
    expect(finished.audit).toMatchObject({
      status: 'complete',
      totals: { items: { password: { exposed: 2 } } },
    });
    expect(checked).toMatchObject({
      status: 'complete',
      totals: { items: { card: { exposed: 1, 'not-found': 1 } } },
    });
    return [pending, checked];
  });

  const reports: Record<string, Buffer> = {};
  await test.step('read every result, in the app and on the command line', async () => {
    for (const { id } of audits) {
      await app.call('items', { id });
      await app.call('auditExposures', { id });
      for (const format of ['html', 'csv', 'json'] as const) {
        const path = await app.answerSaveDialog(`${id}.${format}`);
        await app.call('saveReport', { id, format });
        reports[path] = readFileSync(path);
      }
      expect((await app.commandLine('show', id, '--json')).stdout).toContain('exposed');
    }
    const { rows } = await app.call('fixList', { id: pending.id });
    for (const { entry } of rows) await app.call('entry', { id: pending.id, row: entry.row });
    await app.call('activity', {});
    expect((await app.commandLine('vault', vault)).status).toBe(1);
  });

  await test.step('refuse damaged files', async () => {
    const torn = app.file('torn.json', VAULT.slice(0, VAULT.indexOf('Quartz') + 40));
    const broken = app.file('broken.json', VAULT.replaceAll('"password":"', '"password":'));
    for (const path of [torn, broken]) {
      const files = await app.tokens([path]);
      expect(await app.attempt('openDraft', { kind: 'vault', input: { files } })).toMatchObject({
        ok: false,
      });
      expect((await app.commandLine('vault', path)).status).toBe(2);
    }
  });

  expect(leaks({ ...traces(app), ...reports }, secrets)).toEqual([]);
  await app.quit();
  expect(leaks(traces(app), secrets)).toEqual([]);

  const requests = JSON.stringify(sandbox.requests, (key, value) =>
    key === 'authorization' ? undefined : value,
  );
  expect(leaks({ requests }, [...UNSENDABLE, ...credentials, ADDRESS])).toEqual([]);

  await test.step('the search finds the secrets where they are', () => {
    // Three passwords are looked up: not the one in the trash, the history or an address.
    expect(secretsIn(requests, SENDABLE)).toHaveLength(3 + 3);
    expect(secretsIn(VAULT + CARD_FILE.content, UNSENDABLE)).toHaveLength(6 + 3 * 2 + 2 + 4);
    expect(secretsIn(databaseCells(app), [ADDRESS])).toEqual([ADDRESS]);
  });
});

test("the data folder is its owner's alone", async ({ app }) => {
  test.skip(process.platform === 'win32', 'Windows has no file modes.');
  await app.launch({ welcomed: true });
  await app.audit('emails', 'sample');
  await app.quit();
  const ours = Object.keys(filesUnder(app.dataFolder)).filter((path) => !path.includes('/chromium/'));
  expect(ours).toContain(join(app.dataFolder, 'audits.db'));
  const paths = [app.dataFolder, join(app.dataFolder, 'chromium'), ...ours];
  expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});
