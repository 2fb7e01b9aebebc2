// The activity log, in which each event's hash covers the hash of the one before.
import { hash, randomBytes } from 'node:crypto';
import { hostname, userInfo } from 'node:os';
import type { Activity, ActivityKind, Chain } from '../../shared/activity.ts';
import { scrubCardNumbers } from '../scrub.ts';
import { inTransaction, type Db, type Store } from './database.ts';

const COLUMNS =
  'number, at, who, kind, audit_id AS auditId, detail, file_sha256 AS fileSha256, demo, salt, hash';

type Row = Omit<Activity, 'demo'> & { demo: number };
type Event = Omit<Activity, 'number' | 'hash'>;

const toActivity = (row: Row): Activity => ({ ...row, demo: row.demo === 1 });

/** The system account and machine. */
export function operator(): string {
  try {
    return `${userInfo().username}@${hostname()}`;
  } catch {
    // A container can run under a user ID that has no account.
    return `unknown@${hostname()}`;
  }
}

export function logActivity(
  store: Store,
  kind: ActivityKind,
  auditId: string | null,
  detail: string,
  fileSha256: string | null = null,
): void {
  const { db, backdated } = store;
  appendEvent(db, {
    at: (backdated ? new Date() : store.now()).toISOString(),
    who: operator(),
    kind,
    auditId,
    // Each part is scrubbed alone, or a list of row numbers could pass for a card. SQLite gives back well-formed text.
    detail: detail.split(', ').map(scrubCardNumbers).join(', ').toWellFormed(),
    fileSha256,
    demo: Boolean(db.prepare(`SELECT facts ->> 'demo' FROM audits WHERE id = ?`).pluck().get(auditId)),
    salt: randomBytes(16).toString('hex'),
  });
}

/** Under the write lock, so that two processes cannot both follow the same event. */
export function appendEvent(db: Db, event: Event): void {
  inTransaction(db, () => {
    const previous = activityBefore(db, Number.MAX_SAFE_INTEGER, 1)[0]?.hash ?? '';
    const { lastInsertRowid } = db
      .prepare(
        `INSERT INTO activity (at, who, kind, audit_id, detail, file_sha256, demo, salt)
        VALUES (:at, :who, :kind, :auditId, :detail, :fileSha256, :demo, :salt)`,
      )
      .run({ ...event, demo: Number(event.demo) });
    const number = Number(lastInsertRowid);
    db.prepare('UPDATE activity SET hash = ? WHERE number = ?').run(hashOf(previous, number, event), number);
  });
}

function hashOf(previous: string, number: number, event: Event): string {
  const { at, who, kind, auditId, detail, fileSha256, demo, salt } = event;
  const fields = [previous, number, at, who, kind, auditId, detail, fileSha256, Number(demo), salt];
  return hash('sha256', JSON.stringify(fields));
}

/** Newest first. */
export function activityBefore(db: Db, before: number, limit: number): Activity[] {
  return db
    .prepare<[number, number], Row>(
      `SELECT ${COLUMNS} FROM activity WHERE number < ? ORDER BY number DESC LIMIT ?`,
    )
    .all(before, limit)
    .map(toActivity);
}

export function allActivity(db: Db): Activity[] {
  return db.prepare<[], Row>(`SELECT ${COLUMNS} FROM activity ORDER BY number`).all().map(toActivity);
}

/** Marks the log's newest event before a pack is made, so that every later pack states that event's hash. */
export function markPacked(db: Db): void {
  db.exec('UPDATE activity SET packed = 1 WHERE number = (SELECT max(number) FROM activity)');
}

/** The chain as of each pack, oldest first, and as it is now. No stored hash is trusted. */
export function readChain(db: Db): { packs: Chain[]; now: Chain } {
  const packs: Chain[] = [];
  let now: Chain = { events: 0, head: '', brokenAt: null };
  const rows = db.prepare<[], Row & { packed: number }>(
    `SELECT ${COLUMNS}, packed FROM activity ORDER BY number`,
  );
  for (const row of rows.iterate()) {
    const head = hashOf(now.head, row.number, toActivity(row));
    now = { events: row.number, head, brokenAt: now.brokenAt ?? (head === row.hash ? null : row.number) };
    if (row.packed) packs.push(now);
  }
  return { packs, now };
}
