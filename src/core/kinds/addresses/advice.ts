// What an exposure of an address weighs, and what its user should do.
import type { Harm } from '../../../shared/exposures.ts';
import type { Item } from '../../../shared/items.ts';
import { describeAge, recency, weightiest } from '../exposure-facts.ts';
import { itemRisks, rank, type Ranking } from '../ranking.ts';

export const CLEAN_DEVICE =
  'Have the devices that use this address checked for malware before changing anything.';
const CHANGE_PASSWORDS = 'Change the passwords used with this address, and turn on a second factor.';
/** The share of its points that even the oldest exposure keeps. */
const LASTING_SHARE = 0.3;

const HARMS: Record<Harm, { points: number; place: string; remedy: string[] }> = {
  malware: {
    points: 100,
    place: 'a malware log',
    remedy: [
      'From a clean device, change every password that was saved or typed there, and turn on a second factor.',
      'End all its sessions, since such malware takes cookies too.',
    ],
  },
  cleartext: { points: 70, place: 'an exposure of readable passwords', remedy: [CHANGE_PASSWORDS] },
  unknown: { points: 55, place: 'an exposure', remedy: [CHANGE_PASSWORDS] },
  hashed: { points: 45, place: 'an exposure of hashed passwords', remedy: [CHANGE_PASSWORDS] },
  details: {
    points: 20,
    place: 'an exposure without passwords',
    remedy: ['Warn its user to expect phishing that quotes the exposed details.'],
  },
};

export function isInMalwareLog({ exposureFacts }: Item): boolean {
  return exposureFacts.some(({ harm }) => harm === 'malware');
}

export function rankAddress(item: Item): Ranking {
  const { facts, points } = weightiest(
    item.exposureFacts,
    (each) => HARMS[each.harm].points * (LASTING_SHARE + (1 - LASTING_SHARE) * recency(each)),
  );
  // The advice is for the gravest exposure, even where a newer one gives the points.
  const gravest = weightiest(item.exposureFacts, ({ harm }) => HARMS[harm].points).facts.harm;
  const also = gravest === facts.harm ? '' : ` It is also in ${HARMS[gravest].place}.`;
  const exposed = {
    points,
    reason: `The address is in ${HARMS[facts.harm].place} ${describeAge(facts)}.${also}`,
    remedy: [...(isInMalwareLog(item) ? [CLEAN_DEVICE] : []), ...HARMS[gravest].remedy],
  };
  return rank(itemRisks(item, { exposed }));
}
