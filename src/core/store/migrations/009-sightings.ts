import type { Database } from 'better-sqlite3';

export function addSightingsAndCarried(db: Database): void {
  db.exec(`
    -- When an audit's items were first seen, and the audits that this was worked out from.
    CREATE TABLE sightings (
      audit INTEGER NOT NULL,
      scope TEXT NOT NULL,
      history TEXT NOT NULL,
      items TEXT NOT NULL,
      PRIMARY KEY (audit, scope)
    ) STRICT;

    -- Only an item with a match has a row.
    CREATE TABLE carried (
      audit INTEGER NOT NULL,
      item INTEGER NOT NULL,
      expiry TEXT,
      cells TEXT,
      PRIMARY KEY (audit, item)
    ) STRICT, WITHOUT ROWID;`);
}
