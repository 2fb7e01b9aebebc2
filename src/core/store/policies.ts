import type { DueDays, Policy } from '../../shared/deadlines.ts';
import { prepared, type Db } from './database.ts';

export interface StoredPolicy extends Policy {
  afterAudit: number;
}

/** Oldest first. */
export function readPolicies(db: Db): StoredPolicy[] {
  return prepared<object, Omit<StoredPolicy, 'days'> & { days: string }>(
    db,
    'SELECT after_audit AS afterAudit, since, days FROM policies ORDER BY number',
  )
    .all({})
    .map((row) => Object.assign(row, { days: JSON.parse(row.days) as DueDays }));
}

/** A policy replaces one that was set on the same day with no audit between, since that one was a slip. */
export function addPolicy(db: Db, { afterAudit, since, days }: StoredPolicy): void {
  db.prepare('DELETE FROM policies WHERE after_audit = ? AND since = ?').run(afterAudit, since);
  db.prepare('INSERT INTO policies VALUES (NULL, ?, ?, ?)').run(afterAudit, since, JSON.stringify(days));
}
