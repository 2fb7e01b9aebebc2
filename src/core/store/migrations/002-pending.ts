import type { Database } from 'better-sqlite3';

/** Calls a look-up that has no answer yet "pending", where format 1 said "owed". */
export function renameOwed(db: Database): void {
  db.exec(`
    ALTER TABLE items RENAME COLUMN owed TO pending;
    UPDATE audits SET facts = json_remove(
      json_set(facts, '$.totals.pending', facts -> '$.totals.owed', '$.sealedPending', facts -> '$.sealedOwed'),
      '$.totals.owed', '$.sealedOwed')`);
}
