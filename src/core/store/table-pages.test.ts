import { expect, test } from 'vitest';
import type { QueryInput } from '../../shared/queries.ts';
import { VERDICTS } from '../../shared/verdicts.ts';
import { harness } from '../testing/harness.ts';
import { card } from '../testing/inputs.ts';

const NUMBERS = Array.from({ length: 120 }, (_, index) =>
  index % 7 === 3 ? '4111111111111112' : card(index),
);
const FILE = ['id,card_number', ...NUMBERS.map((number, index) => `c${index},${number}`)].join('\n');

test.each([false, true])(
  "every filter and order gives exactly its own audit's rows (offline: %s)",
  async (offline) => {
    await using h = await harness({ sandbox: { data: { cards: [card(5), card(90)] } } });
    await h.audit('cards', FILE);
    const { id, items } = await h.audit('cards', FILE, { offline });
    await h.audit('cards', FILE);

    function paged(filter: Partial<QueryInput<'tableRows'>>) {
      const numbers = [];
      for (let after: string | null | undefined; after !== null;) {
        const page = h.engine.queries.tableRows({ id, limit: 4, after, ...filter });
        numbers.push(...page.rows.map((line) => 'row' in line && line.row.number));
        after = page.next;
      }
      return numbers;
    }
    const worstFirst = items.toSorted((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
    for (const verdict of [undefined, ...VERDICTS]) {
      for (const search of [undefined, 'c1']) {
        for (const [sort, ordered] of [
          ['verdict', worstFirst],
          ['row', items],
        ] as const) {
          const expected = ordered
            .filter((item) => (verdict ?? item.verdict) === item.verdict && item.label.includes(search ?? ''))
            .map(({ number }) => number);
          expect(paged({ verdict, search, sort })).toEqual(expected);
          expect(paged({ verdict, search, sort, descending: true })).toEqual(expected.toReversed());
        }
      }
    }
  },
);
