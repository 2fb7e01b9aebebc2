import { hash } from 'node:crypto';
import type { Marks } from '../../shared/marks.ts';
import { readAddress } from '../import/addresses/address-value.ts';
import { prepared, type Db } from './database.ts';
import type { Owner } from './series.ts';

/** Names something across audits without keeping its name. Only for text that is stored anyway. */
export function stableKey(...parts: (string | number)[]): string {
  return hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 22);
}

const OWNED = 'series = ? AND demo = ?';

function ownerValues({ seriesNumber, demo }: Owner): [number, number] {
  return [seriesNumber, Number(demo)];
}

/** The same for every way of writing one owner's address, with a name or without. */
export function ownerKey(owner: string): string {
  const value = readAddress(owner);
  return value.form === 'address' ? value.address : owner;
}

/** One spelling for each owner, by `ownerKey`: the last that has a name, or else the last. `owners` are oldest first. */
export function spellingsOf(owners: string[]): Map<string, string> {
  const spellings = new Map<string, string>();
  for (const owner of [...new Set(owners.toReversed())].reverse()) {
    const key = ownerKey(owner);
    const hasName = (text = key): boolean => text.toLowerCase() !== key.toLowerCase();
    if (hasName(owner) || !hasName(spellings.get(key))) spellings.set(key, owner);
  }
  return spellings;
}

const TASK_TARGET = 'task ';

/** A card or an address has no entry, so its owner is its task's. */
export function taskTarget(id: number): string {
  return TASK_TARGET + id;
}

/** The owners of cards and addresses, by task ID. */
export function taskOwners(marks: Map<string, Marks>): Map<number, string> {
  const owners = new Map<number, string>();
  for (const [target, { owner }] of marks)
    if (owner && target.startsWith(TASK_TARGET)) owners.set(Number(target.slice(TASK_TARGET.length)), owner);
  return owners;
}

export function readMarks(db: Db, owner: Owner, only?: 'to-review'): Map<string, Marks> {
  const rows = db
    .prepare<[number, number], { target: string; marks: string }>(
      `SELECT target, marks FROM marks WHERE ${OWNED} ${only ? 'AND to_review' : ''} ORDER BY rowid`,
    )
    .all(...ownerValues(owner));
  const all = new Map(rows.map(({ target, marks }) => [target, JSON.parse(marks) as Marks]));
  const owners = [...all.values()].flatMap((marks) => marks.owner ?? []);
  const spellings = spellingsOf(owners);
  const spelt = new Map([...new Set(owners)].map((name) => [name, spellings.get(ownerKey(name))]));
  for (const marks of all.values()) marks.owner &&= spelt.get(marks.owner) ?? marks.owner;
  return all;
}

export function writeMarks(db: Db, owner: Owner, target: string, marks: Marks): void {
  prepared(db, 'INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?, 0)').run([
    ...ownerValues(owner),
    target,
    JSON.stringify(marks),
  ]);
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
      `SELECT rowid AS mark, series, marks ->> 'owner' AS owner FROM marks WHERE owner IS NOT NULL ORDER BY rowid`,
    )
    .all();
}

export function removeOwners(db: Db, ownerships: Ownership[]): void {
  const remove = db.prepare(`UPDATE marks SET marks = json_set(marks, '$.owner', NULL) WHERE rowid = ?`);
  for (const { mark } of ownerships) remove.run(mark);
}
