import type { Statement } from 'better-sqlite3';
import { findingsToBits } from '../../shared/findings.ts';
import type { PendingReason } from '../../shared/reasons.ts';
import type { ItemKind } from '../../shared/verdicts.ts';
import type { Db } from './database.ts';
import { itemId, VERDICT_CODE } from './item-rows.ts';
import type { NewItem } from './item-writer.ts';

const ROWS_PER_STATEMENT = 50;
const VALUES_PER_ROW = 14;

/** Its rows are in the database only after `flush`. */
export interface PendingCardWriter {
  insert(item: NewItem, cardLookup: number): void;
  flush(): void;
}

/**
 * Saves cards that await their look-up, which is nearly every row of a large file. Binding values and
 * running a statement cost more than the insertion, so rows go many at a time with their constants written in.
 * A failure undoes the caller's whole transaction, so a statement needs no journal of its own (`OR FAIL`).
 */
export function pendingCardWriter(
  db: Db,
  audit: number,
  reasons: Map<ItemKind, PendingReason>,
): PendingCardWriter {
  const row = `('card', ${VERDICT_CODE['not-checked']}, '${reasons.get('card')}', 1, ${itemId('?', String(audit))}${', ?'.repeat(VALUES_PER_ROW - 1)})`;
  const inserting = (rows: number): Statement =>
    db.prepare(`
      INSERT OR FAIL INTO items (kind, verdict, reason, pending,
        id, file, row, sheet, line, label, findings, fingerprint, key, brand, last4, reference, full_number, card_lookup)
      VALUES ${Array.from({ length: rows }, () => row).join()}`);
  const insertMany = inserting(ROWS_PER_STATEMENT);
  let values: unknown[] = [];

  function flush(): void {
    const rows = values.length / VALUES_PER_ROW;
    if (rows > 0) (rows === ROWS_PER_STATEMENT ? insertMany : inserting(rows)).run(...values);
    values = [];
  }

  return {
    flush,
    insert({ number, file, row, sheet, line, label, findings, fingerprint, key, card }, cardLookup) {
      values.push(number, file, row, sheet, line, label, findingsToBits(findings), fingerprint, key);
      values.push(card?.brand, card?.last4, card?.reference, Number(card?.full), cardLookup);
      if (values.length === ROWS_PER_STATEMENT * VALUES_PER_ROW) flush();
    },
  };
}
