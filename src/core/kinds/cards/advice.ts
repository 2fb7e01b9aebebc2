// What a match weighs for a merchant, whose cards are its customers', and what to do about it.
import { FINDING_TYPES, type Finding, type Risk } from '../../../shared/findings.ts';
import { describeAge, recency, weightiest } from '../exposure-facts.ts';
import { rank, risksOf, type Flagged, type Ranking, type Reason } from '../ranking.ts';

/** An exposed card that still works is always urgent. These set the order among such cards. */
const POINTS = { least: 80, recent: 30, malware: 15 };
const POSSIBLE_SHARE = 0.3;
const STOP = 'Stop charging this card and ask the customer for another.';
const RENEWED =
  'If it is still being charged, ask the customer for another card: a renewed one often keeps its number.';
const CONFIRM = 'Confirm with the gateway or issuer before contacting the customer.';

/** Every row of such a file is at risk, so this outranks any one card. */
const FILE_POINTS = 200;
const FILE_REASONS: Partial<Record<Finding, string>> = {
  'sensitive-data':
    'The file holds security codes, PINs or track data, which PCI DSS 3.3.1 forbids keeping after authorisation.',
  'stray-number': 'The file holds whole card numbers outside its column of numbers, such as in IDs or notes.',
};

/** The findings that are a task for the file as a whole, and not one for each of its rows. */
export const FILE_FINDINGS = Object.keys(FILE_REASONS) as Finding[];

function matchRisk({ code, exposures = [] }: Reason, isExpired: boolean): Risk {
  // Malware takes a card as it is typed, with its security code.
  const { facts, points } = weightiest(
    exposures,
    (each) => POINTS.least + POINTS.recent * recency(each) + (each.harm === 'malware' ? POINTS.malware : 0),
  );
  const place = `${facts.harm === 'malware' ? 'a malware log' : 'an exposure'} ${describeAge(facts)}`;
  if (code === 'exposed')
    return { points, reason: `The card is in ${place}.`, remedy: [isExpired ? RENEWED : STOP] };
  return {
    points: points * POSSIBLE_SHARE,
    reason: `The card's first 8 and last 4 digits match a card in ${place}.`,
    remedy: [CONFIRM],
  };
}

export function rankCard(flagged: Flagged[]): Ranking {
  const codes = flagged.flatMap(({ reasons }) => reasons.map(({ code }) => code));
  const isExpired = codes.includes('expired');
  const risks = flagged.flatMap((card) => risksOf(card, (reason) => matchRisk(reason, isExpired)));
  return rank(risks, { expired: isExpired && (codes.includes('exposed') || codes.includes('possible')) });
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
