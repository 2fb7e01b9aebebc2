import type { Item } from '../../../shared/items.ts';
import { isMatch } from '../../../shared/verdicts.ts';
import { describeAge, recency, weightiest } from '../exposure-facts.ts';
import { itemRisks, rank, type MatchRisks, type Ranking } from '../ranking.ts';

/** For a merchant, whose cards are its customers'. */
export const CARD_RISKS = {
  exposed: {
    points: 100,
    reason: 'The card was found in a real exposure.',
    remedy: ['Stop charging this card and ask the customer for another.'],
  },
  possible: {
    points: 40,
    reason: "The card's first 8 and last 4 digits match an exposed card.",
    remedy: ['Confirm with the gateway or issuer before contacting the customer.'],
  },
} satisfies MatchRisks;

/** An exposed card that still works is always urgent. These set the order among such cards. */
const POINTS = { least: 80, recent: 30, malware: 15 };
const POSSIBLE_SHARE = 0.3;
const RENEWED =
  'If it is still being charged, ask the customer for another card: a renewed one often keeps its number.';

export function rankCard(item: Item): Ranking {
  if (!isMatch(item.verdict)) return rank(itemRisks(item, {}));
  // Malware takes a card as it is typed, with its security code.
  const { facts, points } = weightiest(
    item.exposureFacts,
    (each) => POINTS.least + POINTS.recent * recency(each) + (each.harm === 'malware' ? POINTS.malware : 0),
  );
  const place = `${facts.harm === 'malware' ? 'a malware log' : 'an exposure'} ${describeAge(facts)}`;
  const expired = item.findings.includes('expired');
  const { exposed, possible } = CARD_RISKS;
  const matches = {
    exposed: { points, reason: `The card is in ${place}.`, remedy: expired ? [RENEWED] : exposed.remedy },
    possible: {
      ...possible,
      points: points * POSSIBLE_SHARE,
      reason: `The card's first 8 and last 4 digits match a card in ${place}.`,
    },
  };
  return rank(itemRisks(item, matches), { expired });
}
