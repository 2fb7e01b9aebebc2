import type { Database } from 'better-sqlite3';

/** Each change of the days that a fix may take. Like a decision, it follows an audit in the workspace's history. */
export function addPolicies(db: Database): void {
  db.exec(`
    CREATE TABLE policies (
      number INTEGER PRIMARY KEY,
      after_audit INTEGER NOT NULL,
      since TEXT NOT NULL,
      days TEXT NOT NULL
    ) STRICT`);
}
