import { expect, test } from 'vitest';
import { select } from '../report/model/selection.ts';
import { summarise } from '../report/model/summarise.ts';
import { harness } from '../testing/harness.ts';
import { card } from '../testing/inputs.ts';

/** Truncated numbers, which no control faults, and then sorts that turn up late or seldom. */
function numberAt(row: number): string {
  if (row % 1777 === 0) return '';
  if (row > 4500 && row % 150 === 0) return `37828224****${String(row).padStart(4, '0').slice(-4)}`;
  if (row > 6100 && row < 6200) return card(row);
  return `45100000****${String(row).padStart(4, '0').slice(-4)}`;
}

test('counting alike cards together gives the same report as counting each', async () => {
  await using h = await harness({ sandbox: { data: { cards: [card(6150)], otherCardsPerPrefix: 0 } } });
  const rows = Array.from(
    { length: 13_000 },
    (_, row) => `c${row},${numberAt(row)},01/${row % 900 ? 39 : 20}`,
  );
  const { id } = await h.audit('cards', ['id,card_number,expiry', ...rows].join('\n'));

  for (const onlyNew of [false, true]) {
    const selection = select(h.engine, { id, onlyNew });
    expect([...selection.rowsWithCounts(20)].length).toBeLessThan(rows.length);
    const oneByOne = summarise({
      ...selection,
      rowsWithCounts: () => Array.from(selection.rows('row'), (row) => [row, 1]),
    });
    expect(oneByOne.controls.some(({ exceptions }) => exceptions.length === 20)).toBe(true);
    expect(summarise(selection)).toEqual(oneByOne);
  }
});

test('a decision on a card with no ID can be withdrawn in an audit where the card is clear', async () => {
  await using h = await harness();
  const audit = (expiry: string) =>
    h.audit('cards', `card_number,expiry\n${card(1)},${expiry}`, { series: 'Shop' });
  const decision = { kind: 'accepted', owner: 'IT', reason: 'Closing', until: '2099-01-01' } as const;
  h.engine.queries.decideMany({ id: (await audit('01/20')).id, on: { items: [1] }, decision });
  h.engine.queries.decideMany({ id: (await audit('01/39')).id, on: { items: [1] }, decision: null });
  const { items } = await audit('01/20');
  expect(items).toMatchObject([{ findings: ['expired'], decision: null }]);
});
