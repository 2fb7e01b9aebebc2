import { hash, randomBytes } from 'node:crypto';
import type { Database } from 'better-sqlite3';

/** Chains the events that are already logged, as store/activity.ts chains each new one. */
export function chainActivity(db: Database): void {
  db.exec(`
    ALTER TABLE activity ADD COLUMN file_sha256 TEXT;
    ALTER TABLE activity ADD COLUMN demo INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE activity ADD COLUMN salt TEXT NOT NULL DEFAULT '';
    ALTER TABLE activity ADD COLUMN hash TEXT NOT NULL DEFAULT '';
    -- It was the last event when a pack was made.
    ALTER TABLE activity ADD COLUMN packed INTEGER NOT NULL DEFAULT 0;
    UPDATE activity SET demo = 1 WHERE audit_id IN (SELECT id FROM audits WHERE facts ->> 'demo')`);
  const events = db
    .prepare<[], unknown[]>(
      'SELECT number, at, who, kind, audit_id, detail, file_sha256, demo FROM activity ORDER BY number',
    )
    .raw()
    .all();
  const update = db.prepare('UPDATE activity SET salt = ?, hash = ? WHERE number = ?');
  let previous = '';
  for (const event of events) {
    const salt = randomBytes(16).toString('hex');
    previous = hash('sha256', JSON.stringify([previous, ...event, salt]));
    update.run(salt, previous, event[0]);
  }
}
