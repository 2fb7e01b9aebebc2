import { expect, test } from 'vitest';
import { openEngine } from '../engine.ts';
import { openDatabase } from '../store/database.ts';
import { DATABASE_KEY } from '../testing/database.ts';
import { strong, vault } from '../testing/inputs.ts';
import { ACCEPTED, DONE, eventsOf, statuses, taskOf } from '../testing/tasks.ts';
import type { Harness } from '../testing/harness.ts';
import { login, withLists } from './testing/harness.ts';
import { breach } from './testing/lists.ts';

const FORUM = breach('Forum', 'forum.example', '2020-05-14');
const SHOP = breach('Shop', 'shop.example', '2026-03-10');
const at = 'https://forum.example';

function priorities(h: Harness) {
  return Object.fromEntries(h.engine.queries.tasks({}).map(({ label, priority }) => [label, priority]));
}

async function news(h: Harness) {
  return (await h.engine.recheckAll(h.access)).flatMap((one) =>
    one.new.map(({ label, why }) => `${label}: ${why}`),
  );
}

test('a password that is older than the breach is for this week, an undated one for review, a newer one clear', async () => {
  await using h = await withLists({
    breaches: [FORUM, breach('Club', 'club.example', '2020-05-01', { AddedDate: '2021-01-01' })],
  });
  const audit = await h.audit(
    'vault',
    vault([
      login('Older', at, { changedAt: '2020-05-13' }),
      login('With a code', at, { changedAt: '2011-01-01', totp: 'JBSWY3DPEHPK3PXP' }),
      login('Edited before', at, { editedAt: '2019-01-01' }),
      login('Edited since', at, { editedAt: '2024-01-01' }),
      login('Undated', at),
      login('Same day', at, { changedAt: '2020-05-14' }),
      login('Same month', 'https://club.example', { changedAt: '2020-05-20' }),
      login('Next month', 'https://club.example', { changedAt: '2020-06-01' }),
      login('Newer', at, { changedAt: '2020-05-15' }),
      login('No password', at, { password: '' }),
    ]),
  );
  expect(priorities(h)).toEqual({
    Older: 'high',
    'With a code': 'high',
    'Edited before': 'high',
    'Edited since': 'low',
    Undated: 'low',
    'Same day': 'low',
    'Same month': 'low',
  });
  expect(taskOf(h, 'Older')).toMatchObject({
    reasons: ['site-breached'],
    due: '2026-03-08',
    why: ['The password is older than a breach of the site: Forum, 14 May 2020.'],
  });
  expect(audit).toMatchObject({ needsAction: true, breachedLogins: 7 });
  expect(h.engine.queries.auditExposures({ id: audit.id }).map(({ id, items }) => [id, items])).toEqual([
    ['hibp:Forum', 6],
    ['hibp:Club', 1],
  ]);
  expect(
    (await h.audit('vault', vault([login('Newer', at, { changedAt: '2021-01-01' })]), { series: 'Other' }))
      .needsAction,
  ).toBe(false);
});

