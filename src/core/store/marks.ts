import { hash } from 'node:crypto';
import type { Marks } from '../../shared/marks.ts';
import type { Db } from './database.ts';
import type { Owner } from './series.ts';

/** Names something across audits without keeping its name. Only for text that is stored anyway. */
export function stableKey(...parts: (string | number)[]): string {
  return hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 22);
}

const OWNED = 'series = ? AND demo = ?';

function ownerValues({ seriesNumber, demo }: Owner): [number, number] {
  return [seriesNumber, Number(demo)];
}

export function readMarks(db: Db, owner: Owner, only?: 'to-review'): Map<string, Marks> {
  const rows = db
    .prepare<[number, number], { target: string; marks: string }>(
      `SELECT target, marks FROM marks WHERE ${OWNED} ${only ? 'AND to_review' : ''}`,
    )
    .all(...ownerValues(owner));
  return new Map(rows.map(({ target, marks }) => [target, JSON.parse(marks) as Marks]));
}

export function writeMarks(db: Db, owner: Owner, target: string, marks: Marks): void {
  db.prepare('INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?, 0)').run(
    ...ownerValues(owner),
    target,
    JSON.stringify(marks),
  );
}

export function setMarksReviewed(db: Db, owner: Owner): void {
  db.prepare(`UPDATE marks SET to_review = 0 WHERE ${OWNED}`).run(...ownerValues(owner));
}

/** An entry or a folder of one file. Marks on it are stored under `lasting`, which outlasts a change of its name. */
export interface MarkTarget {
  target: string;
  /** A digest of a folder's ID in the export. */
  exportId: string | null;
  lasting: string;
}

/** Only folders with an ID, and targets whose `lasting` differs, have a row. `file` is an audit's `firstAudit`. */
export function readMarkTargets(db: Db, file: number): Map<string, MarkTarget> {
  const rows = db
    .prepare<[number], MarkTarget>(
      'SELECT target, export_id AS exportId, lasting FROM mark_targets WHERE file = ?',
    )
    .all(file);
  return new Map(rows.map((row) => [row.target, row]));
}

export function writeMarkTargets(db: Db, file: number, targets: MarkTarget[]): void {
  const write = db.prepare('INSERT OR REPLACE INTO mark_targets VALUES (?, ?, ?, ?)');
  for (const { target, exportId, lasting } of targets) write.run(file, target, exportId, lasting);
}

export interface Ownership {
  mark: number;
  series: number;
  owner: string;
}

export function allOwners(db: Db): Ownership[] {
  return db
    .prepare<[], Ownership>(
      `SELECT rowid AS mark, series, marks ->> 'owner' AS owner FROM marks WHERE owner IS NOT NULL`,
    )
    .all();
}

export function removeOwners(db: Db, ownerships: Ownership[]): void {
  const remove = db.prepare(`UPDATE marks SET marks = json_set(marks, '$.owner', NULL) WHERE rowid = ?`);
  for (const { mark } of ownerships) remove.run(mark);
}
