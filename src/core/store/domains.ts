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

export interface AddressDomain {
  domain: string;
  addresses: number;
  exposed: number;
  notChecked: number;
  /** The numbers of the audits that hold it. */
  audits: number[];
}

/** The domains of the audits' addresses, the most used first. An address counts once. */
export function addressDomains(db: Db, audits: number[]): AddressDomain[] {
  return db
    .prepare<[string], Omit<AddressDomain, 'audits'> & { audits: string }>(
      `
      SELECT substr(label, instr(label, '@') + 1) AS domain, count(DISTINCT label) AS addresses,
        count(DISTINCT label) FILTER (WHERE verdict = ${VERDICT_CODE.exposed}) AS exposed,
        count(DISTINCT label) - count(DISTINCT label) FILTER (WHERE verdict IN (${VERDICT_CODE.exposed}, ${VERDICT_CODE['not-found']})) AS notChecked,
        json_group_array(DISTINCT wanted) AS audits
      FROM (SELECT value AS wanted FROM json_each(?)) CROSS JOIN items
      WHERE ${itemsOf('wanted')} AND kind = 'email' AND instr(label, '@') GROUP BY domain ORDER BY addresses DESC, domain`,
    )
    .all(JSON.stringify(audits))
    .map((row) => ({ ...row, audits: JSON.parse(row.audits) as number[] }));
}
