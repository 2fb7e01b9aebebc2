import { expect, test } from 'vitest';
import { describeVerdictCount } from '../../shared/audit-view.ts';
import { clock, harness, type Harness } from '../testing/harness.ts';
import { card, strong, vault, type Login } from '../testing/inputs.ts';

const ANN = 'ann@firm.example';
const login = (title: string, seed: number | string, username = ANN): Login => ({
  title,
  password: strong(seed),
  username,
});
const audit = (h: Harness, series: string, entries: Login[], choices = {}) =>
  h.audit('vault', vault(entries), { series, ...choices });
const rows = (h: Harness) => h.engine.queries.overview({}).series;

async function exposing() {
  const time = clock();
  const data = { passwords: [1, 2].map(strong), addresses: [ANN], cards: [card(1)] };
  return Object.assign(await harness({ now: time.now, sandbox: { data } }), time);
}

test('people, passwords and cards are counted apart, and once each', async () => {
  await using h = await exposing();
  await audit(h, 'Staff', [login('Bank', 1), login('Wiki', 1), login('Mail', 2)]);
  await audit(h, 'Servers', [login('Router', 1)]);
  await h.audit('emails', ANN, { series: 'People' });
  await h.audit('cards', [card(1), card(1), card(50), '4111'].join('\n'), { series: 'Billing' });

  const { series, exposed, next } = h.engine.queries.overview({});
  expect(exposed).toEqual({ password: 2, email: 1, card: 1 });
  expect(series).toMatchObject([
    { name: 'Billing', exposed: { card: 1 }, notChecked: 1 },
    { name: 'People', exposed: { email: 1 } },
    { name: 'Servers', open: { urgent: 1 } },
    { name: 'Staff', open: { urgent: 3 }, exposed: { password: 2, email: 1, card: 0 } },
  ]);
  expect(next[0]!.text).toMatch(/^Fix 3 entries in “Staff” now/);

  const { queries } = h.engine;
  const inHistory = (at: number, kind: 'password' | 'card') => {
    const id = series[at]!.latest;
    return describeVerdictCount(queries.audit({ id }), kind, 'exposed', queries.exposedSpread({ id }));
  };
  expect([inHistory(0, 'card'), inHistory(2, 'password'), inHistory(3, 'password')]).toEqual([
    '1 exposed, in 2 rows',
    '1 exposed',
    '2 exposed, in 3 entries',
  ]);
});

test('what is open follows a decision and its end, and what is new lasts until it is looked at', async () => {
  await using h = await exposing();
  const { queries } = h.engine;
  const first = await audit(h, 'Staff', [login('Bank', 1), login('Wiki', 8)]);
  expect(rows(h)).toMatchObject([{ open: { urgent: 1 }, new: 0 }]);
  queries.decideMany({
    id: first.id,
    on: { items: [1] },
    decision: { kind: 'accepted', owner: 'IT', reason: 'Soon', until: '2026-03-02' },
  });
  expect(rows(h)).toMatchObject([{ open: { urgent: 0 } }]);
  h.addDays(2);
  expect(rows(h)).toMatchObject([{ open: { urgent: 1 } }]);

  await audit(h, 'Staff', [login('Bank', 1), login('Wiki', 2)]);
  const third = await audit(h, 'Staff', [login('Bank', 1), login('Wiki', 2)]);
  expect(rows(h)).toMatchObject([
    { latest: third.id, new: 1, seen: first.id, trend: [{ matched: 1 }, { matched: 2 }, { matched: 2 }] },
  ]);
  queries.markSeen({ id: third.id });
  queries.markSeen({ id: first.id });
  expect(rows(h)).toMatchObject([{ new: 0 }]);
});

test('a password is shared when different logins of two vaults have it, in their latest audits', async () => {
  await using h = await exposing();
  const shared = () =>
    h.engine.queries
      .overview({})
      .sharedPasswords.map(({ entries }) => entries.map(({ series, label }) => `${series}/${label}`).sort());
  await audit(h, 'Staff', [login('Bank', 7), login('Wiki', 8), login('Mail', 9), login('Chat', 9)]);
  await audit(h, 'Servers', [login('Bank', 7), login('Router', 8)]);
  expect(shared()).toEqual([['Servers/Router', 'Staff/Wiki']]);
  await audit(h, 'Servers', [login('Bank', 7, 'bob'), login('Router', 10)]);
  expect(shared()).toEqual([['Servers/Bank', 'Staff/Bank']]);

  await h.audit(
    'vault',
    vault([login('Desk', 8)]),
    { series: 'Laptop' },
    { ...h.access, dataKey: { hex: '01'.repeat(32), lasting: true } },
  );
  expect(h.engine.queries.overview({}).notCompared).toEqual(['Servers', 'Staff']);
});

