import type { Database } from 'better-sqlite3';

/** What the overview keeps of a series. Audits made before it count as looked at. */
export function addWatching(db: Database): void {
  db.exec(`
    ALTER TABLE series ADD COLUMN interval_days INTEGER;
    ALTER TABLE series ADD COLUMN seen_audit INTEGER;
    -- Counts that are slow to work out, as JSON, and a digest of what they were worked out from.
    ALTER TABLE series ADD COLUMN counts TEXT;
    ALTER TABLE series ADD COLUMN counted_from TEXT;
    UPDATE series SET seen_audit = (
      SELECT number FROM audits WHERE audits.series = series.number ORDER BY first_audit DESC, number DESC)`);
}
