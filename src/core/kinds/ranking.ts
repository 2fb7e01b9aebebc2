// How a task's reasons are weighed. What each means, and what to do about it, is in each kind's `advice.ts`.
import type { ExposureFacts } from '../../shared/exposures.ts';
import { FINDING_TYPES, type Finding, type Risk } from '../../shared/findings.ts';
import type { DecisionKind } from '../../shared/marks.ts';
import type { Weakness } from '../../shared/passwords.ts';
import type { Remedy } from '../../shared/remedies.ts';
import type { Priority, ReasonCode } from '../../shared/tasks.ts';
import { sum } from '../../shared/totals.ts';
import type { ItemKind } from '../../shared/verdicts.ts';

export interface KnownExposure extends ExposureFacts {
  id: string;
  /** For a site's breach: its title and date. */
  name?: string;
  /** The day on which a task took it in, when it was `days` old. */
  since?: string;
}

/** A request, as one password holds it. */
export interface Requirement {
  request: number;
  due: string;
  priority: Exclude<Priority, 'none'>;
  /** When the decision was made that it caused to lapse. */
  overrules?: string;
}

/** A reason, with what its weight and wording depend on. */
export interface Reason {
  code: ReasonCode;
  exposures?: KnownExposure[];
  /** For `reused`: how many entries have the password. */
  sharedBy?: number;
  weakness?: Weakness;
  /** For `site-breached`: the dates show that the password is older than the breach. */
  isCertain?: true;
  /** For `required`. */
  requirements?: Requirement[];
}

/** A password, card or address with all that counts against it. */
export interface Flagged {
  kind: ItemKind;
  reasons: Reason[];
  /** The decision in force on it. */
  decided?: DecisionKind;
}

/**
 * What scales a task's points. The figures are our judgement, and docs/series.md gives the priorities that they lead
 * to.
 */
const FACTORS = {
  critical: { factor: 1.5, reason: 'It is marked critical, which ranks it higher.' },
  hasOneTimeCode: { factor: 0.8, reason: 'It has a one-time code, which ranks it a little lower.' },
  outOfScope: { factor: 0.25, reason: 'It is marked out of scope, which ranks it lower.' },
  expired: { factor: 0.08, reason: 'An expired card ranks below every match that can still be charged.' },
  code: {
    factor: 0.07,
    reason: 'It is a short code with no site, which ranks it low: nearly all such codes are on the lists.',
  },
  lapsed: { factor: 0.07, reason: 'The password manager has it as expired, which ranks it low.' },
  excluded: {
    factor: 0.07,
    reason: "It is excluded from the password manager's own reports, which ranks it low.",
  },
};
export type Factors = Partial<Record<keyof typeof FACTORS, boolean>>;

const LEAST_POINTS = [
  ['urgent', 80],
  ['high', 40],
  ['medium', 15],
] as const;

const AWAITS_LOOK_UP: Risk = {
  points: 5,
  reason: 'Its earlier problem is over, but what is in use now has not been looked up.',
  remedy: ['confirm-fix'],
};

export interface Ranking {
  points: number;
  /** Weightiest first. */
  why: string[];
  remedies: Remedy[];
}

/** `ofKind` weighs the reasons whose meaning depends on the kind. A finding means the same everywhere. */
export function risksOf(
  { reasons, decided }: Flagged,
  ofKind: (reason: Reason) => Risk | undefined,
  ifDone: Remedy = 'marked-done',
): (Risk & { isFinding?: true })[] {
  return reasons.flatMap((reason) => {
    if (reason.code === 'not-checked') return AWAITS_LOOK_UP;
    if (reason.code in FINDING_TYPES) {
      const type = FINDING_TYPES[reason.code as Finding];
      const { weakness = null, sharedBy = 2 } = reason;
      return { ...type, ...type.detail?.({ weakness, sharedBy }), isFinding: true };
    }
    const risk = ofKind(reason);
    if (!risk || !decided) return risk ?? [];
    return { ...risk, remedy: [decided === 'done' ? ifDone : `marked-${decided}`] };
  });
}

function scalesOf(factors: Factors): (typeof FACTORS)[keyof Factors][] {
  return (Object.keys(FACTORS) as (keyof Factors)[]).flatMap((name) => (factors[name] ? FACTORS[name] : []));
}

export function scaled(points: number, factors: Factors): number {
  return scalesOf(factors).reduce((total, { factor }) => total * factor, points);
}

/** A required change ranks as high as its deadline calls for, whatever would scale it down. */
export const REQUIRED_POINTS = { urgent: 100, high: 60, medium: 30, low: 10 };

export function priorityOf(points: number): Exclude<Priority, 'none'> {
  return LEAST_POINTS.find(([, least]) => points >= least)?.[0] ?? 'low';
}

/** Orders by priority, then with accounts that unlock others or money first, and then by points. */
export function weightOf(points: number, isUnlocking: boolean): number {
  const band = LEAST_POINTS.filter(([, least]) => points >= least).length * 2 + Number(isUnlocking);
  return band * 1000 + Math.min(points, 999);
}

/** Adds up the risks, each once, and scales the sum. */
export function rank(risks: Risk[], factors: Factors = {}): Ranking {
  if (risks.length === 0) return { points: 0, why: [], remedies: [] };
  const ordered = risks.toSorted((first, second) => second.points - first.points);
  const distinct = [...new Map(ordered.map((risk) => [risk.reason, risk])).values()];
  return {
    points: scaled(sum(distinct.map((risk) => risk.points)), factors),
    why: [...distinct, ...scalesOf(factors)].flatMap(({ reason }) => reason || []),
    remedies: [...new Set(ordered.flatMap(({ remedy }) => remedy))],
  };
}