test('a breach counts for its own site and the hosts under it, and only if that site lost passwords', async () => {
  const of = (name: string, others: object) => breach(name, `${name}.example`, '2020-05-14', others);
  await using h = await withLists({
    breaches: [
      breach('Forum', 'WWW.Forum.example', '2020-05-14'),
      breach('Games', 'games.mail.example', '2020-05-14'),
      breach('Pages', 'github.io', '2020-05-14'),
      breach('App', 'tarn.com', '2020-05-14'),
      breach('Books', 'bücher.example', '2020-05-14'),
      breach('Nowhere', '', '2020-05-14'),
      of('scraped', { DataClasses: ['Email addresses', 'Password hints'] }),
      of('made-up', { IsFabricated: true }),
      of('spam', { IsSpamList: true }),
      of('rumour', { IsVerified: false }),
      of('undated', { BreachDate: 'soon', AddedDate: null }),
    ],
  });
  const counted = [
    'https://login.forum.example:8443/a',
    'forum.example.',
    'https://games.mail.example',
    'androidapp://com.tarn.mobile',
    'https://bücher.example',
  ];
  const doubtful = ['https://rumour.example', 'https://undated.example'];
  const others = [
    'myforum.example',
    'forum.example.net',
    'mail.example',
    'ann.github.io',
    'scraped.example',
    'made-up.example',
    'spam.example',
    '',
  ];
  const item = (name: string, uris: string[], more = {}) => ({
    type: 1,
    name,
    login: { password: strong(name), uris: uris.map((uri) => ({ uri })), passwordRevisionDate: '2015-01-01' },
    ...more,
  });
  await h.audit(
    'vault',
    vault(
      [...counted, ...doubtful, ...others].map((url, index) =>
        login(`Entry ${index}`, url, { changedAt: '2015-01-01' }),
      ),
      [
        item('Second address', ['https://shop.example', at]),
        item('forum.example', []),
        item('Binned', [at], { deletedDate: '2024-01-01' }),
      ],
    ),
  );
  expect(priorities(h)).toEqual({
    ...Object.fromEntries(counted.map((_, index) => [`Entry ${index}`, 'high'])),
    'Entry 5': 'low',
    'Entry 6': 'low',
    'Second address': 'high',
    'forum.example': 'high',
  });
});

test('only a change of password ends it, and our own history dates the new one', async () => {
  await using h = await withLists({ breaches: [FORUM] });
  const first = await h.audit('vault', vault([login('Forum', at)]));
  h.engine.queries.decideMany({ id: first.id, on: { items: [1] }, decision: DONE });
  h.addDays(1);
  await h.list({});
  await h.audit('vault', vault([login('Forum', at, { editedAt: '2026-03-02' })]));
  expect(statuses(h)).toEqual({ Forum: 'unchanged' });

  await h.list({ breaches: [FORUM, breach('Again', 'forum.example', '2025-02-03')] });
  const changed = await h.audit('vault', vault([login('Forum', at, { password: strong('new') })]));
  expect([statuses(h), changed.needsAction]).toEqual([{ Forum: 'fixed' }, false]);
  await h.audit('vault', vault([login('Forum', at, { editedAt: '2026-03-03' })]));
  expect(taskOf(h, 'Forum')).toMatchObject({ status: 'open', reasons: ['site-breached'] });
});

test('an undated password that an earlier file held before the breach is known to be older', async () => {
  await using h = await withLists({});
  const [kept, other] = [login('Kept', 'https://shop.example'), login('Changed', 'https://shop.example')];
  await h.audit('vault', vault([kept, other]));
  h.addDays(20);
  await h.list({ breaches: [SHOP] });
  await h.audit('vault', vault([kept, { ...other, password: strong('new') }]));
  expect(priorities(h)).toEqual({ Kept: 'high', Changed: 'low' });
});

test('a password that replaced another before the breach is no fix, though a round blamed the first', async () => {
  await using h = await withLists({});
  const shop = (others) => vault([login('Shop', 'https://shop.example', others)]);
  await h.audit('vault', shop({ changedAt: '2025-06-01T09:00:00Z' }));
  h.addDays(20);
  await h.list({ breaches: [SHOP] });
  expect(await news(h)).toHaveLength(1);
  await h.audit('vault', shop({ password: strong('new'), changedAt: '2026-03-05T09:00:00Z' }));
  expect(taskOf(h, 'Shop')).toMatchObject({ status: 'open', priority: 'high', reasons: ['site-breached'] });
});

test('a later date in the export does not hide that an earlier file held the password before the breach', async () => {
  await using h = await withLists({});
  const shop = (changedAt: string) => vault([login('Shop', 'https://shop.example', { changedAt })]);
  await h.audit('vault', shop('2025-06-01T09:00:00Z'));
  h.addDays(40);
  await h.list({ breaches: [SHOP] });
  await h.audit('vault', shop('2026-04-01T09:00:00Z'));
  expect(priorities(h)).toEqual({ Shop: 'high' });
});