test('one search finds a person or a site in every vault and list', async () => {
  await using h = await exposing();
  await audit(h, 'Staff', [login('Bank', 1), { ...login('Études', 8, 'bob'), url: 'https://wiki.example' }]);
  await audit(h, 'Servers', [login('Router', 9)]);
  await h.audit('emails', `bob@firm.example\n${ANN}`, { series: 'People' });
  const found = (text: string) =>
    h.engine.queries
      .search({ text })
      .entries.map(({ series, label, verdict }) => `${series} ${label} ${verdict}`)
      .sort();
  expect(found(' ANN@firm')).toEqual([
    `People ${ANN} exposed`,
    'Servers Router not-found',
    'Staff Bank exposed',
  ]);
  for (const text of ['wiki.ex', 'études']) expect(found(text)).toEqual(['Staff Études not-found']);
  expect(found('%')).toEqual([]);
});

test('re-checking all reports only what is new, and an outage neither hides nor repeats it', async () => {
  await using h = await exposing();
  const recheckAll = (options = {}) => h.engine.recheckAll(h.access, options);
  const staff = await audit(h, 'Staff', [login('Bank', 1), login('Wiki', 8)], { keep: true });
  await audit(h, 'Servers', [login('Router', 9)]);
  expect(await recheckAll()).toMatchObject([{ series: 'Staff', status: 'complete', new: [] }]);

  expect(await recheckAll({ offline: true })).toMatchObject([{ status: 'incomplete', new: [] }]);
  expect(rows(h)[1]).toMatchObject({ incomplete: true, open: { urgent: 1 }, readAt: staff.readAt });
  h.sandbox.addData({ passwords: [strong(8)] });
  expect(await recheckAll()).toMatchObject([{ status: 'complete', new: [{ label: 'Wiki' }] }]);
  const withNews = rows(h)[1]!.latest;
  const [outage] = await recheckAll({ offline: true });
  expect(rows(h)[1]).toMatchObject({ new: 1, newIn: withNews });
  const since = rows(h)[1]!.seen;
  expect(h.engine.queries.tableRows({ id: outage!.id!, change: 'new', since }).rows).toMatchObject([
    { row: { title: 'Wiki' } },
  ]);
  expect(await recheckAll()).toMatchObject([{ new: [] }]);
});

test('an interval makes a kept series due for a re-check, and any other for a new file', async () => {
  await using h = await exposing();
  await audit(h, 'Staff', [login('Bank', 1)], { keep: true });
  await audit(h, 'Unwatched', [login('Router', 9)], { keep: true });
  await h.audit('cards', card(1), { series: 'Billing' });
  h.engine.queries.setInterval({ kind: 'vault', name: 'Staff', days: 7 });
  h.engine.queries.setInterval({ kind: 'cards', name: 'Billing', days: 7 });
  const due = () => rows(h).map((row) => row.due);
  h.addDays(6);
  expect(due()).toEqual([null, null, null]);
  h.addDays(1);
  expect(due()).toEqual(['file', 'recheck', null]);

  expect(await h.engine.recheckAll(h.access, { only: 'due', offline: true })).toMatchObject([
    { series: 'Staff' },
  ]);
  expect(due()).toEqual(['file', null, null]);
  h.addDays(1);
  expect(await h.engine.recheckAll(h.access, { only: 'due' })).toMatchObject([{ status: 'complete' }]);
  h.addDays(1);
  expect(due()).toEqual(['file', null, null]);
});

test('one request limit covers all the re-checks together', async () => {
  await using h = await exposing();
  for (const series of ['One', 'Two', 'Three']) {
    const entries = Array.from({ length: 10 }, (_, index) =>
      login(`Site ${index}`, `${series}${index}`, 'admin'),
    );
    await audit(h, series, entries, { keep: true });
  }
  const before = h.sandbox.requests.length;
  const rechecks = await h.engine.recheckAll(h.access, { maxRequests: 18 });
  expect(h.sandbox.requests.length - before).toBeLessThanOrEqual(18);
  expect(rechecks.map(({ status }) => status)).toEqual(['complete', 'incomplete', 'incomplete']);
});
