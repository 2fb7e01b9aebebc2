import type { DomainCoverage, DomainListing, OwnDomain } from '../../shared/domains.ts';
import { canHold } from '../../shared/kinds.ts';
import { pick } from '../../shared/pick.ts';
import { presentStates } from '../series/history.ts';
import { canonicalDomain } from '../sources/service/online/domains.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { addressDomains, savedDomains } from '../store/domains.ts';
import { isPublicMail } from './public-mail.ts';

export function domainCoverage(db: Db, audit: StoredAudit): DomainCoverage {
  const listing = savedDomains(db, audit.demo);
  const domains = domainsOf(db, [audit], listing).map((one) =>
    pick(one, 'domain', 'addresses', 'exposed', 'monitored'),
  );
  return { domains, listedAt: listing?.fetchedAt ?? null };
}

/** The email domains of every series' current files, unmonitored first, and then monitored ones that no audit holds. */
export function ownDomains(db: Db, demo: boolean): OwnDomain[] {
  const listing = savedDomains(db, demo);
  const latest = presentStates(db)
    .flatMap(({ files }) => files.map(({ latestComplete }) => latestComplete))
    .filter((audit) => audit.demo === demo);
  const used = domainsOf(db, latest, listing).sort(
    (first, second) => Number(first.monitored) - Number(second.monitored),
  );
  const isUsed = new Set(used.map(({ domain }) => canonicalDomain(domain)));
  const unused = (listing?.domains ?? [])
    .filter(({ domain }) => !isUsed.has(canonicalDomain(domain)))
    .map((one) => ({
      ...pick(one, 'domain', 'customData', 'webhookHost'),
      addresses: 0,
      exposed: 0,
      notChecked: 0,
      series: [],
      monitored: true,
    }));
  return [...used, ...unused];
}

function domainsOf(db: Db, audits: StoredAudit[], listing: DomainListing | null): OwnDomain[] {
  const subscriptions = new Map(listing?.domains.map((row) => [canonicalDomain(row.domain), row]));
  const withAddresses = audits.filter(({ kind }) => canHold(kind, 'email'));
  return addressDomains(
    db,
    withAddresses.map(({ number }) => number),
  )
    .filter(({ domain }) => !isPublicMail(domain))
    .map(({ audits: holders, ...row }) => {
      // The service does not say that a subscription covers subdomains, so only the very domain counts.
      const subscription = subscriptions.get(canonicalDomain(row.domain));
      return {
        ...row,
        series: [
          ...new Set(
            withAddresses.filter(({ number }) => holders.includes(number)).map(({ series }) => series),
          ),
        ],
        monitored: listing ? subscription !== undefined : null,
        customData: subscription?.customData ?? null,
        webhookHost: subscription?.webhookHost ?? null,
      };
    });
}
