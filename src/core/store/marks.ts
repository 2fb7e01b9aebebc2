import { hash } from 'node:crypto';
import type { Decision, Marks } from '../../shared/marks.ts';
import type { Db } from './database.ts';

/** A decision, with what it was about, so that a later audit can tell whether it still holds. */
export interface StoredDecision extends Omit<Decision, 'lapsed'> {
  audit: number;
  keyId: string;
  fingerprint: string;
  verdict: number;
  findings: number;
  exposureIds: string[];
}

/** Names something across audits without keeping its name. Only for text that is stored in plain anyway. */
export function stableKey(...parts: (string | number)[]): string {
  return hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 22);
}

export function readMarks(db: Db, demo: boolean): Map<string, Marks> {
  const rows = db
    .prepare<[number], { target: string; marks: string }>('SELECT target, marks FROM marks WHERE demo = ?')
    .all(Number(demo));
  return new Map(rows.map(({ target, marks }) => [target, JSON.parse(marks) as Marks]));
}

export function writeMarks(db: Db, demo: boolean, target: string, marks: Marks): void {
  db.prepare('INSERT OR REPLACE INTO marks VALUES (?, ?, ?)').run(
    Number(demo),
    target,
    JSON.stringify(marks),
  );
}

/** The latest decision on each target made in this audit or before it. Null is a withdrawn one. */
export function readDecisions(db: Db, demo: boolean, audit: number): Map<string, StoredDecision | null> {
  const rows = db
    .prepare<[number, number], { target: string; decision: string | null }>(
      'SELECT target, decision FROM decisions WHERE demo = ? AND audit <= ? ORDER BY audit',
    )
    .all(Number(demo), audit);
  return new Map(
    rows.map(({ target, decision }) => [
      target,
      decision === null ? null : (JSON.parse(decision) as StoredDecision),
    ]),
  );
}

export function writeDecision(
  db: Db,
  demo: boolean,
  audit: number,
  target: string,
  decision: StoredDecision | null,
): void {
  db.prepare('INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?)').run(
    Number(demo),
    target,
    audit,
    decision && JSON.stringify(decision),
  );
}
