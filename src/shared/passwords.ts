/** The word for each strength, from 0 to 4. */
export const STRENGTH_WORDS = ['Very weak', 'Weak', 'Guessable', 'Good', 'Strong'] as const;
export const LEAST_GOOD_STRENGTH = 3;

/** Why a password is weak, in words that give none of it away. */
export const WEAKNESS_WORDS = {
  common: 'It is one of the most common passwords.',
  'own-details': "It is built on the entry's own name, site, username or folder.",
  word: 'It is built on a common word or password, with predictable changes.',
  keyboard: 'It follows a pattern on the keyboard.',
  repeat: 'It repeats characters or groups of them.',
  sequence: 'It contains a run of letters or digits in order.',
  date: 'It is built on a date or a year.',
  short: 'It is too short.',
} as const;
export type Weakness = keyof typeof WEAKNESS_WORDS;

/** How often a password was seen. Only the band is kept, since an exact count can identify the password. */
export const COMMONNESS_WORDS = {
  rare: 'Seen fewer than 10 times',
  common: 'Seen 10 to 999 times',
  'very-common': 'Seen 1,000 times or more',
} as const;
export type Commonness = keyof typeof COMMONNESS_WORDS;

/** What controls ask of a password, kept in place of its length. Stored as bits in this order, so add only at the end. */
export const THRESHOLDS = ['length-8', 'length-12', 'length-14', 'length-15', 'letters-and-digits'] as const;
export type Threshold = (typeof THRESHOLDS)[number];
