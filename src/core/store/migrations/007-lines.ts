import type { Database } from 'better-sqlite3';

/** Where each item is in its file. Earlier audits know only its position among the rows. */
export function addLines(db: Database): void {
  db.exec('ALTER TABLE items ADD COLUMN sheet TEXT; ALTER TABLE items ADD COLUMN line INTEGER;');
}
