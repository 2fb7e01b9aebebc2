import type { Database } from 'better-sqlite3';

/** A JSON list, for an entry that is in several folders. Earlier audits know only the first. */
export function addOtherFolders(db: Database): void {
  db.exec('ALTER TABLE entries ADD COLUMN other_folders TEXT');
}
