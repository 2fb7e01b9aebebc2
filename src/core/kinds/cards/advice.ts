// What a match weighs for a merchant, whose cards are its customers', and what to do about it.
import type { ExposureFacts } from '../../../shared/exposures.ts';
import { FINDING_TYPES, type Finding, type Risk } from '../../../shared/findings.ts';
import { describeAge, weightiest } from '../exposure-facts.ts';
import { priorityOf, rank, risksOf, type Flagged, type Ranking, type Reason } from '../ranking.ts';

/** Malware takes a card as it is typed, with its security code. */
const POINTS = { malware: 140, other: 100 };
/** The share of its points that even the oldest exposure keeps. */
const LASTING_SHARE = 0.2;
/** Stolen cards are used or replaced sooner than passwords. */
const HALF_LIFE_DAYS = 365;
/** A possible match ranks below every exposed card, and above every expired one. */
const POSSIBLE = { least: 15, share: 0.03 };
const REMEDIES = {
  urgent: 'stop-charging',
  high: 'ask-customer',
  medium: 'ask-customer-later',
  low: 'ask-customer-later',
} as const;

/** Every row of such a file is at risk, so this outranks any one card. */
const FILE_POINTS = 200;
const FILE_REASONS: Partial<Record<Finding, string>> = {
  'sensitive-data':
    'The file holds security codes, PINs or track data, which PCI DSS 3.3.1 forbids keeping after authorisation.',
  'stray-number': 'The file holds whole card numbers outside its column of numbers, such as in IDs or notes.',
};

export const FILE_FINDINGS = Object.keys(FILE_REASONS) as Finding[];

/** An exposure with no date is no reason to wait. */
function pointsOf({ harm, days }: ExposureFacts): number {
  const recency = 0.5 ** ((days ?? 0) / HALF_LIFE_DAYS);
  return POINTS[harm === 'malware' ? harm : 'other'] * (LASTING_SHARE + (1 - LASTING_SHARE) * recency);
}

function matchRisk({ code, exposures = [] }: Reason, isExpired: boolean): Risk {
  const { facts, points } = weightiest(exposures, pointsOf);
  const place = `${facts.harm === 'malware' ? 'a malware log' : 'an exposure'} ${describeAge(facts)}`;
  if (code === 'exposed')
    return {
      points,
      reason: `The card is in ${place}.`,
      remedy: [isExpired ? 'ask-if-renewed' : REMEDIES[priorityOf(points)]],
    };
  return {
    points: POSSIBLE.least + points * POSSIBLE.share,
    reason: `The card's first 8 and last 4 digits match a card in ${place}.`,
    remedy: ['confirm-match'],
  };
}

/** A finding is a fault of the merchant's records and no danger to the customer, so it adds advice but no points. */
export function rankCard(flagged: Flagged[]): Ranking {
  const codes = flagged.flatMap(({ reasons }) => reasons.map(({ code }) => code));
  const isExpired = codes.includes('expired');
  const factors = { expired: isExpired && (codes.includes('exposed') || codes.includes('possible')) };
  const risks = flagged.flatMap((card) =>
    risksOf(card, (reason) => matchRisk(reason, isExpired), 'marked-contacted'),
  );
  const matches = risks.filter(({ isFinding }) => !isFinding);
  return { ...rank(risks, factors), points: rank(matches, factors).points };
}

export function rankFile(flagged: Flagged[]): Ranking {
  const findings = flagged.flatMap(({ reasons }) => reasons.map(({ code }) => code as Finding));
  return rank(
    findings.map((finding) => ({
      ...FINDING_TYPES[finding],
      points: FILE_POINTS,
      reason: FILE_REASONS[finding] ?? '',
    })),
  );
}
