import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Decrypter } from 'age-encryption';
import keytar from 'keytar';
import yauzl from 'yauzl';
import { REPORT_FORMATS } from '../src/shared/reports.ts';
import { expect, test, type App } from './support/app.ts';
import {
  ADDRESS,
  CARD_FILE,
  filesUnder,
  NAMED_CARDS,
  NAMED_VAULT,
  NAMES,
  secretsIn,
  SENDABLE,
  SERVICE_DATA,
  UNSENDABLE,
  VAULT,
} from './support/planted.ts';
import { databaseKeyOf } from '../src/core/secrets/keys.ts';
import { workspaceAt } from '../src/core/workspaces/workspace.ts';
import { decryptedDatabase, openTestDatabase } from '../src/core/testing/database.ts';

const PASSPHRASE = 'plover cinder maple orbit';
const COMMANDS = [
  'list',
  'show latest',
  'overview',
  'search example',
  'series',
  'activity',
  'status',
  'settings',
  'workspace list',
];

/** Every cell, since SQLite stores numbers in binary and runs texts together. */
function databaseCells(app: App, dataKey: string) {
  const database = openTestDatabase(app.dataFolder, dataKey);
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

function traces(app: App, dataKey: string) {
  return {
    ...filesUnder(app.dataFolder),
    ...filesUnder(app.tempFolder),
    database: databaseCells(app, dataKey),
    'decrypted pages': decryptedDatabase(app.dataFolder, dataKey),
    output: app.output,
    'IPC replies': JSON.stringify(app.ipcReplies()),
  };
}

test('planted secrets reach no file, output, reply or request', async ({ app, service }) => {
  const sandbox = await service({ data: SERVICE_DATA });
  const { apiKey, apiSecret } = sandbox.account;
  const vault = app.file('vault.json', VAULT);
  const cards = app.file(CARD_FILE.name, CARD_FILE.content);
  await app.launch({ welcomed: true });
  // Through the page, so that the secret takes the path that a user's does.
  await app.call('signIn', sandbox.account);
  await app.page.reload();
  await app.call('testConnection', {});
  const dataKey = await app.dataKey();
  const credentials = [apiSecret, btoa(`${apiKey}:${apiSecret}`), dataKey, databaseKeyOf(dataKey)];
  const secrets = [...SENDABLE, ...UNSENDABLE, ...credentials];

  const pending = await test.step('while look-ups are pending and sealed', async () => {
    const audit = await app.audit('vault', [vault], { offline: true, keep: true });
    expect(audit.status).toBe('incomplete');
    expect(leaks(traces(app, dataKey), secrets)).toEqual([]);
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
    const { rows } = await app.call('tableRows', { id: pending.id });
    for (const line of rows)
      if ('row' in line) await app.call('entry', { id: pending.id, row: line.row.number });
    await app.call('rowsAsText', { id: pending.id, selection: { view: {} } });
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

  expect(leaks({ ...traces(app, dataKey), ...reports }, secrets)).toEqual([]);
  await app.quit();
  expect(leaks(traces(app, dataKey), secrets)).toEqual([]);

  const requests = JSON.stringify(sandbox.requests, (key, value) =>
    key === 'authorization' ? undefined : value,
  );
  expect(leaks({ requests }, [...UNSENDABLE, ...credentials, ADDRESS])).toEqual([]);

  await test.step('the search finds the secrets where they are', () => {
    // Three passwords are looked up: not the one in the trash, the history or an address.
    expect(secretsIn(requests, SENDABLE)).toHaveLength(3 + 3);
    expect(secretsIn(VAULT + CARD_FILE.content, UNSENDABLE)).toHaveLength(6 + 3 * 2 + 2 + 4);
    expect(secretsIn(databaseCells(app, dataKey), [ADDRESS])).toEqual([ADDRESS]);
  });
});

/** A saved file's content as its reader would see it. */
async function readable(path: string): Promise<Buffer> {
  if (path.endsWith('.pdf')) return execFileSync('pdftotext', [path, '-']);
  if (path.endsWith('.age')) {
    const decrypter = new Decrypter();
    decrypter.addPassphrase(PASSPHRASE);
    return Buffer.from(await decrypter.decrypt(readFileSync(path)));
  }
  if (!/\.(xlsx|pack)$/.test(path)) return readFileSync(path);
  const zip = await yauzl.openPromise(path);
  const parts: Buffer[] = [];
  for await (const entry of zip.eachEntry()) parts.push(await buffer(await zip.openReadStreamPromise(entry)));
  return Buffer.concat(parts);
}

/** All that the workspace in the window shows or writes: on screens, in replies, in saved files and on the command line. */
async function shownAndWritten(app: App, id: string) {
  const { name } = await app.call('workspace', {});
  const places: Record<string, Buffer | string> = {};
  const links = app.page.getByRole('navigation').getByRole('button');
  await expect(links.filter({ hasText: 'Settings' })).toBeVisible();
  places.switcher = JSON.stringify(await app.call('workspaceSummaries', {}));
  // The first is the switcher.
  for (let at = 1; at < (await links.count()); at++) {
    await links.nth(at).click();
    await expect(app.page.locator('h1')).toBeVisible();
    await expect(app.page.getByText('Loading…')).toHaveCount(0);
    places[`screen ${at}`] = await app.page.content();
    for (const tab of (await app.page.getByRole('tablist').first().getByRole('tab').all()).slice(1)) {
      await tab.click();
      await expect(app.page.getByText('Loading…')).toHaveCount(0);
      places[`screen ${at}, ${await tab.innerText()}`] = await app.page.content();
    }
  }

  async function save(file: string, write: () => Promise<unknown>) {
    const path = await app.answerSaveDialog(`${name}-${file}`);
    await write();
    places[file] = await readable(path);
  }
  for (const format of REPORT_FORMATS)
    await save(`report.${format}`, () => app.call('saveReport', { id, format }));
  await save('activity.csv', () => app.call('saveActivity', {}));
  await save('backup.age', () => app.call('saveBackup', { password: PASSPHRASE }));
  for (const command of COMMANDS) {
    const { status, stdout, stderr } = await app.commandLine(
      ...command.split(' '),
      '--workspace',
      name,
      '--json',
    );
    expect(status, command).toBe(0);
    places[command] = stdout + stderr;
  }
  return places;
}

test('names planted in one workspace are in nothing that another shows or writes', async ({
  app,
  service,
}) => {
  test.slow();
  const { account } = await service({ data: SERVICE_DATA });
  await app.launch({ welcomed: true, account });

  const { id } = await app.audit('vault', [app.file(`${NAMES.file}.json`, NAMED_VAULT)], {
    series: NAMES.series,
    keep: true,
  });
  const cards = await app.audit('cards', [app.file('cards.csv', NAMED_CARDS)]);
  await app.call('saveSettings', { organisation: NAMES.organisation, preparer: NAMES.preparer });
  await app.call('setMarks', { id, target: { folder: NAMES.folder }, marks: { owner: NAMES.owner } });
  await app.call('decideMany', {
    id,
    on: { items: [1] },
    decision: { kind: 'accepted', owner: NAMES.owner, reason: NAMES.reason, until: '2099-01-01' },
  });
  const { signerFingerprint } = await app.call('appState', {});
  const dataKey = await app.dataKey();
  const planted = [...Object.values(NAMES), id, cards.id, signerFingerprint!, dataKey];

  await test.step('the search finds them where they are', async () => {
    const backup = await app.answerSaveDialog('planted.age');
    await app.call('saveBackup', { password: PASSPHRASE });
    const inBackup = secretsIn(await readable(backup), [...planted, account.apiSecret, ...UNSENDABLE]);
    expect(inBackup).toEqual(planted.filter((name) => name !== signerFingerprint));
  });

  await app.showWorkspace((await app.call('createWorkspace', { name: 'Other' })).id);
  const sentBefore = app.ipcReplies().length;
  const other = await app.audit('vault', [app.file('vault.json', VAULT)], { keep: true });
  const { dataFolder } = await app.call('appState', {});
  const otherKey = (await keytar.getPassword(app.keychainService, workspaceAt(dataFolder).keyEntry))!;
  const places = {
    ...(await shownAndWritten(app, other.id)),
    // The first workspace's own lock files are named after its audits.
    ...Object.fromEntries(
      Object.entries(filesUnder(app.dataFolder)).filter(
        ([path]) => !path.startsWith(join(app.dataFolder, 'locks')),
      ),
    ),
    'decrypted pages': decryptedDatabase(dataFolder, otherKey),
    ...filesUnder(app.tempFolder),
    'IPC replies': JSON.stringify(app.ipcReplies().slice(sentBefore)),
  };
  expect(leaks(places, planted)).toEqual([]);
  expect(leaks(places, ['Mail again']).map((found) => found.replace('Mail again in ', ''))).toEqual(
    expect.arrayContaining([
      ...REPORT_FORMATS.map((format) => `report.${format}`),
      'backup.age',
      'decrypted pages',
      'show latest',
      'IPC replies',
    ]),
  );
  expect(await app.attempt('audit', { id })).toMatchObject({ ok: false });
});

test('an answer or error that comes after a switch of workspace is withheld', async ({ app }) => {
  test.skip(process.platform === 'win32', 'Windows cannot pause a process.');
  await app.launch({ welcomed: true });
  await app.call('saveSettings', { organisation: NAMES.organisation });
  const other = await app.call('createWorkspace', { name: 'Other' });
  const [paused] = await app.processIds('queries');
  process.kill(paused!, 'SIGSTOP');
  void app.attempt('saveSettings', { preparer: NAMES.preparer }).catch(() => undefined);
  void app.attempt('renameSeries', { kind: 'vault', name: 'Quillfeather', to: 'x' }).catch(() => undefined);
  await app.showWorkspace(other.id);
  const sentBefore = app.ipcReplies().length;
  process.kill(paused!, 'SIGCONT');
  const sent = () => app.ipcReplies().slice(sentBefore);
  await expect.poll(() => sent().map(({ name }) => name)).toContain('renameSeries');
  expect(sent().filter(({ name }) => ['saveSettings', 'renameSeries'].includes(name))).toMatchObject(
    Array(2).fill({ reply: { ok: true, value: null } }),
  );
  expect(JSON.stringify(sent())).not.toContain(NAMES.organisation);
});

test("the data folder is its owner's alone", async ({ app }) => {
  test.skip(process.platform === 'win32', 'Windows has no file modes.');
  // The app makes every file and folder itself.
  await app.launch();
  await app.call('saveSettings', { welcomed: true });
  await app.audit('emails', 'sample');
  await app.showWorkspace((await app.call('createWorkspace', { name: 'Acme' })).id);
  await app.audit('emails', 'sample');
  await app.quit();
  const ours = Object.keys(filesUnder(app.dataFolder)).filter((path) => !path.includes('/chromium/'));
  expect(ours).toContain(join(app.dataFolder, 'audits.db'));
  const paths = [
    app.dataFolder,
    ...['chromium', 'workspaces'].map((name) => join(app.dataFolder, name)),
    ...ours,
  ];
  expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});
