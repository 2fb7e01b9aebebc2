import type { Database } from 'better-sqlite3';

/** Records why an item's text is only a guess, so that no later run takes a miss for an all-clear. */
export function recordGuesses(db: Database): void {
  db.exec('ALTER TABLE items ADD COLUMN guess TEXT');
}
