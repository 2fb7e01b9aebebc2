import type { DomainListing, MonitoredDomain } from '../../shared/domains.ts';
import type { Db } from './database.ts';
import { itemsOf, VERDICT_CODE } from './item-rows.ts';

export function saveDomains(db: Db, { demo, domains, fetchedAt }: DomainListing): void {
  db.prepare('INSERT OR REPLACE INTO domain_listings VALUES (?, ?, ?)').run(
    Number(demo),
    JSON.stringify(domains),
    fetchedAt,
  );
}

export function savedDomains(db: Db, demo: boolean): DomainListing | null {
  const row = db
    .prepare<[number], { domains: string; fetchedAt: string }>(
      'SELECT domains, fetched_at AS fetchedAt FROM domain_listings WHERE demo = ?',
    )
    .get(Number(demo));
  return row
    ? { domains: JSON.parse(row.domains) as MonitoredDomain[], fetchedAt: row.fetchedAt, saved: true, demo }
    : null;
}

/** The domains of an audit's addresses, the most used first. */
export function addressDomains(
  db: Db,
  audit: number,
): { domain: string; addresses: number; exposed: number }[] {
  return db
    .prepare<{ audit: number }, { domain: string; addresses: number; exposed: number }>(
      `
      SELECT substr(label, instr(label, '@') + 1) AS domain, count(*) AS addresses, sum(verdict = ${VERDICT_CODE.exposed}) AS exposed
      FROM items WHERE ${itemsOf()} AND kind = 'email' AND instr(label, '@') GROUP BY domain ORDER BY addresses DESC, domain`,
    )
    .all({ audit });
}
