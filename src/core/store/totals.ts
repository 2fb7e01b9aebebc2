import type { Totals } from '../../shared/audits.ts';
import { FINDINGS, findingsFromBits } from '../../shared/findings.ts';
import { isMatch, ITEM_KINDS, VERDICTS } from '../../shared/verdicts.ts';
import type { StoredAudit } from './audits.ts';
import type { Db } from './database.ts';
import { itemsOf, VERDICT_CODE, verdictOf, type ItemRow } from './item-rows.ts';

interface Group extends Pick<ItemRow, 'kind' | 'findings' | 'reason' | 'brand' | 'pending' | 'verdict'> {
  unscored: number;
  count: number;
}

/** SQLite groups by sorting, which is quickest a short stretch at a time. */
const ITEMS_PER_STEP = 1000;

export function zeroes<Name extends string>(names: readonly Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name) => [name, 0])) as Record<Name, number>;
}

export function emptyTotals(): Totals {
  const items = Object.fromEntries(ITEM_KINDS.map((kind) => [kind, zeroes(VERDICTS)])) as Totals['items'];
  return { entries: 0, items, findings: zeroes(FINDINGS), reasons: [], pending: 0, unscored: 0, brands: [] };
}

/** Counted from the rows themselves, so that the figures cannot drift from the table. */
export function countTotals(db: Db, audit: StoredAudit): Totals {
  const totals = { ...emptyTotals(), entries: audit.files.reduce((sum, file) => sum + file.entries, 0) };
  const groups = db.prepare<{ audit: number; after: number }, Group>(`
    SELECT +verdict AS verdict, findings, pending, meets IS NOT NULL AND strength IS NULL AS unscored, brand, kind, reason, count(*) AS count
    FROM items WHERE ${itemsOf(':audit', ':after', `:after + ${ITEMS_PER_STEP}`)}
    GROUP BY brand, 1, findings, pending, unscored, kind, reason`);
  for (let after = 0; ; after += ITEMS_PER_STEP) {
    const step = groups.all({ audit: audit.number, after });
    if (step.length === 0) break;
    for (const group of step) add(totals, group);
  }
  totals.reasons.sort((first, second) => second.count - first.count);
  totals.brands.sort((first, second) => second.cards - first.cards);
  return totals;
}

function add(
  totals: Totals,
  { kind, verdict, findings, reason, brand, pending, unscored, count }: Group,
): void {
  totals.items[kind][verdictOf(verdict)] += count;
  totals.pending += pending * count;
  totals.unscored += unscored * count;
  for (const finding of findingsFromBits(findings)) totals.findings[finding] += count;
  if (reason && verdict !== VERDICT_CODE.dictionary) {
    const same = totals.reasons.find((other) => other.kind === kind && other.reason === reason);
    if (same) same.count += count;
    else totals.reasons.push({ kind, reason, count });
  }
  if (brand) {
    const matched = isMatch(verdictOf(verdict)) ? count : 0;
    const same = totals.brands.find((other) => other.brand === brand);
    if (same) Object.assign(same, { cards: same.cards + count, matched: same.matched + matched });
    else totals.brands.push({ brand, cards: count, matched });
  }
}
