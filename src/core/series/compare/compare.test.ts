import { expect, test } from 'vitest';
import { reportHtml } from '../../report/index.ts';
import { harness, type Harness } from '../../testing/harness.ts';
import { card, strong, vault } from '../../testing/inputs.ts';

const exposing = () =>
  harness({ sandbox: { data: { passwords: [1, 2].map(strong), cards: [card(1), card(2)] } } });
const one = (seed: number) => vault([{ title: 'Bank', password: strong(seed) }]);
const changes = (h: Harness, before: { id: string }, after: { id: string }) =>
  h.engine.results.changes(before.id, after.id).changes.map(({ label, change }) => `${label} ${change}`);

test('fixed takes a changed password that was looked up and not found', async () => {
  await using h = await exposing();
  const before = await h.audit('vault', one(1));
  expect(changes(h, before, await h.audit('vault', one(9)))).toEqual(['Bank fixed']);
  expect(changes(h, before, await h.audit('vault', one(2)))).toEqual(['Bank open']);
  expect(changes(h, before, await h.audit('vault', one(9), { offline: true }))).toEqual(['Bank unknown']);
});

test('another service proves no fix, whether or not the password changed', async () => {
  await using h = await exposing();
  await using other = await harness();
  const before = await h.audit('vault', one(1));
  for (const [seed, change] of [
    [1, 'Bank open'],
    [9, 'Bank unknown'],
  ] as const)
    expect(changes(h, before, await h.audit('vault', one(seed), {}, other.access))).toEqual([change]);
});

test('an address that drops out of a narrower date range is not fixed', async () => {
  await using h = await harness({ sandbox: { data: { addresses: ['a@firm.example'] } } });
  const before = await h.audit('emails', 'a@firm.example');
  const after = await h.audit('emails', 'a@firm.example', { range: { until: '2001-01-01' } });
  expect(after.items[0]!.verdict).toBe('not-found');
  expect(changes(h, before, after)).toEqual(['a@firm.example unknown']);
});

test("a customer's cards are paired by ID, in any order", async () => {
  await using h = await exposing();
  const file = (...rows: [string, number][]) =>
    ['customer_id,card_number', ...rows.map(([id, serial]) => `${id},${card(serial)}`)].join('\n');
  const before = await h.audit('cards', file(['ann', 1], ['ben', 2], ['ben', 50]));
  const after = await h.audit('cards', file(['ben', 50], ['ben', 2], ['ann', 60]));
  expect(changes(h, before, after)).toEqual(['ben open', 'ann fixed']);
});

test('what is still open lists matches first, and names its findings', async () => {
  await using h = await exposing();
  const content = vault([
    { title: 'Intranet', password: strong(9), url: 'http://intranet.example' },
    { title: 'Bank', password: strong(1) },
  ]);
  const [before, after] = [await h.audit('vault', content), await h.audit('vault', content)];
  expect(h.engine.results.changes(before.id, after.id).changes.map(({ why }) => why)).toEqual([
    'It still has a match.',
    'It is still flagged: No HTTPS.',
  ]);
});

test('a password that was changed to another exposed one says so, in the comparison and the fix list', async () => {
  await using h = await harness({ sandbox: { data: { passwords: [1, 2].map(strong) } } });
  const bank = (seed: number) => h.audit('vault', vault([{ title: 'Bank', password: strong(seed) }]));
  const before = await bank(1);
  h.engine.queries.decideMany({
    id: before.id,
    on: { items: [1] },
    decision: { kind: 'done', owner: '', reason: '', until: null },
  });
  const after = await bank(2);
  expect(h.engine.results.changes(before.id, after.id).changes).toMatchObject([
    { change: 'open', why: 'The password was changed, but the new one is exposed too.' },
  ]);
  const [row] = h.engine.results.rows(after.id);
  expect([row!.status, row!.faults[0], row!.why[0]]).toEqual([
    'open',
    'New password exposed too',
    'The password was changed, but the new one needs changing too.',
  ]);
});

test('a trend holds the audits of one series, oldest first', async () => {
  await using h = await exposing();
  await h.audit('vault', one(1), { series: 'staff' });
  await h.audit('vault', one(1), { series: 'servers' });
  const { id } = await h.audit('vault', one(9), { series: 'staff' });
  expect(h.engine.queries.trend({ id }).map(({ matched }) => matched)).toEqual([1, 0]);
});

