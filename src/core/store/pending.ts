import type { PendingReason } from '../../shared/reasons.ts';
import type { ItemKind } from '../../shared/verdicts.ts';
import type { Db } from './database.ts';
import { itemId, itemsOf, VERDICT_CODE, type ItemRow } from './item-rows.ts';

/** Small enough that another process never waits long for the write lock. */
const ITEMS_PER_STEP = 100_000;

export interface SealedLookup extends Pick<ItemRow, 'number' | 'kind'> {
  sealed: Buffer;
}

export function sealedWriter(db: Db, audit: number): (item: number, sealed: Buffer) => void {
  const insert = db.prepare('INSERT INTO sealed_lookups VALUES (?, ?, ?)');
  return (item, sealed) => void insert.run(audit, item, sealed);
}

export function sealedLookups(db: Db, audit: number, which: 'pending' | 'all'): SealedLookup[] {
  return db
    .prepare<[number], SealedLookup>(
      `
      SELECT number, kind, sealed FROM sealed_lookups CROSS JOIN items ON id = ${itemId('item', 'sealed_lookups.audit')}
      WHERE sealed_lookups.audit = ? ${which === 'pending' ? 'AND pending = 1' : ''}`,
    )
    .all(audit);
}

/** Wipes the sealed look-ups that are no longer pending, unless they are kept, and counts those still pending. */
export function pruneSealed(db: Db, audit: number, kept: boolean): number {
  const isPending = `(SELECT pending FROM items WHERE id = ${itemId('item')})`;
  if (!kept)
    db.prepare(`DELETE FROM sealed_lookups WHERE audit = :audit AND NOT ${isPending}`).run({ audit });
  return (
    db
      .prepare<{ audit: number }, number>(
        `SELECT count(*) FROM sealed_lookups WHERE audit = :audit AND ${isPending}`,
      )
      .pluck()
      .get({ audit }) ?? 0
  );
}

export function wipeSealed(db: Db, audit: number): void {
  db.prepare('DELETE FROM sealed_lookups WHERE audit = ?').run(audit);
}

function lastItemNumber(db: Db, audit: number): number {
  return (
    db
      .prepare<{ audit: number }, number>(
        `SELECT number FROM items WHERE ${itemsOf()} ORDER BY id DESC LIMIT 1`,
      )
      .pluck()
      .get({ audit }) ?? 0
  );
}

/** Whether each item is pending, by its number. */
export function pendingFlags(db: Db, audit: number): Uint8Array {
  const flags = new Uint8Array(lastItemNumber(db, audit) + 1);
  const pending = db
    .prepare<{ audit: number }, number>(`SELECT number FROM items WHERE ${itemsOf()} AND pending = 1`)
    .pluck();
  for (const number of pending.iterate({ audit })) flags[number] = 1;
  return flags;
}

/**
 * A card look-up answers for thousands of scattered rows. Updating them as each reply arrives would
 * rewrite the table over and over, so replies are noted and then applied here in one pass. The pass can be
 * repeated, so it does without the journal that would undo a statement (`OR FAIL`).
 */
export function applyCardAnswers(db: Db, audit: number): void {
  const answered = db
    .prepare<[number], number>('SELECT card_lookup FROM card_answers WHERE audit = ? ORDER BY card_lookup')
    .pluck()
    .all(audit);
  if (answered.length === 0) return;
  // Look-ups count from 1 and are usually all answered, which spares each row a search among them.
  const isAnswered =
    answered.at(-1) === answered.length
      ? `card_lookup <= ${answered.length}`
      : 'card_lookup IN (SELECT card_lookup FROM card_answers WHERE audit = :audit)';
  const apply = db.prepare(`
    UPDATE OR FAIL items SET verdict = ${VERDICT_CODE['not-found']}, source = 'service', pending = 0, reason = NULL, card_lookup = NULL
    WHERE ${itemsOf(':audit', ':after', `:after + ${ITEMS_PER_STEP}`)} AND ${isAnswered}`);
  const last = lastItemNumber(db, audit);
  for (let after = 0; after < last; after += ITEMS_PER_STEP) apply.run({ audit, after });
  db.prepare('DELETE FROM card_answers WHERE audit = ?').run(audit);
}

/** A kind with no reason given keeps the one it has. */
export function setPendingReasons(
  db: Db,
  audit: number,
  reasons: Partial<Record<ItemKind, PendingReason>>,
): void {
  const reason = `ifnull(CASE kind WHEN 'password' THEN :password WHEN 'email' THEN :email ELSE :card END, reason)`;
  db.prepare(
    `UPDATE items SET reason = ${reason} WHERE ${itemsOf()} AND pending = 1 AND reason IS NOT ${reason}`,
  ).run({ audit, password: null, email: null, card: null, ...reasons });
}
