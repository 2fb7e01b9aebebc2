import { createRequire } from 'node:module';
import { exposureDate, type AuditExposure, type Exposure } from '../../../../shared/exposures.ts';
import type { Entry, Item } from '../../../../shared/items.ts';
import { isMatch } from '../../../../shared/verdicts.ts';
import { harmOf } from '../../exposure-facts.ts';
import { loginHost } from '../sites.ts';
import { EXPOSURE_RISKS, type NamedRisk } from './advice.ts';

export interface Joined {
  risks: NamedRisk[];
  siteExposureIds: string[];
}

let suffixes: typeof import('tldts') | undefined;

/** The list of public suffixes is large, so it is loaded only for an audit that has exposures. */
function registeredDomain(host: string): string | null {
  suffixes ??= createRequire(import.meta.url)('tldts') as typeof import('tldts');
  return suffixes.getDomain(host, { allowPrivateDomains: true });
}

type Login = Pick<Entry, 'site' | 'passwordChangedAt'>;

/** Gives the exposures of an entry's site, but for those from before its password last changed. */
export function siteExposureFinder(exposures: AuditExposure[]): (entry: Login) => Exposure[] {
  // A breach's title is its site's domain. Other titles are words, and name no site.
  const bySite = Map.groupBy(
    exposures.flatMap(({ record }) => record ?? []),
    ({ title }) => (/^\S+$/.test(title) ? registeredDomain(title) : null),
  );
  bySite.delete(null);
  return (entry) => {
    const site = bySite.size > 0 && entry.site ? registeredDomain(loginHost(entry.site)) : null;
    return (bySite.get(site) ?? []).filter((record) => timing(record, entry) !== 'before');
  };
}

/** What the exposures of an entry's addresses and of its site say of its password. */
export function evidenceJoiner(
  exposures: AuditExposure[],
): (entry: Entry, items: Item[], addresses: Item[]) => Joined {
  const records = new Map(exposures.flatMap(({ id, record }) => (record ? [[id, record] as const] : [])));
  const siteExposuresOf = siteExposureFinder(exposures);

  return (entry, items, addresses) => {
    const risks: NamedRisk[] = [];
    if (!items.some(({ password }) => password)) return { risks, siteExposureIds: [] };

    const ofAddresses = addresses.flatMap(({ exposureIds }) =>
      exposureIds.flatMap((id) => records.get(id) ?? []),
    );
    const passwordIsKnown = items.some(({ password, verdict }) => password && isMatch(verdict));
    if (passwordIsKnown && ofAddresses.some((record) => ['malware', 'cleartext'].includes(harmOf(record))))
      risks.push(EXPOSURE_RISKS.addressWithPassword);
    else if (ofAddresses.some((record) => harmOf(record) === 'malware' && timing(record, entry) !== 'before'))
      risks.push(EXPOSURE_RISKS.addressInMalware);

    const ofSite = siteExposuresOf(entry);
    if (ofSite.some((record) => timing(record, entry) === 'since'))
      risks.push(EXPOSURE_RISKS.siteSinceChange);
    else if (ofSite.length > 0) risks.push(EXPOSURE_RISKS.siteUndated);
    return { risks, siteExposureIds: ofSite.map(({ id }) => id) };
  };
}

/** When the exposure was, against the last change of password. A date that stands for a month or year may be either. */
function timing({ date, dateAdded }: Exposure, { passwordChangedAt }: Login): 'before' | 'since' | 'unknown' {
  const changed = passwordChangedAt?.slice(0, 10);
  // An undated exposure cannot be later than the day it was found.
  const { earliest, latest = dateAdded?.slice(0, 10) } = exposureDate(date);
  if (changed && latest && latest < changed) return 'before';
  return changed && earliest && earliest > changed ? 'since' : 'unknown';
}
