import type { MatchRisks } from '../ranking.ts';

export const ADDRESS_RISKS = {
  exposed: {
    points: 40,
    reason: 'The address was found in a real exposure.',
    remedy: ['Change the passwords used with this address, and turn on a second factor.'],
  },
} satisfies MatchRisks;
