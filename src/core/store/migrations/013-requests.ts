import type { Database } from 'better-sqlite3';

export function addRequests(db: Database): void {
  db.exec(`
    -- Each password of a request has a row in decisions. withdrawn_in is a number taken from among the audits.
    CREATE TABLE requests (
      number INTEGER PRIMARY KEY AUTOINCREMENT,
      reason TEXT NOT NULL,
      due TEXT NOT NULL,
      priority TEXT NOT NULL,
      logins INTEGER NOT NULL,
      person TEXT,
      requested_at TEXT NOT NULL,
      requested_by TEXT NOT NULL,
      withdrawn_in INTEGER,
      withdrawn_at TEXT,
      withdrawn_by TEXT
    ) STRICT`);
}
