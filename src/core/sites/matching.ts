// Which of a list's domains speak for a login's site.
import { registeredDomain } from '../kinds/vault/exposure-reasons.ts';
import { loginHost } from '../kinds/vault/sites.ts';

const SIGN_IN_HOST = /^(?:(?:my)?accounts?|auth|id|idmsa|log[io]n|my|passport|secure|sign[io]n|sso)\./;

export function hostOf(site: string): string {
  return loginHost(site).replace(/\.?(?::\d+)?$/, '');
}

function parentOf(host: string): string {
  return host.slice(host.indexOf('.') + 1 || Infinity);
}

/**
 * What is listed for the site's host, and then for each domain above it. That stops at its registered domain, since
 * each site under a shared suffix has its own owner. What is listed for a subdomain never speaks for its parent.
 */
export function listedFor<Value>(list: ReadonlyMap<string, Value>, site: string): Value[] {
  const host = hostOf(site);
  const found: Value[] = [];
  for (let domain = host; domain; domain = parentOf(domain)) {
    const value = list.get(domain);
    if (value !== undefined && (domain === host || domain.endsWith(registeredDomain(host) ?? host)))
      found.push(value);
  }
  return found;
}

/**
 * Whether a site offers what the directory lists. A directory names products, such as mail.google.com, while a login
 * is saved for the domain or its sign-in host. So those two, where they are not listed, go by the domain's products.
 */
export function offerFinder(directory: [string, boolean][]): (site: string) => boolean {
  const offers = new Map(directory);
  const parents = new Set(directory.flatMap(([domain, isOffered]) => (isOffered ? parentOf(domain) : [])));
  return (site) => {
    const [listed] = listedFor(offers, site);
    if (listed !== undefined) return listed;
    const host = hostOf(site);
    return [host, host.replace(SIGN_IN_HOST, '')].some(
      (domain) => parents.has(domain) && domain === registeredDomain(host),
    );
  };
}
