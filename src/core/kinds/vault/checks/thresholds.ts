import type { Threshold } from '../../../../shared/passwords.ts';

const LENGTHS = [8, 12, 14, 15] as const;

export function thresholdsMet(password: string): Threshold[] {
  // NIST counts each Unicode code point as one character.
  const length = Array.from(password.slice(0, 64)).length;
  const met = LENGTHS.filter((least) => length >= least).map((least): Threshold => `length-${least}`);
  return /\p{L}/u.test(password) && /\p{Nd}/u.test(password) ? [...met, 'letters-and-digits'] : met;
}
