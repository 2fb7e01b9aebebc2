// Entries of several audits at once.
import { worse, type Verdict } from '../../shared/verdicts.ts';
import type { Db } from './database.ts';
import { itemId, ITEMS_OF_AUDITS, itemsOf, verdictOf } from './item-rows.ts';
import { inList } from './sql.ts';

export interface FoundEntry {
  audit: number;
  row: number;
  key: string;
  label: string;
  site: string;
  username: string;
}

const ENTRY = 'entries.audit, entries.row, entries.key, title AS label, site, username';

/** The entries whose password is in more than one of the audits. Fingerprints under different data keys never match. */
export function entriesSharingPasswords(
  db: Db,
  audits: number[],
): (FoundEntry & { password: string; verdict: number })[] {
  return db
    .prepare<object, FoundEntry & { password: string; verdict: number }>(
      `WITH shared AS (
        SELECT fingerprint, json_group_array(items.id) AS ids FROM ${ITEMS_OF_AUDITS} WHERE kind = 'password' AND fingerprint IS NOT NULL
        GROUP BY fingerprint HAVING min(audit) != max(audit))
      SELECT hex(shared.fingerprint) AS password, verdict, ${ENTRY}
      FROM shared, json_each(ids) AS holder CROSS JOIN items ON items.id = holder.value
        CROSS JOIN entries ON entries.audit = items.audit AND entries.row = items.row`,
    )
    .all({ audits: JSON.stringify(audits) });
}

/** Finds entries by title, site, username or any of their addresses. `text` is in lower case. */
export function entriesHolding(db: Db, audit: number, text: string, limit: number): FoundEntry[] {
  // In JavaScript, since SQLite folds the case of ASCII letters alone.
  db.function('is_wanted', (value: string) => Number(value.toLowerCase().includes(text)));
  return db
    .prepare<object, FoundEntry>(
      `SELECT ${ENTRY} FROM entries
      WHERE audit = :audit AND (is_wanted(title || char(10) || site || char(10) || username) OR EXISTS (
        SELECT 1 FROM address_links AS link CROSS JOIN items ON id = ${itemId('item')}
        WHERE link.audit = :audit AND link.row = entries.row AND is_wanted(label))) LIMIT :limit`,
    )
    .all({ audit, limit });
}

export function entryKeys(db: Db, audit: number): string[] {
  return db.prepare<[number], string>('SELECT key FROM entries WHERE audit = ?').pluck().all(audit);
}

/** The worst verdict among each entry's own passwords and cards, by row. */
export function entryVerdicts(db: Db, audit: number, rows: number[]): Map<number, Verdict> {
  const items = db
    .prepare<object, [row: number, verdict: number]>(
      `SELECT row, verdict FROM items WHERE ${itemsOf()} AND kind != 'email' AND row ${inList('rows')}`,
    )
    .raw()
    .all({ audit, rows: JSON.stringify(rows) });
  const verdicts = new Map<number, Verdict>();
  for (const [row, code] of items) verdicts.set(row, worse(verdicts.get(row) ?? 'skipped', verdictOf(code)));
  return verdicts;
}
