// How any kind's items are weighed. What a match means, and what to do about it, is in each kind's `advice.ts`.
import { FINDING_TYPES, type Risk } from '../../shared/findings.ts';
import { isUnanswered, type Item, type Priority } from '../../shared/items.ts';
import { DECISION_WORDS, isInForce } from '../../shared/marks.ts';
import { REASON_WORDS } from '../../shared/reasons.ts';
import { sum } from '../../shared/totals.ts';
import type { Verdict } from '../../shared/verdicts.ts';

/** docs/vault-guide.md explains these figures and the points. */
const FACTORS = {
  critical: { factor: 1.5, reason: 'It is marked critical, which ranks it higher.' },
  hasOneTimeCode: { factor: 0.8, reason: 'It has a one-time code, which ranks it a little lower.' },
  outOfScope: { factor: 0.25, reason: 'It is marked out of scope, which ranks it lower.' },
  expired: { factor: 0.08, reason: 'An expired card ranks below every match that can still be charged.' },
  decided: { factor: 0.1, reason: 'It has a decision in force, which ranks it lower.' },
};
const LEAST_POINTS: [Priority, number][] = [
  ['urgent', 80],
  ['high', 40],
  ['medium', 15],
];

export const UNANSWERED_REMEDIES = {
  pending: 'Finish the audit.',
  uncheckable: 'Put the cause right, and audit it again.',
};

export type MatchRisks = Partial<Record<Verdict, Risk>>;
export type Factors = Partial<Record<keyof typeof FACTORS, boolean>>;

export interface Ranking {
  points: number;
  priority: Priority;
  /** Weightiest first. */
  why: string[];
  actions: string[];
}

/** An item's match or missing answer, and its findings. `sharedBy` counts the entries that have its password. */
export function itemRisks(item: Item, matches: MatchRisks, sharedBy = 1): Risk[] {
  const findings = item.findings.map((finding): Risk => {
    const type = FINDING_TYPES[finding];
    return type.detail
      ? { ...type, ...type.detail({ weakness: item.password?.weakness ?? null, sharedBy }) }
      : type;
  });
  const risk = verdictRisk(item, matches);
  return risk ? [risk, ...findings] : findings;
}

function verdictRisk(item: Item, matches: MatchRisks): Risk | undefined {
  const { verdict, reason, pending, decision } = item;
  if (isUnanswered(item)) {
    return {
      points: 5,
      reason: `It was not checked. ${reason ? REASON_WORDS[reason] : ''}`.trim(),
      remedy: [UNANSWERED_REMEDIES[pending ? 'pending' : 'uncheckable']],
    };
  }
  const match = matches[verdict];
  if (!match || !isInForce(decision)) return match;
  return {
    ...match,
    remedy: [`No action on this match: it is marked "${DECISION_WORDS[decision.kind].toLowerCase()}".`],
  };
}

/** Adds up the risks, each reason once, and scales the sum by what the user has said of the item or entry. */
export function rank(risks: Risk[], factors: Factors = {}): Ranking {
  if (risks.length === 0) return { points: 0, priority: 'none', why: [], actions: [] };
  const ordered = risks.toSorted((first, second) => second.points - first.points);
  const distinct = [...new Map(ordered.map((risk) => [risk.reason, risk])).values()];
  const scales = Object.entries(FACTORS).flatMap(([name, scale]) =>
    factors[name as keyof Factors] ? [scale] : [],
  );
  const unscaled = sum(distinct.map((risk) => risk.points));
  const points = scales.reduce((total, { factor }) => total * factor, unscaled);
  return {
    points,
    priority: LEAST_POINTS.find(([, least]) => points >= least)?.[0] ?? 'low',
    why: [...distinct, ...scales].map(({ reason }) => reason),
    actions: [...new Set(ordered.flatMap(({ remedy }) => remedy))],
  };
}
