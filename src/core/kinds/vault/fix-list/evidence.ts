import { createRequire } from 'node:module';
import { exposureDate, type AuditExposure, type Exposure } from '../../../../shared/exposures.ts';
import type { Entry, Item } from '../../../../shared/items.ts';
import type { Finding } from '../../../../shared/verdicts.ts';
import { loginHost } from '../sites.ts';
import type { Problem } from './rank.ts';

const FINDING_PROBLEMS: Record<Finding, Problem> = {
  reused: 'reused',
  weak: 'weak',
  similar: 'similar',
  'insecure-url': 'insecure-url',
  'sensitive-data': 'sensitive-data',
  expired: 'card-flaw',
  duplicate: 'card-flaw',
  'stray-number': 'card-flaw',
  reconstructed: 'card-flaw',
  'test-card': 'card-flaw',
  'bad-check-digit': 'card-flaw',
};

export interface Joined {
  problems: Problem[];
  siteExposureIds: string[];
}

let suffixes: typeof import('tldts') | undefined;

/** The list of public suffixes is large, so it is loaded only for an audit that has exposures. */
function registeredDomain(host: string): string | null {
  suffixes ??= createRequire(import.meta.url)('tldts') as typeof import('tldts');
  return suffixes.getDomain(host, { allowPrivateDomains: true });
}

function isMalware({ category }: Exposure): boolean {
  return /^malware/i.test(category);
}

function isCleartext({ passwordType }: Exposure): boolean {
  return /^(?:clear|plain) ?text/i.test(passwordType);
}

function ownProblems({ kind, verdict, reason, findings }: Item): Problem[] {
  const problems = findings.map((finding) => FINDING_PROBLEMS[finding]);
  if (verdict === 'exposed') problems.push(kind === 'card' ? 'card-exposed' : 'exposed');
  if (verdict === 'dictionary') problems.push('dictionary');
  if (verdict === 'possible') problems.push('card-possible');
  if (verdict === 'not-checked' && reason !== 'left-out') problems.push('not-checked');
  return problems;
}

/** Joins an entry's own verdicts with the exposures of its addresses and of its site. */
export function evidenceJoiner(
  exposures: AuditExposure[],
): (entry: Entry, items: Item[], addresses: Item[]) => Joined {
  const records = new Map(exposures.flatMap(({ id, record }) => (record ? [[id, record] as const] : [])));
  // A breach's title is its site's domain. Other titles are words, and name no site.
  const bySite = Map.groupBy(records.values(), ({ title }) =>
    /^\S+$/.test(title) ? registeredDomain(title) : null,
  );
  bySite.delete(null);

  return (entry, items, addresses) => {
    const problems = new Set(items.flatMap(ownProblems));
    if (!items.some(({ password }) => password)) return { problems: [...problems], siteExposureIds: [] };

    const ofAddresses = addresses.flatMap(({ exposureIds }) =>
      exposureIds.flatMap((id) => records.get(id) ?? []),
    );
    const passwordIsKnown = problems.has('exposed') || problems.has('dictionary');
    if (passwordIsKnown && ofAddresses.some((record) => isMalware(record) || isCleartext(record)))
      problems.add('address-with-password');
    else if (ofAddresses.some((record) => isMalware(record) && timing(record, entry) !== 'before'))
      problems.add('address-in-malware');

    const site = bySite.size > 0 && entry.site ? registeredDomain(loginHost(entry.site)) : null;
    const ofSite = (bySite.get(site) ?? []).filter((record) => timing(record, entry) !== 'before');
    if (ofSite.some((record) => timing(record, entry) === 'since')) problems.add('site-exposed-since');
    else if (ofSite.length > 0) problems.add('site-exposed-undated');
    return { problems: [...problems], siteExposureIds: ofSite.map(({ id }) => id) };
  };
}

/** When the exposure was, against the last change of password. A date that stands for a month or year may be either. */
function timing({ date, dateAdded }: Exposure, { passwordChangedAt }: Entry): 'before' | 'since' | 'unknown' {
  const changed = passwordChangedAt?.slice(0, 10);
  // An undated exposure cannot be later than the day it was found.
  const { earliest, latest = dateAdded?.slice(0, 10) } = exposureDate(date);
  if (changed && latest && latest < changed) return 'before';
  return changed && earliest && earliest > changed ? 'since' : 'unknown';
}
