// Cards with no match and no finding differ only in their IDs and a few columns, so a report can count them in groups.
import type { StoredAudit } from './audits.ts';
import type { Db } from './database.ts';
import { itemsByNumber, type ItemPageRow } from './item-pages.ts';
import { IS_CLEAR_CARD, itemsOf } from './item-rows.ts';

/** SQLite groups by sorting, which is quickest a short stretch at a time. */
const ROWS_PER_STEP = 2000;

interface Group {
  /** What its rows have in common. Null for a row that is in no group. */
  likeness: string | null;
  first: number;
  count: number;
}

/** In row order, each row with how many it stands for. The first `examples` of each group come one by one, to be named. */
export function* rowsWithCounts(
  db: Db,
  audit: StoredAudit,
  examples: number,
): Generator<[row: ItemPageRow, count: number]> {
  const grouped = db.prepare<{ audit: number; after: number }, Group>(`
    SELECT iif(${IS_CLEAR_CARD}, json_array(file, sheet, brand, full_number, source, answered_by), NULL) AS likeness,
      min(number) AS first, count(*) AS count
    FROM items WHERE ${itemsOf(':audit', ':after', `:after + ${ROWS_PER_STEP}`)}
    GROUP BY ifnull(likeness, id)`);
  const seen = new Map<string, number>();

  for (let after = 0; ; after += ROWS_PER_STEP) {
    const groups = grouped.all({ audit: audit.number, after });
    if (groups.length === 0) return;
    const hasEnoughExamples = groups.every(
      ({ likeness }) => likeness === null || (seen.get(likeness) ?? 0) >= examples,
    );
    const counts = new Map(
      hasEnoughExamples
        ? groups.map(({ first, count }) => [first, count])
        : Array.from({ length: ROWS_PER_STEP }, (_, index) => [after + index + 1, 1]),
    );
    for (const row of itemsByNumber(db, audit, [...counts.keys()])) yield [row, counts.get(row.number) ?? 1];
    for (const { likeness, count } of groups)
      if (likeness) seen.set(likeness, (seen.get(likeness) ?? 0) + count);
  }
}
