import type { Commonness } from '../../shared/passwords.ts';

/** The exact count can identify the password, so it goes no further than this. */
export function commonness(count: number): Commonness {
  if (count >= 1000) return 'very-common';
  return count >= 10 ? 'common' : 'rare';
}
