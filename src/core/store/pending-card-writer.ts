import type { Statement } from 'better-sqlite3';
import { findingsToBits } from '../../shared/findings.ts';
import type { PendingReason } from '../../shared/reasons.ts';
import { startThread, type Thread } from '../threads.ts';
import type { Db, Store } from './database.ts';
import { itemId, VERDICT_CODE } from './item-rows.ts';
import type { NewItem } from './item-writer.ts';

const ROWS_PER_STATEMENT = 50;
const VALUES_PER_ROW = 14;

/** Saves cards that await their look-up, which is nearly every row of a large file. It holds them until a flush. */
export interface PendingCardWriter extends AsyncDisposable {
  insert(item: NewItem, cardLookup: number): void;
  /** In the caller's transaction. */
  flush(): void;
  /** In a transaction of another thread, while this one reads on. Write nothing more until `flushed`. */
  flushInThread(): void;
  flushed(): Promise<void>;
}

export interface CardsToSave {
  folder: string;
  audit: number;
  reason: PendingReason;
  /** The rows' values as one JSON array, which crosses to a thread faster than the array would. */
  json: string;
}

export function pendingCardWriter(
  { db, folder }: Store,
  audit: number,
  reason: PendingReason,
): PendingCardWriter {
  let values: unknown[] = [];
  let thread: Thread<CardsToSave, void> | undefined;
  let flushing = Promise.resolve();

  return {
    insert({ number, file, row, sheet, line, label, findings, fingerprint, key, card }, cardLookup) {
      values.push(
        number,
        fingerprint?.toString('hex'),
        file,
        row,
        sheet,
        line,
        label,
        findingsToBits(findings),
      );
      values.push(key, card?.brand, card?.last4, card?.reference, Number(card?.full), cardLookup);
    },
    flush() {
      insertCards(db, audit, reason, values);
      values = [];
    },
    flushInThread() {
      if (values.length === 0) return;
      thread ??= startThread('card-saving-thread');
      flushing = thread.ask({ folder, audit, reason, json: JSON.stringify(values) });
      // A failure is thrown by `flushed`.
      flushing.catch(() => undefined);
      values = [];
    },
    flushed: () => flushing,
    async [Symbol.asyncDispose]() {
      await Promise.allSettled([flushing]);
      await thread?.[Symbol.asyncDispose]();
    },
  };
}

/**
 * Binding values and running a statement cost more than the insertion, so rows go many at a time with their constants
 * written in. A failure undoes the caller's whole transaction, so a statement needs no journal of its own (`OR FAIL`).
 */
export function insertCards(db: Db, audit: number, reason: PendingReason, values: unknown[]): void {
  const row = `('card', ${VERDICT_CODE['not-checked']}, '${reason}', 1, ${itemId('?', String(audit))}, unhex(?)${', ?'.repeat(VALUES_PER_ROW - 2)})`;
  const inserting = (rows: number): Statement =>
    db.prepare(`
      INSERT OR FAIL INTO items (kind, verdict, reason, pending,
        id, fingerprint, file, row, sheet, line, label, findings, key, brand, last4, reference, full_number, card_lookup)
      VALUES ${Array.from({ length: rows }, () => row).join()}`);
  const insertMany = inserting(ROWS_PER_STATEMENT);
  const step = ROWS_PER_STATEMENT * VALUES_PER_ROW;
  for (let at = 0; at < values.length; at += step) {
    const some = values.slice(at, at + step);
    (some.length === step ? insertMany : inserting(some.length / VALUES_PER_ROW)).run(...some);
  }
}
