import type { DomainListing, MonitoredDomain } from '../../shared/domains.ts';
import type { Db } from './database.ts';
import { itemsOf, VERDICT_CODE } from './item-rows.ts';
import { lastItemNumber } from './pending.ts';

const ITEMS_PER_STEP = 2000;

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
  const groups = db.prepare<object, Omit<AddressDomain, 'audits'> & { audits: string }>(`
    SELECT substr(label, instr(label, '@') + 1) AS domain, count(DISTINCT label) AS addresses,
      count(DISTINCT label) FILTER (WHERE verdict = ${VERDICT_CODE.exposed}) AS exposed,
      count(DISTINCT label) - count(DISTINCT label) FILTER (WHERE verdict IN (${VERDICT_CODE.exposed}, ${VERDICT_CODE['not-found']})) AS notChecked,
      json_group_array(DISTINCT wanted) AS audits
    FROM (SELECT value AS wanted FROM json_each(:audits)) CROSS JOIN items
    WHERE ${itemsOf('wanted', ':after', ':after + :step')} AND kind = 'email' AND instr(label, '@') GROUP BY domain`);
  const last = Math.max(0, ...audits.map((audit) => lastItemNumber(db, audit)));
  // SQLite groups in memory. One audit repeats no address, so its rows can be counted a stretch at a time.
  const step = audits.length === 1 ? ITEMS_PER_STEP : last;
  const domains = new Map<string, AddressDomain>();
  for (let after = 0; after < last; after += step) {
    for (const row of groups.all({ audits: JSON.stringify(audits), after, step })) {
      const counted = { ...row, audits: JSON.parse(row.audits) as number[] };
      for (const count of ['addresses', 'exposed', 'notChecked'] as const)
        counted[count] += domains.get(row.domain)?.[count] ?? 0;
      domains.set(row.domain, counted);
    }
  }
  return [...domains.values()].sort(
    (one, other) => other.addresses - one.addresses || (one.domain < other.domain ? -1 : 1),
  );
}
