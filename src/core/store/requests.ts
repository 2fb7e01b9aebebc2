// Requests to change passwords. The user's words are stored here alone, and tasks refer to them by number.
import type { Priority } from '../../shared/tasks.ts';
import { prepared, type Db } from './database.ts';

export interface StoredRequest {
  number: number;
  reason: string;
  due: string;
  priority: Exclude<Priority, 'none'>;
  /** How many it was made for. */
  logins: number;
  /** The key of the address that it is about, if there is one, so that erasing that person erases the reason. */
  person: string | null;
  at: string;
  by: string;
  /** The withdrawal's place in the order of the audits. */
  withdrawnIn: number | null;
  withdrawnAt: string | null;
  withdrawnBy: string | null;
}

/** The requests to change passwords, by number, oldest first. */
export function readRequests(db: Db): Map<number, StoredRequest> {
  const rows = prepared<object, StoredRequest>(
    db,
    `SELECT number, reason, due, priority, logins, person, requested_at AS at, requested_by AS "by",
      withdrawn_in AS withdrawnIn, withdrawn_at AS withdrawnAt, withdrawn_by AS withdrawnBy FROM requests ORDER BY number`,
  ).all({});
  return new Map(rows.map((row) => [row.number, row]));
}

/** Gives its number. */
export function insertRequest(db: Db, request: Omit<StoredRequest, 'number' | `withdrawn${string}`>): number {
  const insert = `INSERT INTO requests VALUES (NULL, :reason, :due, :priority, :logins, :person, :at, :by, NULL, NULL, NULL)`;
  return Number(db.prepare(insert).run(request).lastInsertRowid);
}

export function saveRequest(db: Db, request: StoredRequest): void {
  db.prepare(
    `UPDATE requests SET reason = :reason, person = :person,
      withdrawn_in = :withdrawnIn, withdrawn_at = :withdrawnAt, withdrawn_by = :withdrawnBy WHERE number = :number`,
  ).run(request);
}

/** Deletes the requests that no task refers to, since a request's reason may name someone. */
export function forgetUnusedRequests(db: Db): void {
  db.exec(
    `DELETE FROM requests WHERE NOT EXISTS (SELECT 1 FROM task_states WHERE instr(state, '{"request":' || number || ','))`,
  );
}
