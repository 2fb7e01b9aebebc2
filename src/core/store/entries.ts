import type { Entry } from '../../shared/items.ts';
import type { Db } from './database.ts';

/** An empty title means that the row number stands in. */
export interface StoredEntry extends Omit<Entry, 'owner' | 'critical' | 'inScope'> {
  /** The same for the same entry in a later export. */
  key: string;
}

/** An address is one item, linked to every entry that uses it. */
export interface AddressLink {
  row: number;
  item: number;
}

export function insertEntries(db: Db, audit: number, entries: StoredEntry[], links: AddressLink[]): void {
  const insert = db.prepare(`
    INSERT INTO entries
    VALUES (:audit, :row, :key, :title, :site, :username, :folder, :state, :hasOneTimeCode, :passwordChangedAt)`);
  for (const entry of entries) insert.run({ ...entry, audit, hasOneTimeCode: Number(entry.hasOneTimeCode) });
  const link = db.prepare('INSERT OR IGNORE INTO address_links VALUES (?, ?, ?)');
  for (const { row, item } of links) link.run(audit, row, item);
}

export function readEntries(db: Db, audit: number): StoredEntry[] {
  const entries = db
    .prepare<[number], StoredEntry>(
      `
      SELECT row, key, title, site, username, folder, state, has_one_time_code AS hasOneTimeCode, password_changed_at AS passwordChangedAt
      FROM entries WHERE audit = ? ORDER BY row`,
    )
    .all(audit);
  for (const entry of entries) entry.hasOneTimeCode = Boolean(entry.hasOneTimeCode);
  return entries;
}

export function readAddressLinks(db: Db, audit: number): AddressLink[] {
  return db.prepare<[number], AddressLink>('SELECT row, item FROM address_links WHERE audit = ?').all(audit);
}
