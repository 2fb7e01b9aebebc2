import { hostname, userInfo } from 'node:os';
import type { Activity, ActivityKind } from '../../shared/activity.ts';
import { scrubCardNumbers } from '../scrub.ts';
import type { Db, Store } from './database.ts';

const COLUMNS = 'number, at, who, kind, audit_id AS auditId, detail';

/** The system account and machine. */
export function operator(): string {
  try {
    return `${userInfo().username}@${hostname()}`;
  } catch {
    // A container can run under a user ID that has no account.
    return `unknown@${hostname()}`;
  }
}

export function logActivity(store: Store, kind: ActivityKind, auditId: string | null, detail: string): void {
  store.db
    .prepare('INSERT INTO activity (at, who, kind, audit_id, detail) VALUES (?, ?, ?, ?, ?)')
    .run(
      (store.backdated ? new Date() : store.now()).toISOString(),
      operator(),
      kind,
      auditId,
      scrubCardNumbers(detail),
    );
}

/** Newest first. */
export function activityBefore(db: Db, before: number, limit: number): Activity[] {
  return db
    .prepare<[number, number], Activity>(
      `SELECT ${COLUMNS} FROM activity WHERE number < ? ORDER BY number DESC LIMIT ?`,
    )
    .all(before, limit);
}

export function allActivity(db: Db): Activity[] {
  return db.prepare<[], Activity>(`SELECT ${COLUMNS} FROM activity ORDER BY number`).all();
}