test.each([false, true])('a new breach is news once, with keep: %s', async (keep) => {
  await using h = await withLists({ breaches: [FORUM] });
  const { id } = await h.audit('vault', vault([login('Forum', at), login('Shop', 'https://shop.example')]), {
    keep,
  });
  h.engine.queries.markSeen({ id });
  expect(await news(h)).toEqual([]);
  h.addDays(20);
  await h.list({ breaches: [FORUM, SHOP] });
  const killed = h.engine.recheckAll(h.access, { tell: () => Promise.reject(new Error('killed')) });
  await expect(killed).rejects.toThrow('killed');
  expect(await news(h)).toEqual([
    'Shop: The password is older than a breach of the site: Shop, 10 Mar 2026.',
  ]);
  expect(await news(h)).toEqual([]);
  expect(taskOf(h, 'Shop')).toMatchObject({
    priority: 'high',
    firstSeen: '2026-03-21',
    due: '2026-03-28',
    isNew: true,
  });
  expect(h.engine.queries.listAudits({})).toHaveLength(keep ? 5 : 1);

  expect(h.engine.queries.overview({}).series).toMatchObject([{ new: 1 }]);
  h.engine.queries.markSeen({ id: 'latest' });
  expect(h.engine.queries.overview({}).series).toMatchObject([{ new: 0 }]);
});

test('a later breach ends an acceptance, reaches a spot check, and outlasts a replay', async () => {
  await using h = await withLists({ breaches: [FORUM] });
  const whole = await h.audit('vault', vault([login('Forum', at), login('Shop', 'https://shop.example')]), {
    series: 'Team',
  });
  h.engine.queries.decideMany({ id: whole.id, on: { items: [1] }, decision: ACCEPTED });
  const spot = (title: string) =>
    h.audit('vault', vault([login(title, 'https://shop.example')]), { series: 'Team', whole: false });
  const mistake = await spot('Mistake');
  await spot('Outlet');
  h.addDays(20);
  await h.list({ breaches: [FORUM, SHOP, breach('Again', 'forum.example', '2026-03-11')] });
  expect(await news(h)).toHaveLength(4);
  h.engine.queries.decideMany({
    id: 'latest',
    on: { items: [], tasks: [taskOf(h, 'Shop').id] },
    decision: DONE,
  });
  h.engine.queries.deleteAudit({ id: mistake.id });
  expect(statuses(h)).toEqual({ Forum: 'open', Shop: 'done', Outlet: 'open' });
  expect(eventsOf(h, 'Forum')).toEqual(['opened', 'decided', 'reason-added', 'lapsed']);
  expect(await news(h)).toEqual([]);
});

test('an erased person’s entry is tied to no site', async () => {
  await using h = await withLists({ breaches: [FORUM] });
  const item = {
    type: 1,
    name: 'Shop',
    login: {
      username: 'ann@firm.example',
      password: strong(1),
      uris: [{ uri: at }, { uri: 'https://shop.example' }],
    },
  };
  await h.audit('vault', vault([], [item]));
  await h.erase({ text: 'ann@firm.example' });
  await h.list({ breaches: [FORUM, SHOP] });
  expect(await news(h)).toEqual([]);
  expect(JSON.stringify(h.engine.queries.tasks({}))).not.toMatch(/forum|shop/i);
});

test('an audit that loses its process after its last answer is recovered with its sites checked', async () => {
  await using h = await withLists({ breaches: [FORUM] });
  using db = openDatabase(h.folder, DATABASE_KEY);
  // As after a kill, neither the run nor its clean-up gets any further.
  db.exec(`CREATE TRIGGER no_sites BEFORE INSERT ON site_breaches BEGIN SELECT raise(FAIL, 'gone'); END;
    CREATE TRIGGER no_end BEFORE UPDATE ON audits WHEN new.state != 'running' BEGIN SELECT raise(FAIL, 'gone'); END`);
  await expect(h.audit('vault', vault([login('Older', at, { changedAt: '2020-05-13' })]))).rejects.toThrow();
  db.exec('DROP TRIGGER no_sites; DROP TRIGGER no_end');

  using next = openEngine(h.folder, DATABASE_KEY, { now: h.now });
  expect(next.queries.audit({ id: 'latest' })).toMatchObject({
    status: 'complete',
    needsAction: true,
    breachedLogins: 1,
  });
  expect(priorities(h)).toEqual({ Older: 'high' });
});
