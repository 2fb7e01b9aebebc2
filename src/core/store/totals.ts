import { addToTotals, fullTotals, sortTotals, sum, type Totals } from '../../shared/totals.ts';
import { findingsFromBits } from '../../shared/findings.ts';
import type { StoredAudit } from './audits.ts';
import type { Db } from './database.ts';
import { IS_CLEAR_CARD, itemsOf, verdictOf, type ItemRow } from './item-rows.ts';

interface Group extends Pick<ItemRow, 'kind' | 'findings' | 'reason' | 'brand' | 'pending' | 'verdict'> {
  unscored: number;
  count: number;
}

/** SQLite groups by sorting, which is quickest a short stretch at a time. */
const ITEMS_PER_STEP = 1000;

/** Counted from the rows themselves, so that the figures cannot drift from the table. */
export function countTotals(db: Db, audit: StoredAudit): Totals {
  const totals = fullTotals({ entries: sum(audit.files.map((file) => file.entries)) });
  const grouped = (condition: string, columns: string): string => `
    SELECT +verdict AS verdict, findings, pending, meets IS NOT NULL AND strength IS NULL AS unscored, brand, kind, reason, count(*) AS count
    FROM items WHERE ${itemsOf(':audit', ':after', `:after + ${ITEMS_PER_STEP}`)} AND ${condition} GROUP BY ${columns}`;
  // Clear cards differ only in their brand, and sorting a million by one column takes half as long.
  const groups = db.prepare<{ audit: number; after: number }, Group>(`
    ${grouped(IS_CLEAR_CARD, 'brand')} UNION ALL
    ${grouped(`NOT (${IS_CLEAR_CARD})`, 'brand, 1, findings, pending, unscored, kind, reason')}`);
  for (let after = 0; ; after += ITEMS_PER_STEP) {
    const step = groups.all({ audit: audit.number, after });
    if (step.length === 0) break;
    for (const group of step) {
      const item = {
        ...group,
        verdict: verdictOf(group.verdict),
        findings: findingsFromBits(group.findings),
      };
      addToTotals(totals, item, group.count);
    }
  }
  return sortTotals(totals);
}
