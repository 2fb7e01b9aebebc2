import { readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { describeSummary } from '../../shared/workspaces.ts';
import { openEngine } from '../engine.ts';
import { requestsThisMonth } from '../sources/service/usage.ts';
import { DATABASE_KEY, keyStores } from '../testing/database.ts';
import { harness } from '../testing/harness.ts';
import { logins, strong, vault } from '../testing/inputs.ts';
import { checkDeletable, createWorkspace, renameWorkspace } from './manage.ts';
import { summariseWorkspace } from './summary.ts';
import { unlockWorkspace } from './unlock.ts';
import { findWorkspace, listWorkspaces } from './workspace.ts';

const refusal = (code: string) => expect.objectContaining({ code });

test.each(['../up', '/etc', 'C:\\Windows', '.', 'CON', 'audits.db', '株式会社 さくら', '<b>&"'])(
  'the name %s is text, and no part of a path',
  async (name) => {
    await using h = await harness();
    const { folder, id } = await createWorkspace(h.folder, name);
    expect(folder).toBe(join(h.folder, 'workspaces', id));
    expect(findWorkspace(h.folder, name)).toMatchObject({ name, folder });
    expect(readdirSync(dirname(h.folder))).toEqual(['data']);
  },
);

test.each([
  ['', 'bad-workspace-name'],
  [' \u200b', 'bad-workspace-name'],
  ['a\x1b[2J', 'bad-workspace-name'],
  ['a\u202eb', 'bad-workspace-name'],
  ['x'.repeat(81), 'bad-workspace-name'],
  ['4111 1111 1111 1111', 'bad-workspace-name'],
  [' CAFE\u0301  ltd', 'workspace-exists'],
  ['default', 'workspace-exists'],
])('the name %j is refused', async (name, code) => {
  await using h = await harness();
  await createWorkspace(h.folder, 'Café Ltd');
  await createWorkspace(h.folder, 'Other');
  await expect(createWorkspace(h.folder, name)).rejects.toEqual(refusal(code));
  await expect(renameWorkspace(h.folder, 'Other', name)).rejects.toEqual(refusal(code));
  expect(listWorkspaces(h.folder).map(({ name }) => name)).toEqual(['Default', 'Café Ltd', 'Other']);
});

test('one key in the environment gives each workspace its own, which a new name does not change', async () => {
  await using h = await harness();
  const keyOf = async (name: string) =>
    (await unlockWorkspace(keyStores(h.folder), findWorkspace(h.folder, name).folder)).dataKey.hex;
  for (const name of ['Acme', 'Birch']) await createWorkspace(h.folder, name);
  const keys = await Promise.all(['default', 'Acme', 'Birch'].map(keyOf));
  expect(new Set(keys).size).toBe(3);
  expect(keys[0]).toBe(h.access.dataKey.hex);

  await renameWorkspace(h.folder, 'acme', 'ACME');
  await renameWorkspace(h.folder, 'Default', 'Our own');
  expect(await Promise.all(['Our own', 'ACME', 'Birch'].map(keyOf))).toEqual(keys);
  expect(await keyOf('default')).toBe(keys[0]);
});

test("report settings and retention are a workspace's own; the corpus and the request count are shared", async () => {
  await using h = await harness();
  h.engine.queries.saveSettings({ organisation: 'Us', retentionDays: 30, concurrency: 3, theme: 'dark' });
  const acme = openEngine((await createWorkspace(h.folder, 'Acme')).folder, DATABASE_KEY);
  using _close = { [Symbol.dispose]: () => acme.close() };
  expect(acme.queries.settings({})).toMatchObject({
    organisation: '',
    retentionDays: null,
    concurrency: 3,
    theme: 'dark',
  });

  const draft = await acme.open(
    { kind: 'vault', files: [{ path: h.file('v.json', vault(logins(3))) }] },
    h.access,
  );
  await draft.run({});
  expect(h.engine.queries.listAudits({})).toEqual([]);
  expect(requestsThisMonth(h.folder, h.sandbox.account.baseUrl)).toBe(h.sandbox.requests.length);

  acme.queries.saveSettings({ organisation: 'Acme', corpusPath: '/corpus' });
  expect(h.engine.queries.settings({})).toMatchObject({ organisation: 'Us', corpusPath: '/corpus' });
});

test('a workspace can be deleted when its database is damaged, but not while it is open, nor the default', async () => {
  await using h = await harness();
  const acme = await createWorkspace(h.folder, 'Acme');
  const engine = openEngine(acme.folder, DATABASE_KEY);
  expect(() => checkDeletable(acme)).toThrow(refusal('workspace-in-use'));
  engine.close();
  checkDeletable(acme);
  writeFileSync(join(acme.folder, 'audits.db'), 'not a database');
  checkDeletable(acme);
  expect(() => checkDeletable(findWorkspace(h.folder, 'Default'))).toThrow(refusal('default-workspace'));
});

test("a damaged workspace file never leads to another workspace's key", async () => {
  await using h = await harness();
  const { folder } = await createWorkspace(h.folder, 'Acme');
  writeFileSync(join(folder, 'workspace.json'), '{"name": "Acme"}');
  await expect(unlockWorkspace(keyStores(h.folder), folder)).rejects.toEqual(refusal('workspace-damaged'));
});

test('what is open in a workspace never hides what is unchecked, or that it cannot be read', async () => {
  await using h = await harness({ sandbox: { data: { passwords: [strong(0)] } } });
  const described = (folder = h.folder) => describeSummary(summariseWorkspace(folder, DATABASE_KEY));
  expect(described()).toBe('No audits');
  const { id } = await h.audit('vault', vault(logins(3)), { offline: true });
  expect(described()).toBe('Nothing open so far in 1 series, 3 not checked, 1 incomplete');
  await h.engine.resume(id, null, h.access);
  expect(described()).toMatch(/^1 open in 1 series(, 1 to fix now)?$/);

  const { folder } = await createWorkspace(h.folder, 'Acme');
  expect(summariseWorkspace(h.folder, undefined)).toBeNull();
  // Listing must not fix the key of a workspace that has not been opened.
  expect([described(folder), readdirSync(folder)]).toEqual(['No audits', ['workspace.json']]);
  writeFileSync(join(folder, 'audits.db'), 'not a database');
  expect(described(folder)).toBe('Could not be read');
});