const cardFile = (...rows: [string | number, number][]) =>
  ['id,card_number', ...rows.map(([id, serial]) => `${id},${card(serial)}`)].join('\n');

test.each([
  [
    'emails',
    'a@firm.example',
    (exposureIds) => ({ addresses: [{ address: 'a@firm.example', exposureIds }] }),
  ],
  ['cards', cardFile(['ann', 7]), (exposureIds) => ({ cards: [{ cardNumber: card(7), exposureIds }] })],
] as const)('%s: a further exposure is new, and is named', async (kind, content, data) => {
  const exposures = [{ id: 'first' }, { id: 'second', title: 'shop.example' }];
  await using h = await harness({ sandbox: { data: { exposures, ...data(['first']) } } });
  const [before, same] = [await h.audit(kind, content), await h.audit(kind, content)];
  expect(h.engine.results.changes(before.id, same.id).counts).toMatchObject({ new: 0, open: 1 });
  h.sandbox.addData(data(['first', 'second']));
  const after = await h.audit(kind, content);
  expect(h.engine.results.changes(before.id, after.id).changes).toMatchObject([
    { change: 'new', exposureIds: ['second'], why: expect.stringContaining('Found in: shop.example.') },
  ]);
  expect(await reportHtml(h.engine, { id: after.id })).toContain('Found in: shop.example.');
  expect(await reportHtml(h.engine, { id: after.id, pseudonyms: true })).not.toContain('shop.example');
});

test('a password that moves from the cracking lists into an exposure is new', async () => {
  const passwords = [{ password: strong(1), revealedInExposure: false, exposureCount: 0 }];
  await using h = await harness({ sandbox: { data: { passwords } } });
  const before = await h.audit('vault', one(1));
  h.sandbox.addData({ passwords: [strong(1)] });
  expect(changes(h, before, await h.audit('vault', one(1)))).toEqual(['Bank new']);
});

test('a further finding is new', async () => {
  await using h = await harness();
  const intranet = { title: 'Intranet', password: strong(9), url: 'http://intranet.example' };
  const before = await h.audit('vault', vault([intranet]));
  const after = await h.audit('vault', vault([intranet, { title: 'Wiki', password: strong(9) }]));
  expect(changes(h, before, after)).toEqual(['Intranet new', 'Wiki new']);
});

test('an exposed card that replaces another is new', async () => {
  await using h = await exposing();
  const [before, after] = [
    await h.audit('cards', cardFile(['ann', 1])),
    await h.audit('cards', cardFile(['ann', 2])),
  ];
  expect(h.engine.results.changes(before.id, after.id).changes).toMatchObject([
    { change: 'new', why: expect.stringMatching(/replaced.*Found in: /) },
  ]);
});

test('audits given newest first are put in order, and the comparison says so', async () => {
  await using h = await exposing();
  const [before, after] = [await h.audit('vault', one(9)), await h.audit('vault', one(1))];
  expect(h.engine.results.changes(after.id, before.id)).toMatchObject({
    oldId: before.id,
    newId: after.id,
    counts: { new: 1, fixed: 0 },
    caveats: [expect.stringContaining('order of time')],
  });
});

test.each([0, 1, 2])('IDs that count rows from %i never show a card as fixed', async (first) => {
  await using h = await exposing();
  const numbered = (...serials: number[]) =>
    h.audit('cards', cardFile(...serials.map((serial, index): [number, number] => [first + index, serial])));
  const before = await numbered(50, 1, 60);
  for (const after of [await numbered(50, 60), await numbered(50, 70, 60)])
    expect(changes(h, before, after)).toEqual([`${first + 1} gone`]);
});

test('a card that only moved to another ID replaces nothing, and a numeric ID of its own still pairs', async () => {
  await using h = await exposing();
  const before = await h.audit('cards', cardFile([1001, 1], [1002, 50]));
  expect(changes(h, before, await h.audit('cards', cardFile([1001, 50])))).toEqual(['1001 gone']);
  expect(changes(h, before, await h.audit('cards', cardFile([1001, 60], [1002, 50])))).toEqual([
    '1001 fixed',
  ]);
});
