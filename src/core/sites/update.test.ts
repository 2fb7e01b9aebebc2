import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { SITE_LIST_IDS } from '../../shared/site-lists.ts';
import { vault } from '../testing/inputs.ts';
import { serving, statuses } from '../testing/tasks.ts';
import { siteListUrl } from './address.ts';
import { removeCopies } from './copies.ts';
import { login } from './testing/harness.ts';
import { breach, inventedLists, startMirror, writeLists } from './testing/lists.ts';
import { updateSiteLists } from './update.ts';

const FORUM = breach('Forum', 'forum.example', '2020-05-14');
const VAULT = vault([login('Forum', 'https://forum.example'), login('Shop', 'https://shop.example')]);

afterEach(() => void vi.unstubAllEnvs());

async function mirrored() {
  const mirror = await startMirror(inventedLists({ breaches: [FORUM] }, 2));
  vi.stubEnv('EXPOSURE_AUDIT_SITES_URL', mirror.url);
  return mirror;
}

const codesOf = ({ notices }: { notices: { code: string }[] }) =>
  notices.map(({ code }) => code).filter((code) => code.startsWith('site-list'));

test('nothing is fetched unasked, and an audit with no lists does not pass for one that found no breach', async () => {
  await using mirror = await mirrored();
  await using h = await serving({});
  const audit = await h.audit('vault', VAULT);
  await h.engine.recheckAll(h.access);
  expect(mirror.requests).toEqual([]);
  expect(audit.siteLists?.map(({ state }) => state)).toEqual(Array(5).fill('missing'));
});

test('fetched lists are asked for whole, and again only when over a week old and the audit is online', async () => {
  await using mirror = await mirrored();
  await using h = await serving({});
  await updateSiteLists(h.folder, { now: h.now() });
  const whole = SITE_LIST_IDS.map((id) => `/lists/${id}.json`).sort();
  expect(mirror.requests[0]?.headers['user-agent']).toBe('exposure-audit');
  expect(
    mirror.requests
      .splice(0)
      .map(({ url }) => url)
      .sort(),
  ).toEqual(whole);

  h.addDays(7);
  expect(codesOf(await h.audit('vault', VAULT))).toEqual([]);
  h.addDays(1);
  const offline = await h.audit('vault', VAULT, { offline: true });
  expect(offline.notices.at(-1)?.text).toMatch(/are stale, and the copy of 1 Mar 2026 is in use/);
  expect(offline.breachedLogins).toBe(1);
  const draft = await h.engine.open({ kind: 'vault', files: [{ path: h.file('v.json', VAULT) }] }, h.access);
  expect(codesOf(await draft.preview({}))).toEqual(['site-lists-due']);
  await h.audit('emails', 'ann@firm.example');
  expect(mirror.requests).toEqual([]);

  mirror.files.breaches = inventedLists(
    { breaches: [FORUM, breach('Shop', 'shop.example', '2026-03-05')] },
    2,
  ).breaches;
  expect(codesOf(await h.audit('vault', VAULT))).toEqual([]);
  expect(
    mirror.requests
      .splice(0)
      .map(({ url }) => url)
      .sort(),
  ).toEqual(whole);
  expect(statuses(h)).toEqual({ Forum: 'open', Shop: 'open' });

  removeCopies(h.folder);
  await h.audit('vault', VAULT);
  expect(mirror.requests).toEqual([]);
  expect(statuses(h)).toEqual({ Forum: 'open', Shop: 'open' });
});

test('a folder turns no fetching on, even after a fetch that failed', async () => {
  await using mirror = await startMirror({
    breaches: 403,
    '2fa': 403,
    passkeys: 403,
    'change-password-URLs': 403,
    'shared-credentials': 403,
  });
  vi.stubEnv('EXPOSURE_AUDIT_SITES_URL', mirror.url);
  await using h = await serving({});
  await updateSiteLists(h.folder);
  mirror.requests.length = 0;
  const from = writeLists(join(h.folder, '..', 'lists'), inventedLists());
  writeFileSync(join(from, 'breaches.json'), `\ufeff${inventedLists().breaches}`, 'utf16le');
  writeFileSync(join(from, '2fa.json'), `\ufeff${inventedLists()['2fa']}`);
  rmSync(join(from, 'passkeys.json'));
  const { lists } = await updateSiteLists(h.folder, { from, now: h.now() });
  expect(lists.flatMap(({ problem }) => problem ?? [])).toEqual([
    'passkeys.json is missing from the folder.',
  ]);
  h.addDays(30);
  expect(codesOf(await h.audit('vault', VAULT))).toEqual(['site-list-stale', 'site-list-missing']);
  expect(mirror.requests).toEqual([]);
  await expect(updateSiteLists(h.folder, { from: join(from, '2fa.json') })).rejects.toThrow('no such folder');
});

