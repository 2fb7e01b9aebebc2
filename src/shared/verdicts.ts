import { formatCount } from './format.ts';

/** Worst first. */
export const VERDICTS = ['exposed', 'dictionary', 'possible', 'not-checked', 'not-found', 'skipped'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const VERDICT_WORDS: Record<Verdict, { name: string; meaning: string }> = {
  exposed: { name: 'Exposed', meaning: 'A full match in a real exposure.' },
  dictionary: {
    name: 'In cracking lists',
    meaning: 'Attackers try it early, but it was not seen in an exposure.',
  },
  possible: {
    name: 'Possible match',
    meaning: 'The first 8 and last 4 digits match an exposed card. It may be a coincidence.',
  },
  'not-checked': { name: 'Not checked', meaning: 'There is no answer for it. It may be exposed.' },
  'not-found': {
    name: 'Not found',
    meaning: 'No match in the sources that answered. They do not know every exposure.',
  },
  skipped: { name: 'Skipped', meaning: 'There was nothing to check.' },
};

export function isMatch(verdict: Verdict): boolean {
  return verdict === 'exposed' || verdict === 'dictionary' || verdict === 'possible';
}

/** Orders verdicts, for `sort`. */
export function worstFirst(first: Verdict, second: Verdict): number {
  return VERDICTS.indexOf(first) - VERDICTS.indexOf(second);
}

export function worse(first: Verdict, second: Verdict): Verdict {
  return worstFirst(first, second) <= 0 ? first : second;
}

export const ITEM_KINDS = ['password', 'email', 'card'] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

export const AUDIT_KINDS = ['vault', 'cards', 'emails'] as const;
export type AuditKind = (typeof AUDIT_KINDS)[number];

/** Such as "3 exposed" or "2 possible matches". */
export function countedVerdict(count: number, verdict: Verdict): string {
  const words = VERDICT_WORDS[verdict].name.toLowerCase();
  return `${formatCount(count)} ${words}${verdict === 'possible' && count !== 1 ? 'es' : ''}`;
}
