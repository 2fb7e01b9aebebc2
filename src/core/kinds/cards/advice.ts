import type { MatchRisks } from '../ranking.ts';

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
