// What an exposure of an address weighs, and what its user should do.
import type { Harm } from '../../../shared/exposures.ts';
import type { Risk } from '../../../shared/findings.ts';
import type { Remedy } from '../../../shared/remedies.ts';
import { describeAge, recency, weightiest } from '../exposure-facts.ts';
import { rank, risksOf, type Flagged, type Ranking, type Reason } from '../ranking.ts';

/** The share of its points that even the oldest exposure keeps. */
const LASTING_SHARE = 0.3;

const HARMS: Record<Harm, { points: number; place: string; remedy: Remedy[] }> = {
  malware: {
    points: 100,
    place: 'a malware log',
    remedy: ['clean-device', 'change-saved', 'end-sessions'],
  },
  cleartext: { points: 70, place: 'an exposure of readable passwords', remedy: ['change-used'] },
  unknown: { points: 55, place: 'an exposure', remedy: ['change-used'] },
  hashed: { points: 45, place: 'an exposure of hashed passwords', remedy: ['change-used'] },
  details: {
    points: 20,
    place: 'an exposure without passwords',
    remedy: ['warn-of-phishing'],
  },
};

export function isInMalwareLog({ exposures = [] }: Reason): boolean {
  return exposures.some(({ harm }) => harm === 'malware');
}

function exposureRisk(reason: Reason): Risk {
  const { exposures = [] } = reason;
  const { facts, points } = weightiest(
    exposures,
    (each) => HARMS[each.harm].points * (LASTING_SHARE + (1 - LASTING_SHARE) * recency(each)),
  );
  // The advice is for the gravest exposure, even where a newer one gives the points.
  const gravest = weightiest(exposures, ({ harm }) => HARMS[harm].points).facts.harm;
  const also = gravest === facts.harm ? '' : ` It is also in ${HARMS[gravest].place}.`;
  return {
    points,
    reason: `The address is in ${HARMS[facts.harm].place} ${describeAge(facts)}.${also}`,
    remedy: HARMS[gravest].remedy,
  };
}

export function rankAddress(flagged: Flagged[]): Ranking {
  return rank(flagged.flatMap((address) => risksOf(address, exposureRisk)));
}
