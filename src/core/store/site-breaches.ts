// The listed breaches of each entry's site. Their records are in the cache of exposures.
import type { Exposure } from '../../shared/exposures.ts';
import type { Db } from './database.ts';
import { cachedExposure } from './exposures.ts';
import type { Owner } from './series.ts';

/** A check of audits that had already stopped. It takes a number among the audits, which puts it in their order. */
export interface LaterCheck {
  number: number;
  at: string;
}

/** Gives a function that tells whether the breach is new to the entry. */
export function breachWriter(
  db: Db,
  audit: number,
  later?: LaterCheck,
): (row: number, id: string) => boolean {
  const insert = db.prepare('INSERT OR IGNORE INTO site_breaches VALUES (?, ?, ?, ?, ?)');
  return (row, id) => insert.run(audit, row, id, later?.number ?? audit, later?.at ?? null).changes > 0;
}

/** The breaches of each row's sites: those that the audit itself found, or else those that this later check added. */
export function readSiteBreaches(
  db: Db,
  { number, demo }: { number: number; demo: boolean },
  foundIn = number,
): Map<number, Exposure[]> {
  const links = db
    .prepare<number[], { row: number; id: string }>(
      'SELECT row, id FROM site_breaches WHERE audit = ? AND found_in = ?',
    )
    .all(number, foundIn);
  const byRow = new Map<number, Exposure[]>();
  for (const [id, own] of Map.groupBy(links, (link) => link.id)) {
    const record = cachedExposure(db, demo, id)?.record;
    if (record) for (const { row } of own) byRow.set(row, [...(byRow.get(row) ?? []), record]);
  }
  return byRow;
}

/** The later checks that added breaches to any audit of the series, oldest first, with those breaches' IDs. */
export function laterChecks(db: Db, { seriesNumber, demo }: Owner): (LaterCheck & { ids: string[] })[] {
  return db
    .prepare<number[], LaterCheck & { ids: string }>(
      `SELECT found_in AS number, found_at AS at, json_group_array(DISTINCT breach.id) AS ids
      FROM audits CROSS JOIN site_breaches AS breach ON breach.audit = audits.number AND found_in > audits.number
      WHERE series = ? AND facts ->> 'demo' = ? GROUP BY found_in ORDER BY found_in`,
    )
    .all(seriesNumber, Number(demo))
    .map((check) => ({ ...check, ids: JSON.parse(check.ids) as string[] }));
}
