import { domainToASCII } from 'node:url';
import type { DomainCheck, DomainListing, MonitoredDomain } from '../../../../shared/domains.ts';
import { UserError } from '../../../../shared/errors.ts';
import type { Connection } from '../../../engine-inputs.ts';
import type { DomainQuery, DomainSubscription, Service } from '../client/service.ts';
import type { Store } from '../../../store/database.ts';
import { saveDomains, savedDomains } from '../../../store/domains.ts';
import { isOutOfReach, serviceError, withService } from './service-call.ts';
import { proveService } from './test-connection.ts';

/** Guards against a service that hands out new paging tokens for ever. */
const MOST_PAGES = 10_000;

interface ListOptions {
  customData?: string;
  webhooks?: boolean;
}

/** One spelling for comparing: lowercase, in ASCII, with no final dot. */
export function canonicalDomain(domain: string): string {
  const bare = domain.trim().replace(/\.$/, '');
  return domainToASCII(bare) || bare.toLowerCase();
}

function monitored({ domain, customData, webhookID, webhookURL }: DomainSubscription): MonitoredDomain {
  return {
    domain,
    customData: customData ?? null,
    webhookId: webhookID ?? null,
    webhookHost: (webhookURL && URL.parse(webhookURL)?.host) || null,
  };
}

/** Follows the paging tokens to the end. `count` is the total that the service states. */
async function everyPage(
  service: Service,
  query: DomainQuery,
): Promise<Pick<DomainListing, 'domains' | 'demo'> & { count: number }> {
  const domains: MonitoredDomain[] = [];
  const tokens = new Set<string>();
  for (let pagingToken: string | undefined; ;) {
    const { value, sandbox } = await service.domainPage({ ...query, pagingToken });
    // The service answers 404 when it has nothing to list, and so does a mistyped address.
    if (!value && tokens.size === 0) return { domains, count: 0, demo: (await proveService(service)).demo };
    if (!value) throw serviceError('bad-reply');
    for (const subscription of value.domains) domains.push(monitored(subscription));
    pagingToken = value.pagingToken;
    if (!pagingToken) return { domains, count: value.count, demo: sandbox };
    if (tokens.has(pagingToken) || tokens.size === MOST_PAGES) {
      throw new UserError(
        'paging-loop',
        'The service repeated a paging token or never ended the listing, so the list of domains is not whole.',
        'Try again later. The last whole listing is still saved.',
      );
    }
    tokens.add(pagingToken);
  }
}

export async function listDomainsWith(
  store: Store,
  service: Service,
  { customData, webhooks }: ListOptions,
): Promise<DomainListing> {
  const { domains, demo } = await everyPage(service, { customData, includeWebhookInfo: webhooks });
  const listing = { domains, demo, fetchedAt: store.now().toISOString(), saved: false };
  // A filtered listing is not saved, since it would make every other domain look unmonitored.
  if (!customData) saveDomains(store.db, webhooks ? listing : withSavedWebhooks(store, listing));
  return listing;
}

/** A listing that did not ask about webhooks does not show that there are none. */
function withSavedWebhooks({ db }: Store, listing: DomainListing): DomainListing {
  const saved = new Map(savedDomains(db, listing.demo)?.domains.map((known) => [known.domain, known]));
  const domains = listing.domains.map((domain) => {
    const { webhookId, webhookHost } = saved.get(domain.domain) ?? domain;
    return { ...domain, webhookId, webhookHost };
  });
  return { ...listing, domains };
}

export async function listDomains(
  store: Store,
  connection: Connection,
  options: ListOptions,
): Promise<DomainListing> {
  try {
    return await withService(store, connection, (service) => listDomainsWith(store, service, options));
  } catch (error) {
    const saved = isOutOfReach(error) ? savedDomains(store.db, false) : null;
    if (!saved) throw error;
    const domains = saved.domains
      .filter(({ customData }) => !options.customData || customData === options.customData)
      .map((domain) => (options.webhooks ? domain : { ...domain, webhookId: null, webhookHost: null }));
    return { ...saved, domains };
  }
}

export function checkDomain(
  store: Store,
  connection: Connection,
  given: string,
  { webhooks }: ListOptions = {},
): Promise<DomainCheck> {
  // The user may paste an email address or a URL. Only its domain is sent.
  const domain = canonicalDomain(given.replace(/^.*@|^\s*https?:\/\/|\/.*$/gi, ''));
  if (!/^[a-z\d_-]+(?:\.[a-z\d_-]+)+$/.test(domain)) {
    return Promise.reject(
      new UserError('bad-domain', 'That is not a domain name.', 'Give one such as example.com.'),
    );
  }
  return withService(store, connection, async (service) => {
    const { domains, count, demo } = await everyPage(service, { domain, includeWebhookInfo: webhooks });
    const subscription = domains.find((other) => canonicalDomain(other.domain) === domain) ?? null;
    return { domain, monitored: count > 0 || subscription !== null, subscription, demo };
  });
}
