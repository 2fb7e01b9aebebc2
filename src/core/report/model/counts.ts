import type { Totals } from '../../../shared/audits.ts';
import { FINDINGS } from '../../../shared/findings.ts';
import type { Item } from '../../../shared/items.ts';
import { isMatch, ITEM_KINDS, VERDICTS, worse, type Verdict } from '../../../shared/verdicts.ts';
import { KINDS } from '../../kinds/index.ts';
import { zeroes } from '../../store/totals.ts';
import type { Selection } from './selection.ts';

export interface Counts extends Totals {
  /** Each row read, under its worst verdict. With `repeatedRows`, these add up to `entries`. */
  rows: Record<Verdict, number>;
  /** Rows that gave no item of their own, since an address is one item however often it is listed. */
  repeatedRows: number;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Counts the very items that a report lists, so that a filter narrows both alike. A list's items come in row order. */
export function counter({ audit, filter, fixRows }: Selection): { add(item: Item): void; counts(): Counts } {
  const items = { password: zeroes(VERDICTS), email: zeroes(VERDICTS), card: zeroes(VERDICTS) };
  const findings = zeroes(FINDINGS);
  const rows = zeroes(VERDICTS);
  const reasons = new Map<string, Totals['reasons'][number]>();
  const brands = new Map<string, Totals['brands'][number]>();
  let pending = 0;
  let unscored = 0;
  let last: Pick<Item, 'file' | 'row' | 'verdict'> | undefined;
  for (const { verdict } of fixRows) rows[verdict]++;

  function countRow({ file, row, verdict: own }: Item): void {
    const earlier = last?.file === file && last.row === row ? last.verdict : undefined;
    if (earlier) rows[earlier]--;
    last = { file, row, verdict: worse(own, earlier ?? own) };
    rows[last.verdict]++;
  }

  return {
    add(item) {
      const { kind, verdict, reason, card } = item;
      items[kind][verdict]++;
      for (const finding of item.findings) findings[finding]++;
      if (item.pending) pending++;
      if (item.password?.strength === null) unscored++;
      if (!KINDS[audit.kind].hasEntries) countRow(item);
      if (reason && (verdict === 'not-checked' || verdict === 'skipped')) {
        const tally = reasons.get(kind + reason) ?? { kind, reason, count: 0 };
        tally.count++;
        reasons.set(kind + reason, tally);
      }
      if (card?.brand) {
        const tally = brands.get(card.brand) ?? { brand: card.brand, cards: 0, matched: 0 };
        tally.cards++;
        if (isMatch(verdict)) tally.matched++;
        brands.set(card.brand, tally);
      }
    },
    counts() {
      const counted = sum(Object.values(rows));
      const entries = filter ? counted : Math.max(counted, audit.totals.entries);
      return {
        entries,
        rows,
        repeatedRows: entries - counted,
        items,
        findings,
        reasons: [...reasons.values()].sort(
          (first, second) =>
            ITEM_KINDS.indexOf(first.kind) - ITEM_KINDS.indexOf(second.kind) || second.count - first.count,
        ),
        pending,
        unscored,
        brands: [...brands.values()].sort((first, second) => second.cards - first.cards),
      };
    },
  };
}
