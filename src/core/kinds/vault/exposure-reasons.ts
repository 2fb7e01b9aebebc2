// What the exposures of an entry's addresses and of its site say of its password.
import {
  exposureDate,
  UNVERIFIED_BREACH,
  type AuditExposure,
  type Exposure,
} from '../../../shared/exposures.ts';
import { harmOf, mayHoldPasswords } from '../exposure-facts.ts';
import type { KnownExposure, Reason } from '../ranking.ts';
import { domainOf, loginHost } from './sites.ts';

/** The days between which a password was set, as far as its export and our own history show. */
export interface PasswordAge {
  earliest?: string;
  latest?: string;
}

export interface Login {
  site: string;
  /** The exposures that its addresses are in. */
  addressExposureIds: string[];
  /** Its password has a match. */
  isMatched: boolean;
  /** The listed breaches of its sites. */
  breaches: Exposure[];
  age: PasswordAge;
  /** Whether an earlier file shows that it had this password before that day. */
  wasHeldBefore: (day: string) => boolean;
  /** The exposures that counted against its last password. This one is taken to be newer, unless it is dated before them. */
  outlived: string[];
}

export function exposureReasonFinder(
  exposures: AuditExposure[],
  describe: (id: string) => KnownExposure,
): (login: Login) => Reason[] {
  const records = new Map(exposures.flatMap(({ id, record }) => (record ? [[id, record] as const] : [])));
  // A breach's title is its site's domain. Other titles are words, and name no site.
  const bySite = Map.groupBy(records.values().filter(mayHoldPasswords), ({ title }) =>
    /^\S+$/.test(title) ? domainOf(title).domain : null,
  );
  bySite.delete(null);

  return ({ site, addressExposureIds, isMatched, breaches, age, wasHeldBefore, outlived }) => {
    const reasons: Reason[] = [];
    const add = (reason: Reason, from: Exposure[]): void => {
      if (from.length > 0) reasons.push({ ...reason, exposures: from.map(({ id }) => describe(id)) });
    };
    // Our own history outweighs an export's date, which a move to another password manager resets.
    const isOlderThan = (record: Exposure): boolean =>
      timing(record, age) === 'since' || wasHeldBefore(exposureDate(record.date).earliest ?? '');
    const mayHoldThisOne = (record: Exposure): boolean =>
      (!outlived.includes(record.id) && timing(record, age) !== 'before') || isOlderThan(record);

    const ofAddresses = addressExposureIds.flatMap((id) => records.get(id) ?? []);
    const malware = ofAddresses.filter((record) => harmOf(record) === 'malware');
    add({ code: 'malware' }, malware.filter(mayHoldThisOne));
    if (isMatched) {
      const readable = ofAddresses.filter((record) => harmOf(record) === 'cleartext');
      add({ code: 'address-exposed' }, [...malware, ...readable]);
    }

    const domain = bySite.size > 0 && site ? domainOf(loginHost(site)).domain : null;
    const ofSite = [...(bySite.get(domain) ?? []), ...breaches].filter(mayHoldThisOne);
    const isCertain = ofSite.some((record) => record.category !== UNVERIFIED_BREACH && isOlderThan(record));
    if (ofSite.length > 0) {
      const named = ofSite.map((record) => ({ ...describe(record.id), name: breachName(record) }));
      reasons.push({ code: 'site-breached', ...(isCertain && { isCertain }), exposures: named });
    }
    return reasons;
  };
}

function breachName({ title, date, category }: Exposure): string {
  return `${title}, ${exposureDate(date).text}${category === UNVERIFIED_BREACH ? ', unverified' : ''}`;
}

/** When the exposure was, against the setting of the password. A date that stands for a month or year may be either. */
function timing({ date, dateAdded }: Exposure, age: PasswordAge): 'before' | 'since' | 'unknown' {
  const { earliest, latest: dated } = exposureDate(date);
  // An exposure cannot be later than the day on which the service added it.
  const [latest] = [dated ?? '', dateAdded?.slice(0, 10) ?? '']
    .filter((day) => day && day >= (earliest ?? ''))
    .sort();
  if (age.earliest && latest && latest < age.earliest) return 'before';
  return age.latest && earliest && earliest > age.latest ? 'since' : 'unknown';
}
