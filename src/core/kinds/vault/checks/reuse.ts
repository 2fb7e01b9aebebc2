// Entries with one password are reuse, unless something shows that they are one login saved twice.
import { isPrivateHost } from '../../../../shared/hosts.ts';
import type { VaultEntry } from '../../../import/vault/vault.ts';
import { familyOf, isUnderSharedDomain } from '../known-sites.ts';
import { domainOf, loginHost, siteOf } from '../sites.ts';

export type LoginNames = Pick<VaultEntry, 'title' | 'urls' | 'usernames' | 'folder' | 'otherFolders'>;

/** Names the groups of sites that are listed as taking the same login as this host. */
export type SharedSignIns = (host: string) => string[];

const UNKNOWN_USER = /^(?:|-+|\?+|n\/a|none|unknown)$/;
/** Every machine and appliance has its own account of this name. */
const BUILT_IN_USER = /^(?:root|admin|administrator|sa|postgres|oracle|ubuntu|ec2-user|pi)$/;
/** A subdomain such as `db01` or `wiki.corp`. */
const INTERNAL = /^(?!www?\d)[a-z-]+\d+(?:\.|$)|(?:^|\.)(?:ad|corp|int|internal|intra|intranet|lan|local)$/;
const WEB = /^https?:|^[^/]*$/;
/** Not in the list of public suffixes, yet the same on every network. */
const GLOBAL_ENDING = /\.(?:example|onion)$/;

/** Numbers each password that more than one login uses, from 1. */
export function reuseGroups(
  uses: { password: string; entry: LoginNames }[],
  signIns?: SharedSignIns,
): Map<string, number> {
  const groups = new Map<string, number>();
  for (const [password, same] of Map.groupBy(uses, (use) => use.password))
    if (
      same.length > 1 &&
      !areOneLogin(
        same.map(({ entry }) => entry),
        signIns,
      )
    )
      groups.set(password, groups.size + 1);
  return groups;
}

/** They have the same known username, and each has a place in common with another, so that all are joined. */
export function areOneLogin(entries: LoginNames[], signIns: SharedSignIns = () => []): boolean {
  const usernames = new Set(entries.map(({ usernames: [first = ''] }) => folded(first)));
  const [username = ''] = usernames;
  if (usernames.size > 1 || UNKNOWN_USER.test(username)) return false;
  const places = entries.map((entry) => placesOf(entry, username, signIns));
  const holders = Map.groupBy(
    places.flatMap((own) => own.map((place) => ({ place, own }))),
    ({ place }) => place,
  );
  // The loop also visits what it adds.
  const joined = new Set(places.slice(0, 1));
  for (const reached of joined) {
    for (const place of reached) {
      for (const { own } of holders.get(place) ?? []) joined.add(own);
      holders.delete(place);
    }
  }
  return joined.size === places.length;
}

function folded(text: string): string {
  return text.trim().normalize('NFC').toLowerCase();
}

/** Where an entry signs in. A title or a private host means something else in another folder. */
function placesOf(
  { title, urls, folder, otherFolders = [] }: LoginNames,
  username: string,
  signIns: SharedSignIns,
): string[] {
  const inFolder = (name: string): string => JSON.stringify([name, folder, ...otherFolders]);
  const sites = urls.map(siteOf).filter(Boolean);
  // Without a site, the address field may still name a machine.
  if (sites.length === 0) return folded(title) ? [inFolder(folded([title, ...urls].join('\n')))] : [];
  return sites.flatMap((site) => {
    const host = loginHost(site);
    const hostname = host.replace(/:\d+$/, '');
    const { domain, subdomain, isIp, isIcann, isPrivate } = domainOf(hostname);
    const isPublic = isIp || isIcann || isPrivate || GLOBAL_ENDING.test(hostname);
    if (!isPublic || isPrivateHost(hostname)) return inFolder(host);
    if (host !== hostname || !domain || isUnderSharedDomain(hostname)) return host;
    const isMachine = BUILT_IN_USER.test(username) || !WEB.test(site) || INTERNAL.test(subdomain ?? '');
    const family = familyOf(hostname);
    return isMachine ? (family ?? host) : [family ?? domain, ...signIns(hostname)];
  });
}
