import type { AuditExposure, Exposure } from '../../shared/exposures.ts';
import { prepared, type Db } from './database.ts';

export interface CachedExposure {
  record: Exposure;
  fetchedAt: string;
  service: string;
}

export function cachedExposure(db: Db, demo: boolean, id: string): CachedExposure | undefined {
  const row = prepared<object, { record: string; fetchedAt: string; service: string }>(
    db,
    'SELECT record, fetched_at AS fetchedAt, service FROM exposure_cache WHERE demo = :demo AND id = :id',
  ).get({ demo: Number(demo), id });
  return row && { ...row, record: JSON.parse(row.record) as Exposure };
}

export function cacheExposure(
  db: Db,
  demo: boolean,
  id: string,
  { record, fetchedAt, service }: CachedExposure,
): void {
  prepared(
    db,
    'INSERT OR REPLACE INTO exposure_cache VALUES (:demo, :id, :service, :record, :fetchedAt)',
  ).run({
    demo: Number(demo),
    id,
    service,
    record: JSON.stringify(record),
    fetchedAt,
  });
}

/** Lists every exposure that the audit's items are in, and gives the IDs of those without details. */
export function listAuditExposures(db: Db, audit: number): string[] {
  db.prepare(
    `
    INSERT INTO audit_exposures (audit, id, items) SELECT audit, exposure, count(*) FROM item_exposures WHERE audit = ? GROUP BY exposure
    ON CONFLICT DO UPDATE SET items = excluded.items`,
  ).run(audit);
  return db
    .prepare<[number], string>(
      'SELECT id FROM audit_exposures WHERE audit = ? AND record IS NULL ORDER BY id',
    )
    .pluck()
    .all(audit);
}

export function describeAuditExposure(
  db: Db,
  audit: number,
  id: string,
  { record, fetchedAt }: CachedExposure,
): void {
  db.prepare('UPDATE audit_exposures SET record = ?, fetched_at = ? WHERE audit = ? AND id = ?').run(
    JSON.stringify(record),
    fetchedAt,
    audit,
    id,
  );
}

/** Newest first. */
export function readAuditExposures(db: Db, audit: number): AuditExposure[] {
  return db
    .prepare<[number], Omit<AuditExposure, 'record'> & { record: string | null }>(
      `
      SELECT id, record, fetched_at AS fetchedAt, items FROM audit_exposures WHERE audit = ? ORDER BY record ->> 'date' DESC, id`,
    )
    .all(audit)
    .map((row) => ({ ...row, record: row.record === null ? null : (JSON.parse(row.record) as Exposure) }));
}
