import type { ExposedSpread } from '../../shared/audit-view.ts';
import type { Db } from './database.ts';
import { isIndexedVerdict } from './item-rows.ts';
import { inList } from './sql.ts';

/** Counts the distinct secrets and rows among an audit's exposed items, or among those with the given numbers. */
export function exposedSpread(db: Db, audit: number, numbers?: number[]): ExposedSpread[] {
  return db
    .prepare<object, ExposedSpread>(
      `SELECT kind, count(DISTINCT coalesce(fingerprint, id)) AS secrets, count(DISTINCT file || ' ' || row) AS rows
      FROM items INDEXED BY items_by_verdict WHERE audit = :audit AND ${isIndexedVerdict('exposed')}
        AND (:numbers IS NULL OR number ${inList('numbers')})
      GROUP BY kind`,
    )
    .all({ audit, numbers: numbers ? JSON.stringify(numbers) : null });
}
