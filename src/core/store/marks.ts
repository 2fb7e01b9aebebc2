import { hash } from 'node:crypto';
import type { Decision, Marks, PastDecision } from '../../shared/marks.ts';
import type { Db } from './database.ts';
import { itemsOf } from './item-rows.ts';

/** A decision, with what it was about, so that a later audit can tell whether it still holds. */
export interface StoredDecision extends Omit<Decision, 'lapsed'> {
  audit: number;
  /** The newest audit when it was made. An export that was read after that one can put it to the test. */
  newestAudit?: number;
  keyId: string;
  /** As hex. Null once no audit holds it. */
  fingerprint: string | null;
  verdict: number;
  findings: number;
  exposureIds: string[];
  /** For a password: those of its entry's addresses and site. Earlier releases did not record them. */
  loginExposureIds?: string[];
  /** The target's earlier decisions, oldest first. */
  past?: PastDecision[];
  /** It is then the last of `past`, and no decision stands. */
  withdrawn?: true;
}

/** Names something across audits without keeping its name. Only for text that is stored in plain anyway. */
export function stableKey(...parts: (string | number)[]): string {
  return hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 22);
}

/** Marks and decisions belong to a series. Those made in a demo reach only its demos. */
interface Owner {
  seriesNumber: number;
  demo: boolean;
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

/** The latest decision on each target made in this audit or before it. Null is one that the first release withdrew. */
export function readDecisions(db: Db, audit: Owner & { number: number }): Map<string, StoredDecision | null> {
  const rows = db
    .prepare<number[], { target: string; decision: string | null }>(
      `SELECT target, decision FROM decisions WHERE ${OWNED} AND audit <= ? ORDER BY audit`,
    )
    .all(...ownerValues(audit), audit.number);
  return new Map(
    rows.map(({ target, decision }) => [
      target,
      decision === null ? null : (JSON.parse(decision) as StoredDecision),
    ]),
  );
}

/** A target's decision in one audit, as JSON. Undefined is none at all. */
export type DecisionCell = string | null | undefined;

export function decisionCells(
  db: Db,
  audit: Owner & { number: number },
): { get: (target: string) => DecisionCell; set: (target: string, cell: DecisionCell) => void } {
  const place = `${OWNED} AND target = ? AND audit = ?`;
  const read = db.prepare<unknown[], string | null>(`SELECT decision FROM decisions WHERE ${place}`).pluck();
  const write = db.prepare('INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?, ?)');
  const remove = db.prepare(`DELETE FROM decisions WHERE ${place}`);
  const key = (target: string): unknown[] => [...ownerValues(audit), target, audit.number];
  return {
    get: (target) => read.get(...key(target)),
    set(target, cell) {
      if (cell === undefined) remove.run(...key(target));
      else write.run(...key(target), cell);
    },
  };
}

/** Changes whenever a decision that reaches the audit does, and is far quicker than reading them. */
export function decisionsDigest(db: Db, audit: Owner & { number: number }): string {
  const all = db
    .prepare<number[], Buffer | null>(
      `SELECT CAST(group_concat(target || audit || ifnull(decision, '')) AS BLOB) FROM decisions WHERE ${OWNED} AND audit <= ?`,
    )
    .pluck()
    .get(...ownerValues(audit), audit.number);
  return hash('sha256', all ?? '');
}

/** Removes the decisions that reach no audit of the series, and from the others each fingerprint that no audit holds. */
export function pruneDecisions(db: Db, series: number): void {
  const audits = db
    .prepare<[number], number>('SELECT number FROM audits WHERE series = ? ORDER BY number DESC')
    .pluck()
    .all(series);
  db.prepare('DELETE FROM decisions WHERE series = ? AND audit > ?').run(series, audits[0] ?? 0);

  const fingerprints = db.prepare<[number], string>(
    `SELECT decision ->> 'fingerprint' AS hex FROM decisions WHERE series = ? AND hex != ''`,
  );
  const unheld = new Set(fingerprints.pluck().all(series));
  const heldBy = db.prepare<{ audit: number; wanted: string }, string>(
    `SELECT lower(hex(fingerprint)) FROM items WHERE ${itemsOf()} AND fingerprint IN (SELECT unhex(value) FROM json_each(:wanted))`,
  );
  for (const audit of audits) {
    if (unheld.size === 0) break;
    for (const hex of heldBy.pluck().all({ audit, wanted: JSON.stringify([...unheld]) })) unheld.delete(hex);
  }
  // A card with no IDs has its fingerprint for a target.
  const targets = [...unheld].map((hex) => Buffer.from(hex, 'hex').toString('base64url'));
  db.prepare('DELETE FROM decisions WHERE series = ? AND target IN (SELECT value FROM json_each(?))').run(
    series,
    JSON.stringify(targets),
  );
  db.prepare(
    `UPDATE decisions SET decision = json_set(decision, '$.fingerprint', NULL)
    WHERE series = ? AND decision ->> 'fingerprint' IN (SELECT value FROM json_each(?))`,
  ).run(series, JSON.stringify([...unheld]));
  db.prepare(
    `DELETE FROM decisions WHERE series = :series AND decision IS NULL
    AND target NOT IN (SELECT target FROM decisions WHERE series = :series AND decision IS NOT NULL)`,
  ).run({ series });
}