test('a list that is missing, malformed or short leaves the last good copy in use, and the audit says so', async () => {
  await using mirror = await mirrored();
  await using h = await serving({});
  await updateSiteLists(h.folder, { now: h.now() });
  const good = mirror.files.breaches as string;
  h.addDays(8);
  for (const [served, said] of [
    [404, 'answered 404'],
    [503, 'answered 503'],
    ['<html>Sign in to the hotel</html>', 'malformed'],
    [good.slice(0, -100), 'malformed'],
    ['{}', 'malformed'],
    [good.replaceAll('"Domain"', '"Site"'), 'malformed'],
    ['[]', 'implausibly short'],
    [good.replaceAll('"Passwords"', '"Secrets"'), 'implausibly short'],
    [inventedLists().breaches, 'implausibly short'],
  ] as const) {
    mirror.files.breaches = served;
    const audit = await h.audit('vault', VAULT);
    expect(audit.notices.at(-1)?.text, said).toMatch(
      new RegExp(`breached sites is stale.*1 Mar 2026.*${said}`),
    );
    expect(audit).toMatchObject({ status: 'complete', breachedLogins: 1 });
  }
  expect(await h.engine.recheckAll(h.access)).toMatchObject([
    { status: 'incomplete', cause: expect.stringContaining('short') },
  ]);
  expect(await h.engine.recheckAll(h.access, { offline: true })).toMatchObject([{ status: 'complete' }]);
});

test('a copy that was damaged on the disk is said to be, and is fetched again', async () => {
  await using _mirror = await mirrored();
  await using h = await serving({});
  await updateSiteLists(h.folder, { now: h.now() });
  const path = join(h.folder, 'sites', 'breaches.txt');
  writeFileSync(path, readFileSync(path, 'utf8').replace('forum.example', 'forun.example'));
  expect((await h.audit('vault', VAULT, { offline: true })).notices.at(-1)).toMatchObject({
    text: expect.stringMatching(/is damaged. No site was checked/),
    serious: true,
  });
  expect(await h.engine.recheckAll(h.access, { offline: true })).toMatchObject([{ status: 'incomplete' }]);
  expect((await h.audit('vault', VAULT)).breachedLogins).toBe(1);
});

test.each([
  'none',
  'http://mirror.example',
  'https://me:pw@mirror.example',
  'https://mirror.example/?a',
  'file:///lists',
])('the mirror %s is refused', (EXPOSURE_AUDIT_SITES_URL) =>
  expect(() => siteListUrl('breaches', { EXPOSURE_AUDIT_SITES_URL })).toThrow('EXPOSURE_AUDIT_SITES_URL'),
);

const REAL = join(import.meta.dirname, '../../../../shared/site-data');

test.skipIf(!existsSync(REAL))(
  'the real lists in ../shared/site-data are read, with their traps',
  async () => {
    await using h = await serving({});
    const { lists } = await updateSiteLists(h.folder, { from: REAL, now: h.now() });
    expect(lists.map(({ state }) => state)).toEqual(Array(5).fill('current'));
    const hosts = [
      'www.linkedin.com',
      'accounts.adobe.com',
      'www.ownedcore.com',
      'dota2.com',
      'badoo.com',
      'zoosk.com',
      'intelimost.com',
      'accounts.google.com',
      'apple.com',
    ];
    const { id } = await h.audit(
      'vault',
      vault(hosts.map((host) => login(host, `https://${host}`, { changedAt: '2010-02-03' }))),
    );
    const rows = h.engine.results.rows(id).filter(({ status }) => status);
    expect(
      Object.fromEntries(rows.map(({ title, priority, exposureIds }) => [title, [priority, ...exposureIds]])),
    ).toEqual({
      'www.linkedin.com': ['high', 'hibp:LinkedIn'],
      'accounts.adobe.com': ['high', 'hibp:Adobe'],
      'www.ownedcore.com': ['high', 'hibp:OwnedCore'],
      'badoo.com': ['low', 'hibp:Badoo'],
    });
    const suggested = h.engine.queries.suggestions({ id }).filter(({ row }) => row > 7);
    expect(suggested.map(({ code }) => code)).toEqual([
      'second-factor',
      'passkey',
      'second-factor',
      'passkey',
    ]);
    expect(h.engine.queries.entry({ id, row: 8 }).changePassword?.url).toMatch(
      /^https:\/\/myaccount.google.com\//,
    );
  },
);
