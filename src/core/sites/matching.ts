// Which of a list's domains speak for a login's site.
import { domainsAbove } from '../kinds/vault/known-sites.ts';
import { domainOf, loginHost } from '../kinds/vault/sites.ts';
import { contentsOf } from './copies.ts';

const PORT_OR_LAST_DOT = /\.?:\d+$|\.$/;
const SIGN_IN_HOST = /^(?:(?:my)?accounts?|auth|id|idmsa|log[io]n|my|passport|secure|sign[io]n|sso)\./;

export function domainsOf(site: string): string[] {
  return domainsAbove(loginHost(site).replace(PORT_OR_LAST_DOT, ''));
}

/**
 * What is listed for the host, and then for each domain above it. That stops at its registered domain, since
 * each site under a shared suffix has its own owner. What is listed for a subdomain never speaks for its parent.
 */
export function listedFor<Value>(list: ReadonlyMap<string, Value>, domains: string[]): Value[] {
  const host = domains[0] ?? '';
  const found: Value[] = [];
  for (const domain of domains) {
    const value = list.get(domain);
    if (value !== undefined && (domain === host || domain.endsWith(domainOf(host).domain ?? host)))
      found.push(value);
  }
  return found;
}

/**
 * Whether a site offers what the directory lists. A directory names products, such as mail.google.com, while a login
 * is saved for the domain or its sign-in host. So those two, where they are not listed, go by the domain's products.
 */
export function offerFinder(directory: [string, boolean][]): (domains: string[]) => boolean {
  const offers = new Map(directory);
  const parents = new Set(
    directory.filter(([, isOffered]) => isOffered).map(([domain]) => domain.slice(domain.indexOf('.') + 1)),
  );
  return (domains) => {
    const listed = listedFor(offers, domains)[0];
    if (listed !== undefined) return listed;
    const [host = '', parent = ''] = domains;
    const own = parent.includes('.') && parents.has(parent) && SIGN_IN_HOST.test(host) ? parent : host;
    return parents.has(own) && own === domainOf(host).domain;
  };
}

/** Gives a name for each listed group of sites that takes the same login as a host. The list is read when first needed. */
export function signInFinder(folder: string): (host: string) => string[] {
  let groups: Map<string, { name: string }[]> | undefined;
  return (host) => {
    groups ??= Map.groupBy(
      contentsOf(folder, 'shared-credentials').flatMap((group, index) =>
        group.map((domain) => ({ domain, name: `sign-in ${index}` })),
      ),
      ({ domain }) => domain,
    );
    return listedFor(groups, domainsOf(host))
      .flat()
      .map(({ name }) => name);
  };
}
