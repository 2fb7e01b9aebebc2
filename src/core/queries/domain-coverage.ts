import type { DomainCoverage } from '../../shared/domains.ts';
import { canHold } from '../kinds/index.ts';
import { canonicalDomain } from '../sources/service/online/domains.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { addressDomains, savedDomains } from '../store/domains.ts';
import { isPublicMail } from './public-mail.ts';

export function domainCoverage(db: Db, audit: StoredAudit): DomainCoverage {
  const listing = savedDomains(db, audit.demo);
  const monitored = new Set(listing?.domains.map(({ domain }) => canonicalDomain(domain)));
  const domains = (canHold(audit.kind, 'email') ? addressDomains(db, audit.number) : [])
    .filter(({ domain }) => !isPublicMail(domain))
    // The service does not say that a subscription covers subdomains, so only the very domain counts.
    .map((row) => ({ ...row, monitored: listing ? monitored.has(canonicalDomain(row.domain)) : null }));
  return { domains, listedAt: listing?.fetchedAt ?? null };
}
