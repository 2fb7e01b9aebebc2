import type { AuditKind } from '../../shared/verdicts.ts';
import type { Db } from './database.ts';

/** Tasks, marks and decisions belong to a series. Those of its demos reach only its demos. */
export interface Owner {
  seriesNumber: number;
  demo: boolean;
}

export interface StoredSeries {
  number: number;
  kind: AuditKind;
  name: string;
  /** How often it is to be re-checked, or given a new file. */
  intervalDays: number | null;
  /** The user has seen the news of the audits up to this number. */
  seenAudit: number | null;
  /** A round of re-checks has told the news of those up to this one. */
  toldAudit: number;
  /** The step from which its tasks have to be worked out again, if any. */
  replayFrom: number | null;
  /** The earliest step that can be, since retention has removed an audit before it. */
  replayFloor: number;
  /** A JSON array of the fingerprints of the files that retention has removed. */
  removedFiles: string;
}

const COLUMNS = `number, kind, name, interval_days AS intervalDays, seen_audit AS seenAudit, told_audit AS toldAudit,
  replay_from AS replayFrom, replay_floor AS replayFloor, removed_files AS removedFiles`;

export function allSeries(db: Db): StoredSeries[] {
  return db
    .prepare<[], StoredSeries>(`SELECT ${COLUMNS} FROM series ORDER BY name COLLATE NOCASE, kind`)
    .all();
}

export function seriesNamed(db: Db, kind: AuditKind, name: string): StoredSeries | undefined {
  return db
    .prepare<[string, string], StoredSeries>(`SELECT ${COLUMNS} FROM series WHERE kind = ? AND name = ?`)
    .get(kind, name);
}

export function seriesNumbered(db: Db, number: number): StoredSeries {
  return db.prepare(`SELECT ${COLUMNS} FROM series WHERE number = ?`).get(number) as StoredSeries;
}

/** The series of this name, which is made if there is none. */
export function ensureSeries(db: Db, kind: AuditKind, name: string): number {
  return (
    seriesNamed(db, kind, name)?.number ??
    Number(db.prepare('INSERT INTO series (kind, name) VALUES (?, ?)').run(kind, name).lastInsertRowid)
  );
}

export function updateSeries(
  db: Db,
  series: number,
  column:
    | 'name'
    | 'interval_days'
    | 'seen_audit'
    | 'told_audit'
    | 'replay_from'
    | 'replay_floor'
    | 'removed_files',
  value: string | number | null,
): void {
  db.prepare(`UPDATE series SET ${column} = ? WHERE number = ?`).run(value, series);
}

export function requestReplay(db: Db, series: number, step: number): void {
  db.prepare(
    'UPDATE series SET replay_from = min(ifnull(replay_from, :step), :step) WHERE number = :series',
  ).run({
    series,
    step,
  });
}

export interface Interval {
  /** The day on which the interval was set. */
  since: string;
  days: number | null;
}

/** Oldest first. */
export function intervalsOf(db: Db, series: number): Interval[] {
  return db
    .prepare<[number], Interval>('SELECT since, days FROM intervals WHERE series = ? ORDER BY since')
    .all(series);
}

export function saveInterval(db: Db, series: number, { since, days }: Interval): void {
  db.prepare('INSERT OR REPLACE INTO intervals VALUES (?, ?, ?)').run(series, since, days);
  updateSeries(db, series, 'interval_days', days);
}

/**
 * Moves an audit and its re-checks, with copies of the decisions made in them. When that empties the old series, its
 * marks go along too, except where the new series has its own.
 */
export function moveAudits(db: Db, from: number, file: number, to: number): void {
  const moved = { from, file, to };
  db.prepare(
    `INSERT INTO decisions (series, demo, after_audit, file, item, record)
    SELECT :to, demo, after_audit, file, item, record FROM decisions WHERE series = :from AND file = :file ORDER BY number`,
  ).run(moved);
  db.prepare(
    'UPDATE audits SET series = :to, extent = NULL, applied = 0 WHERE series = :from AND first_audit = :file',
  ).run(moved);
  for (const table of ['task_rows', 'password_ages'])
    db.prepare(`DELETE FROM ${table} WHERE file = ?`).run(file);
  if (!db.prepare('SELECT 1 FROM audits WHERE series = ?').get(from)) {
    db.prepare('UPDATE OR IGNORE marks SET series = ? WHERE series = ?').run(to, from);
    db.prepare('DELETE FROM marks WHERE series = ?').run(from);
  }
}

/** Tidies a series that an audit has left. One with no audits keeps only its marks, and goes when it has none. */
export function tidySeries(db: Db, series: number, file: number): void {
  if (!db.prepare('SELECT 1 FROM audits WHERE first_audit = ?').get(file))
    for (const table of ['task_rows', 'password_ages', 'mark_targets'])
      db.prepare(`DELETE FROM ${table} WHERE file = ?`).run(file);
  const orphaned = `series = :series AND demo NOT IN (SELECT facts ->> 'demo' FROM audits WHERE series = :series)`;
  db.prepare(`DELETE FROM task_states WHERE version IN (SELECT version FROM tasks WHERE ${orphaned})`).run({
    series,
  });
  for (const table of ['tasks', 'decisions'])
    db.prepare(`DELETE FROM ${table} WHERE ${orphaned}`).run({ series });
  if (db.prepare('SELECT 1 FROM audits WHERE series = ?').get(series)) return;
  if (db.prepare('SELECT 1 FROM marks WHERE series = ?').get(series)) {
    db.prepare(`UPDATE series SET replay_floor = 0, removed_files = '[]' WHERE number = ?`).run(series);
    return;
  }
  db.prepare('DELETE FROM intervals WHERE series = ?').run(series);
  db.prepare('DELETE FROM series WHERE number = ?').run(series);
}
