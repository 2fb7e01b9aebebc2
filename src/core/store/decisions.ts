// Every decision, withdrawal and required change, in order. With the audits, they are all that tasks are worked out from.
import type { DecisionInput } from '../../shared/marks.ts';
import { insertRows } from './bulk-insert.ts';
import type { Db } from './database.ts';
import type { Owner } from './series.ts';

export interface DecisionRecord {
  /** Null withdraws the decision. */
  input: DecisionInput | null;
  /** When and by whom. Both are empty for a withdrawal in a format that did not record them. */
  at: string;
  by: string;
  /** The reasons and the exposures that were known. Any other makes it lapse. */
  covers: string[];
  /** The decision also covers the exposures of the login's site and addresses, which an earlier release did not list. */
  coversRelated?: boolean;
  /** The newest audit when it was made. A file that was read after that one can put it to the test. */
  newestAudit: number;
  keyId: string;
  /** `target`, `alias` and `fingerprint` find its item in another file, should its own be deleted or moved. */
  target?: string;
  alias?: string;
  /** The secret's fingerprint, as hex. Null once no audit of the series holds the secret. */
  fingerprint?: string | null;
  /** Set when the record is a request to change one password, and no decision. `fingerprint` is that password's. */
  request?: { number: number; fingerprint: string };
}

export interface StoredDecision {
  number: number;
  demo: number;
  /** The decision is applied after the audit of this number. */
  afterAudit: number;
  file: number | null;
  /** The item that was decided on. Null until it has been found in `file`, and for a decision on `task`. */
  item: number | null;
  task: number | null;
  record: DecisionRecord;
}

export type NewDecision = Omit<StoredDecision, 'number' | 'demo'>;

function select(db: Db, condition: string, values: object): StoredDecision[] {
  return db
    .prepare<object, Omit<StoredDecision, 'record'> & { record: string }>(
      `SELECT number, demo, after_audit AS afterAudit, file, item, task, record FROM decisions
      WHERE series = :series AND ${condition} ORDER BY after_audit, number`,
    )
    .all(values)
    .map((row) => ({ ...row, record: JSON.parse(row.record) as DecisionRecord }));
}

export function decisionsAfter(db: Db, series: number, audit: number): StoredDecision[] {
  return select(db, 'after_audit >= :audit', { series, audit });
}

/** The decisions whose item is in no file of the series. */
export function unplacedDecisions(db: Db, series: number): StoredDecision[] {
  const files = 'SELECT first_audit FROM audits WHERE series = :series';
  return select(db, `task IS NULL AND (item IS NULL OR file NOT IN (${files}))`, { series });
}

/** Gives their numbers. */
export function insertDecisions(db: Db, { seriesNumber, demo }: Owner, decisions: NewDecision[]): number[] {
  const rows = decisions.map(({ afterAudit, file, item, task, record }) => [
    seriesNumber,
    Number(demo),
    afterAudit,
    file,
    item,
    task,
    JSON.stringify(record),
  ]);
  insertRows(db, 'decisions', ['series', 'demo', 'after_audit', 'file', 'item', 'task', 'record'], rows);
  const last = db.prepare<[], number>('SELECT last_insert_rowid()').pluck().get() ?? 0;
  return rows.map((_, index) => last - rows.length + 1 + index);
}

export function updateDecisions(db: Db, decisions: StoredDecision[]): void {
  const update = db.prepare(
    'UPDATE decisions SET after_audit = ?, file = ?, item = ?, record = ? WHERE number = ?',
  );
  for (const { afterAudit, file, item, record, number } of decisions)
    update.run(afterAudit, file, item, JSON.stringify(record), number);
}

/** Deletes the decisions made up to this audit. */
export function deleteDecisionsUpTo(db: Db, series: number, audit: number): void {
  db.prepare('DELETE FROM decisions WHERE series = ? AND after_audit <= ?').run(series, audit);
}

export function deleteDecisions(db: Db, numbers: number[]): void {
  db.prepare('DELETE FROM decisions WHERE number IN (SELECT value FROM json_each(?))').run(
    JSON.stringify(numbers),
  );
}
