import type { Priority } from '../../../../shared/items.ts';

/** What each thing known against an entry weighs. docs/vault-guide.md explains the choice. */
const POINTS = {
  exposed: 100,
  'card-exposed': 100,
  dictionary: 50,
  'card-possible': 40,
  /** The site itself was breached, and the password has not changed since. */
  'site-exposed-since': 40,
  /** On top of a password match: the attacker holds the username too. */
  'address-with-password': 25,
  weak: 20,
  'sensitive-data': 20,
  /** Plus one for each entry that shares it, up to `MOST_FOR_SHARING`. */
  reused: 15,
  'site-exposed-undated': 15,
  similar: 10,
  'address-in-malware': 8,
  'insecure-url': 8,
  'not-checked': 5,
  'card-flaw': 2,
} as const;

const MOST_FOR_SHARING = 10;
const FACTORS = { critical: 1.5, hasOneTimeCode: 0.8, outOfScope: 0.25, decided: 0.1 };
const LEAST_POINTS: [Priority, number][] = [
  ['urgent', 80],
  ['high', 40],
  ['medium', 15],
];

export type Problem = keyof typeof POINTS;

export type Evidence = Record<keyof typeof FACTORS, boolean> & {
  problems: Problem[];
  /** Entries with this password, itself included. */
  sharedBy: number;
};

/** Adds up an entry's problems, and scales the sum by what the user has said of it. Weightiest problem first. */
export function rank(evidence: Evidence): { points: number; priority: Priority; problems: Problem[] } {
  const weight = (problem: Problem): number =>
    POINTS[problem] + (problem === 'reused' ? Math.min(evidence.sharedBy, MOST_FOR_SHARING) : 0);
  const problems = evidence.problems.toSorted((first, second) => weight(second) - weight(first));
  let points = problems.reduce((sum, problem) => sum + weight(problem), 0);
  for (const name of Object.keys(FACTORS) as (keyof typeof FACTORS)[])
    if (evidence[name]) points *= FACTORS[name];
  const priority = LEAST_POINTS.find(([, least]) => points >= least)?.[0] ?? (points > 0 ? 'low' : 'none');
  return { points, priority, problems };
}
