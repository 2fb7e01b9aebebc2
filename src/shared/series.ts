import type { Marks } from './marks.ts';
import type { AuditKind } from './verdicts.ts';

export const MAX_INTERVAL_DAYS = 3660;

/** One vault, card file or address list, followed over time. Its kind and name identify it. */
export interface Series {
  name: string;
  kind: AuditKind;
  audits: number;
  /** The ID of the audit that shows its present state. Null when only its marks are left. */
  latest: string | null;
}

/** Why an audit joins a series that exists. */
const JOIN_WORDS = {
  named: 'you named it',
  identity: 'the export has the same ID of its own',
  account: 'it is the same account',
  contents: 'most of this input is in that series already',
  file: 'this very file was audited there before',
} as const;

export interface SeriesChoice {
  series: string;
  /** Null when the audit starts a new series. */
  joinedBy: keyof typeof JOIN_WORDS | null;
}

/**
 * Chooses a series for one of several vaults that were given at once. It does not join one that an earlier file took.
 */
export function ownSeries(
  { series, joinedBy }: SeriesChoice,
  taken: string[],
): { series?: string; startSeries?: true } {
  return joinedBy && !taken.includes(series) ? { series } : { startSeries: true };
}

/** Such as "Joins “Staff”, because you named it." */
export function describeJoin({ series, joinedBy }: SeriesChoice): string {
  return joinedBy
    ? `Joins “${series}”, because ${JOIN_WORDS[joinedBy]}.`
    : `Starts a new series, “${series}”.`;
}

/** Marks from a database without series, which reached several and may have been meant for only one. */
export interface MarksToReview {
  /** The audit in which `target` is found. */
  auditId: string;
  target: { folder: string } | { row: number };
  name: string;
  marks: Marks;
}
