import { tableOf } from '../../../shared/kinds.ts';
import { addToTotals, fullTotals, sortTotals, sum, zeroes, type Totals } from '../../../shared/totals.ts';
import type { Item } from '../../../shared/items.ts';
import { isOwnRow } from '../../../shared/table.ts';
import { VERDICTS, worse, type Verdict } from '../../../shared/verdicts.ts';
import type { ReportSelection, Row } from './selection.ts';

export interface Counts extends Totals {
  /** Each row read, under its worst verdict. With `repeatedRows`, these add up to `entries`. */
  rows: Record<Verdict, number>;
  /** Rows that gave no item of their own, since an address is one item however often it is listed. */
  repeatedRows: number;
}

/** A filtered report has totals of its own. A list's items come in row order. */
export function counter({ audit, filter, tableRows }: ReportSelection): {
  add(row: Row, count: number): void;
  counts(): Counts;
} {
  const totals = filter ? fullTotals() : audit.totals;
  const { items } = tableOf(audit.kind);
  const rows = zeroes(VERDICTS);
  let last: Pick<Item, 'file' | 'row' | 'verdict'> | undefined;
  for (const row of tableRows) if (row.entry && isOwnRow(row)) rows[row.verdict]++;

  function countRow({ file, row, verdict: own }: Item, count: number): void {
    const earlier = last?.file === file && last.row === row ? last.verdict : undefined;
    if (earlier) rows[earlier]--;
    last = { file, row, verdict: worse(own, earlier ?? own) };
    rows[last.verdict] += count;
  }

  return {
    add({ item, tableRow }, count) {
      // Entries are counted above, and a vault's addresses are no rows of their own.
      if (!tableRow?.entry && items.includes(item.kind)) countRow(item, count);
      if (filter)
        addToTotals(
          totals,
          { ...item, brand: item.card?.brand, unscored: item.password?.strength === null },
          count,
        );
    },
    counts() {
      const withItems = sum(Object.values(rows));
      const entries = Math.max(withItems, totals.entries);
      return { ...sortTotals(totals), entries, rows, repeatedRows: entries - withItems };
    },
  };
}
