import type { DomainListing, MonitoredDomain } from '../../shared/domains.ts';
import type { Db } from './database.ts';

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
