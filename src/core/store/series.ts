import type { AuditKind } from '../../shared/verdicts.ts';
import type { Db } from './database.ts';
import { pruneDecisions } from './marks.ts';

export interface StoredSeries {
  number: number;
  kind: AuditKind;
  name: string;
  /** How often it is to be re-checked, or given a new file. */
  intervalDays: number | null;
  /** The number of the latest audit that the user has looked at. */
  seenAudit: number | null;
}

const COLUMNS = 'number, kind, name, interval_days AS intervalDays, seen_audit AS seenAudit';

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
  column: 'name' | 'interval_days' | 'seen_audit',
  value: string | number | null,
): void {
  db.prepare(`UPDATE series SET ${column} = ? WHERE number = ?`).run(value, series);
}

/** The counts that were stored for these inputs, or else new ones, which take their place. */
export function cachedCounts<Counts>(
  db: Db,
  { number }: StoredSeries,
  inputs: string,
  count: () => Counts,
): Counts {
  const stored = db
    .prepare<[number, string], string>('SELECT counts FROM series WHERE number = ? AND counted_from = ?')
    .pluck()
    .get(number, inputs);
  if (stored) return JSON.parse(stored) as Counts;
  const counts = db.transaction(count)();
  try {
    db.prepare('UPDATE series SET counts = ?, counted_from = ? WHERE number = ?').run(
      JSON.stringify(counts),
      inputs,
      number,
    );
  } catch {
    // On a full disk or in a snapshot, they are counted again next time.
  }
  return counts;
}

/**
 * Moves an audit and its re-checks, with the decisions made in them. When that empties the old series, its marks go
 * along too, except where the new series has its own.
 */
export function moveAudits(db: Db, from: number, firstAudit: number, to: number): void {
  const moved = { from, firstAudit, to };
  const isMoved = 'series = :from AND first_audit = :firstAudit';
  db.prepare(
    `INSERT OR REPLACE INTO decisions SELECT :to, demo, target, audit, decision FROM decisions
      WHERE series = :from AND audit IN (SELECT number FROM audits WHERE ${isMoved})`,
  ).run(moved);
  // These were worked out from the audits that stood before them in the old series.
  db.prepare(
    'DELETE FROM sightings WHERE audit IN (SELECT number FROM audits WHERE series = :from AND first_audit >= :firstAudit)',
  ).run(moved);
  db.prepare(`UPDATE audits SET series = :to WHERE ${isMoved}`).run(moved);
  if (!db.prepare('SELECT 1 FROM audits WHERE series = ?').get(from)) {
    for (const table of ['marks', 'decisions'])
      db.prepare(`UPDATE OR IGNORE ${table} SET series = ? WHERE series = ?`).run(to, from);
    db.prepare('DELETE FROM marks WHERE series = ?').run(from);
  }
  tidySeries(db, from);
}

/** After an audit has left. A series with none stays while it has marks, so that retention does not undo that work. */
export function tidySeries(db: Db, series: number): void {
  pruneDecisions(db, series);
  db.prepare(
    `DELETE FROM series WHERE number = :series
      AND NOT EXISTS (SELECT 1 FROM audits WHERE series = :series) AND NOT EXISTS (SELECT 1 FROM marks WHERE series = :series)`,
  ).run({ series });
}
