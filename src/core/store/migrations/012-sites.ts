import type { Database } from 'better-sqlite3';

export function addSites(db: Database): void {
  db.exec(`
    ALTER TABLE entries ADD COLUMN other_sites TEXT;
    ALTER TABLE entries ADD COLUMN edited_at TEXT;
    ALTER TABLE entries ADD COLUMN has_passkey INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE audits ADD COLUMN breached_logins INTEGER NOT NULL DEFAULT 0;

    -- found_in is the audit's own number, or else that of a later check, whose time is found_at.
    CREATE TABLE site_breaches (
      audit INTEGER NOT NULL,
      row INTEGER NOT NULL,
      id TEXT NOT NULL,
      found_in INTEGER NOT NULL,
      found_at TEXT,
      PRIMARY KEY (audit, row, id)
    ) STRICT, WITHOUT ROWID;`);
}
