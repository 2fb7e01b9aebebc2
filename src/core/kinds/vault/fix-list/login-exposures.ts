import type { Db } from '../../../store/database.ts';
import { readEntries } from '../../../store/entries.ts';
import { readAuditExposures } from '../../../store/exposures.ts';
import { itemsOf } from '../../../store/item-rows.ts';
import { siteExposureFinder } from './evidence.ts';

/** By each password's key: the IDs of the exposures of its entry's addresses and site. Many have none, and are left out. */
export function loginExposures(db: Db, audit: number): Map<string, string[]> {
  const exposures = readAuditExposures(db, audit);
  if (exposures.length === 0) return new Map();
  const ofAddresses = Map.groupBy(
    db
      .prepare<[number], { row: number; exposure: string }>(
        'SELECT row, exposure FROM address_links JOIN item_exposures USING (audit, item) WHERE audit = ?',
      )
      .all(audit),
    ({ row }) => row,
  );
  const ofSite = siteExposureFinder(exposures);
  const entries = new Map(readEntries(db, audit).map((entry) => [entry.row, entry]));
  const passwords = db.prepare<{ audit: number }, { key: string; row: number }>(
    `SELECT key, row FROM items WHERE ${itemsOf()} AND kind = 'password'`,
  );
  return new Map(
    passwords.all({ audit }).flatMap(({ key, row }) => {
      const entry = entries.get(row);
      const ids = new Set([
        ...(ofAddresses.get(row) ?? []).map(({ exposure }) => exposure),
        ...(entry ? ofSite(entry) : []).map(({ id }) => id),
      ]);
      return ids.size > 0 ? [[key, [...ids]] as const] : [];
    }),
  );
}
