import { expect, test } from 'vitest';
import { clock, harness, type Harness } from '../testing/harness.ts';
import { card, strong, vault } from '../testing/inputs.ts';

const file = (...rows: [string, number, string?][]) =>
  [
    'customer_id,card_number,expiry',
    ...rows.map(([id, n, end]) => `${id},${card(n)},${end ?? '12/35'}`),
  ].join('\n');

const seen = (h: Harness, { id }: { id: string }) =>
  h.engine.results
    .rows(id)
    .map(({ title, matchedOn, isNew }) => `${title} ${matchedOn?.slice(5)}${isNew ? ' new' : ''}`)
    .sort();

test('a match is dated from the start of its run, which an unchecked audit does not break', async () => {
  const time = clock();
  await using h = await harness({ now: time.now, sandbox: { data: { cards: [card(1), card(2)] } } });
  const content = file(['ann', 1], ['ben', 3, '01/20'], ['cat', 4, '01/20'], ['dan', 5]);
  const next = (text: string, choices = {}) => {
    time.addDays(1);
    return h.audit('cards', text, { series: 'Shop', ...choices });
  };
  expect(seen(h, await next(content))).toEqual(['ann 03-02']);
  await next(content, { offline: true });
  h.sandbox.addData({ cards: [card(3)] });
  expect(seen(h, await next(content))).toEqual(['ann 03-02', 'ben 03-04 new']);
  const replaced = await next(file(['ann', 2], ['ben', 3, '01/20'], ['dan', 5]));
  expect(seen(h, replaced)).toEqual(['ann 03-05 new', 'ben 03-04']);
});

test('a fix ends the run, and retention does not', async () => {
  const time = clock();
  await using h = await harness({ now: time.now, sandbox: { data: { passwords: [1, 2].map(strong) } } });
  let last;
  for (const seed of [1, 9, 1, 1]) {
    const entries = [
      { title: 'Bank', password: strong(seed) },
      { title: 'Mail', password: strong(2) },
    ];
    last = await h.audit('vault', vault(entries), { series: 'Firm', whole: true });
    time.addDays(10);
  }
  h.engine.queries.saveSettings({ retentionDays: 15 });
  expect(h.engine.queries.applyRetention({ confirmed: true })).toContain('Removed 3 audits');
  expect(seen(h, last!)).toEqual(['Bank 03-21', 'Mail 03-01']);
});
