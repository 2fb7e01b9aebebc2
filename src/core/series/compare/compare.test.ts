import { expect, test } from 'vitest';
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
  for (const seed of [1, 9])
    expect(changes(h, before, await h.audit('vault', one(seed), {}, other.access))).toEqual(['Bank unknown']);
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

test('a trend holds the audits of one source, oldest first', async () => {
  await using h = await exposing();
  await h.audit('vault', one(1), { source: 'staff' });
  await h.audit('vault', one(1), { source: 'servers' });
  const { id } = await h.audit('vault', one(9), { source: 'staff' });
  expect(h.engine.queries.trend({ id }).map(({ matched }) => matched)).toEqual([1, 0]);
});
