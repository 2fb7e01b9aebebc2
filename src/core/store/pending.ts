import type { PendingReason } from '../../shared/reasons.ts';
import { ITEM_KINDS, type ItemKind } from '../../shared/verdicts.ts';
import type { Db } from './database.ts';
import { itemId, itemsOf, VERDICT_CODE, type ItemRow } from './item-rows.ts';

/** Small enough that another process never waits long for the write lock. */
const ITEMS_PER_STEP = 100_000;

export interface SealedLookup extends Pick<ItemRow, 'number' | 'kind'> {
  version: number;
  sealed: Buffer;
}

export function sealedWriter(db: Db, audit: number, version: number): (item: number, sealed: Buffer) => void {
  const insert = db.prepare('INSERT OR REPLACE INTO sealed_lookups VALUES (?, ?, ?, ?)');
  return (item, sealed) => void insert.run(audit, item, sealed, version);
}

/** The sealed look-ups of the items from `first` to `last`. */
export function sealedLookups(
  db: Db,
  audit: number,
  which: 'pending' | 'all',
  [first, last]: [number, number],
): SealedLookup[] {
  return db
    .prepare<[number, number, number], SealedLookup>(
      `
      SELECT number, kind, version, sealed FROM sealed_lookups CROSS JOIN items ON id = ${itemId('item', 'sealed_lookups.audit')}
      WHERE sealed_lookups.audit = ? AND item BETWEEN ? AND ? ${which === 'pending' ? 'AND pending = 1' : ''}`,
    )
    .all(audit, first, last);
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

export function lastItemNumber(db: Db, audit: number): number {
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
 * Look-ups go in order of hash or prefix, so their rows are scattered. Updating those as each reply arrives would rewrite
 * the table over and over, so "not found" is only noted, and then applied here in one pass. The pass can be repeated, so
 * it does without the journal that would undo a statement (`OR FAIL`).
 */
export function applyAnswers(db: Db, audit: number): void {
  applyItemAnswers(db, audit);
  applyCardAnswers(db, audit);
}

/** An item whose text was guessed is not cleared, and its guess is the reason. */
function applyItemAnswers(db: Db, audit: number): void {
  const noted = 'FROM items_not_found WHERE audit = :audit';
  const groups = db.prepare<object, string>(`SELECT DISTINCT answered_by ${noted}`).pluck().all({ audit });
  const apply = db.prepare(`
    UPDATE OR FAIL items SET verdict = iif(guess IS NULL, ${VERDICT_CODE['not-found']}, ${VERDICT_CODE['not-checked']}),
      source = iif(guess IS NULL, :source, NULL), reason = guess, answered_by = :answeredBy, pending = 0,
      found_at = NULL, commonness = NULL
    WHERE id IN (SELECT ${itemId('item')} ${noted} AND answered_by = :answeredBy
      AND item > :after AND item <= :after + ${ITEMS_PER_STEP})`);
  const last = lastItemNumber(db, audit);
  for (const answeredBy of groups) {
    const source = answeredBy.split(' ').at(-1);
    for (let after = 0; after < last; after += ITEMS_PER_STEP)
      apply.run({ audit, after, answeredBy, source });
  }
  db.prepare(`DELETE ${noted}`).run({ audit });
}

function applyCardAnswers(db: Db, audit: number): void {
  const groups = db
    .prepare<[number], { answeredBy: string; count: number; highest: number }>(
      'SELECT answered_by AS answeredBy, count(*) AS count, max(card_lookup) AS highest FROM card_answers WHERE audit = ? GROUP BY 1',
    )
    .all(audit);
  const last = lastItemNumber(db, audit);
  for (const { answeredBy, count, highest } of groups) {
    // Look-ups count from 1 and are usually all answered, which spares each row a search among them.
    const isAnswered =
      highest === count
        ? `card_lookup <= ${count}`
        : 'card_lookup IN (SELECT card_lookup FROM card_answers WHERE audit = :audit AND answered_by = :answeredBy)';
    const apply = db.prepare(`
      UPDATE OR FAIL items SET verdict = ${VERDICT_CODE['not-found']}, source = :source, answered_by = :others,
        pending = 0, reason = NULL, card_lookup = NULL
      WHERE ${itemsOf(':audit', ':after', `:after + ${ITEMS_PER_STEP}`)} AND ${isAnswered}`);
    const source = answeredBy.split(' ').at(-1);
    const others = source === answeredBy ? null : answeredBy;
    for (let after = 0; after < last; after += ITEMS_PER_STEP)
      apply.run({ audit, after, answeredBy, source, others });
  }
  db.prepare('DELETE FROM card_answers WHERE audit = ?').run(audit);
}

/** The pending items that some source has answered, by number. */
export function partlyAnswered(
  db: Db,
  audit: number,
): Map<number, Pick<ItemRow, 'verdict' | 'source' | 'answered_by'>> {
  const rows = db
    .prepare<{ audit: number }, ItemRow>(
      `SELECT number, verdict, source, answered_by FROM items
      WHERE ${itemsOf()} AND pending = 1 AND ifnull(answered_by, source) IS NOT NULL`,
    )
    .all({ audit });
  return new Map(rows.map((row) => [row.number, row]));
}

/** Gives up on the kind's pending items, and tells how many there were. */
export function leaveOutPending(db: Db, audit: number, kind: ItemKind): number {
  return db
    .prepare(
      `UPDATE items SET pending = 0, reason = 'left-out', card_lookup = NULL WHERE ${itemsOf()} AND pending = 1 AND kind = :kind`,
    )
    .run({ audit, kind }).changes;
}

/** A kind with no reason given keeps the one it has. */
export function setPendingReasons(
  db: Db,
  audit: number,
  reasons: Partial<Record<ItemKind, PendingReason>>,
): void {
  const reason = `ifnull(CASE kind ${ITEM_KINDS.map((kind) => `WHEN '${kind}' THEN :${kind}`).join(' ')} END, reason)`;
  db.prepare(
    `UPDATE items SET reason = ${reason} WHERE ${itemsOf()} AND pending = 1 AND reason IS NOT ${reason}`,
  ).run({ audit, ...Object.fromEntries(ITEM_KINDS.map((kind) => [kind, reasons[kind] ?? null])) });
}
