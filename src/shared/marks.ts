import { z } from 'zod';
import { SUGGESTION_CODES } from './suggestions.ts';

/** What the user says of a folder or an entry. Null leaves it to the enclosing folder. Marks carry to later audits. */
export const marksSchema = z.object({
  owner: z.string().max(200).nullable(),
  critical: z.boolean().nullable(),
  inScope: z.boolean().nullable(),
  /** Suggestions not to make. Setting it adds to them, and an empty list brings them all back. */
  dismissed: z.array(z.enum(SUGGESTION_CODES)).max(SUGGESTION_CODES.length).optional(),
});
export type Marks = z.infer<typeof marksSchema>;

export const DECISION_KINDS = ['done', 'fixed', 'false-match', 'accepted'] as const;
export type DecisionKind = (typeof DECISION_KINDS)[number];

export const DECISION_WORDS: Record<DecisionKind, string> = {
  done: 'Done',
  fixed: 'Fixed by hand',
  'false-match': 'False match',
  accepted: 'Accepted risk',
};

/** What the user says of a finding. An accepted risk needs all three of owner, reason and end date. */
export const decisionSchema = z.object({
  kind: z.enum(DECISION_KINDS),
  owner: z.string().max(200),
  reason: z.string().max(1000),
  /** The last day on which it holds, in UTC. */
  until: z.iso.date().nullable(),
  /** `approver` and `ticket` are kept as typed. */
  approver: z.string().max(200).optional(),
  ticket: z.string().max(200).optional(),
});
export type DecisionInput = z.infer<typeof decisionSchema>;

export const LAPSES = ['ended', 'changed', 'unverified', 'unchanged'] as const;

/** A decision carries to later audits and never changes a verdict. */
export interface Decision extends DecisionInput {
  decidedAt: string;
  decidedBy: string;
  /**
   * Why it no longer holds. A lapsed decision is still shown. `unverified`: made under another data key.
   * `unchanged`: marked done, but a later export has the same password or card.
   */
  lapsed: (typeof LAPSES)[number] | null;
}

/** A decision that was withdrawn, that another replaced, or whose problem an audit showed to be over. Reports keep it. */
export interface PastDecision extends Omit<Decision, 'lapsed'> {
  ended: 'withdrawn' | 'replaced' | 'closed';
  endedAt: string;
  endedBy: string;
}

export const LONG_ACCEPTANCE = 'Accepted for longer than a year';

export function isLongAcceptance({
  kind,
  until,
  decidedAt,
}: Pick<Decision, 'kind' | 'until' | 'decidedAt'>): boolean {
  const yearOn = `${Number(decidedAt.slice(0, 4)) + 1}${decidedAt.slice(4, 10)}`;
  return kind === 'accepted' && until !== null && until > yearOn;
}

export const LAPSE_WORDS: Record<NonNullable<Decision['lapsed']>, string> = {
  ended: 'lapsed at its end date',
  changed: 'lapsed because the item, its findings or its exposures changed',
  unverified: 'not carried over, because this audit used another data key',
  unchanged: 'marked done, but unchanged',
};

/** Whether the decision says that the item was put right, which a later export can confirm. */
export function claimsFix(decision: Pick<Decision, 'kind'> | null): boolean {
  return decision?.kind === 'done' || decision?.kind === 'fixed';
}

export function isInForce(decision: Decision | null): decision is Decision & { lapsed: null } {
  return decision?.lapsed === null;
}
