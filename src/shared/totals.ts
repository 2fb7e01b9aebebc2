// The one way in which items are counted, whether from the database or for a report on part of an audit.
import { FINDINGS, type Finding } from './findings.ts';
import type { Item } from './items.ts';
import type { Reason } from './reasons.ts';
import { isMatch, ITEM_KINDS, VERDICTS, type ItemKind, type Verdict } from './verdicts.ts';

export interface Totals {
  /** Rows read. Entries and items are totalled separately, since an entry gives any number of items. */
  entries: number;
  items: Record<ItemKind, Record<Verdict, number>>;
  findings: Record<Finding, number>;
  /** Why items are `not-checked` or `skipped`. */
  reasons: { kind: ItemKind; reason: Reason; count: number }[];
  /** Items with a look-up still pending. */
  pending: number;
  /** Passwords whose strength is unknown, because the audit was killed while scoring. */
  unscored: number;
  /** `matched` is exposed plus possible. */
  brands: { brand: string; cards: number; matched: number }[];
}

/** What the totals take from an item. */
interface Counted extends Pick<Item, 'kind' | 'verdict' | 'reason' | 'findings'> {
  brand: string | null | undefined;
  pending: boolean | number;
  unscored: boolean | number;
}

export function zeroes<Name extends string>(names: readonly Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name) => [name, 0])) as Record<Name, number>;
}

/** Totals with a zero for whatever is not given, such as a finding or a kind that stored totals predate. */
export function fullTotals(given: Partial<Totals> = {}): Totals {
  const items = ITEM_KINDS.map((kind) => [kind, { ...zeroes(VERDICTS), ...given.items?.[kind] }]);
  return {
    entries: 0,
    reasons: [],
    pending: 0,
    unscored: 0,
    brands: [],
    ...given,
    items: Object.fromEntries(items) as Totals['items'],
    findings: { ...zeroes(FINDINGS), ...given.findings },
  };
}

/** Adds `count` items that are alike. */
export function addToTotals(totals: Totals, item: Counted, count = 1): void {
  const { kind, verdict, reason, brand } = item;
  totals.items[kind][verdict] += count;
  if (item.pending) totals.pending += count;
  if (item.unscored) totals.unscored += count;
  for (const finding of item.findings) totals.findings[finding] += count;
  if (reason && !isMatch(verdict)) {
    const same = totals.reasons.find((other) => other.kind === kind && other.reason === reason);
    if (same) same.count += count;
    else totals.reasons.push({ kind, reason, count });
  }
  if (brand) {
    const matched = isMatch(verdict) ? count : 0;
    const same = totals.brands.find((other) => other.brand === brand);
    if (same) Object.assign(same, { cards: same.cards + count, matched: same.matched + matched });
    else totals.brands.push({ brand, cards: count, matched });
  }
}

/** Puts the commonest reasons and brands first. */
export function sortTotals(totals: Totals): Totals {
  totals.reasons.sort((first, second) => second.count - first.count);
  totals.brands.sort((first, second) => second.cards - first.cards);
  return totals;
}

export function matchTotal(counts: Record<Verdict, number>): number {
  return sum(VERDICTS.filter(isMatch).map((verdict) => counts[verdict]));
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
