import type { AuditSummary } from '../../../shared/audits.ts';
import { describeRange } from '../../../shared/exposures.ts';
import { formatDay } from '../../../shared/format.ts';
import { needsAttention, STATUS_WORDS, type Item } from '../../../shared/items.ts';
import { DECISION_WORDS, LAPSE_WORDS, type Decision, type PastDecision } from '../../../shared/marks.ts';
import { VERDICT_WORDS, type ItemKind, type Verdict } from '../../../shared/verdicts.ts';
import { rankingOf } from '../../kinds/item-ranking.ts';
import type { Row } from './selection.ts';

/** For every row of a CSV file, which has nowhere else to say it. */
export function statusMark({ demo, status }: AuditSummary): string {
  return `${demo ? 'DEMO, ' : ''}${status === 'incomplete' ? 'INCOMPLETE' : 'complete'}`;
}

/** Only the look-up of an address takes a date range. */
export function rangeFor(audit: AuditSummary, kind: ItemKind): string {
  return kind === 'email' ? describeRange(audit.range) : '';
}

export function verdictName(audit: AuditSummary, kind: ItemKind, verdict: Verdict): string {
  const range = verdict === 'not-found' ? rangeFor(audit, kind) : '';
  return `${VERDICT_WORDS[verdict].name}${range && ` ${range}`}`;
}

export function decisionStanding(decision: Decision | PastDecision): string {
  if ('ended' in decision)
    return `${decision.ended} on ${formatDay(decision.endedAt)} by ${decision.endedBy}`;
  const { kind, lapsed, until } = decision;
  if (lapsed) return LAPSE_WORDS[lapsed];
  const standing = until ? `in force until ${formatDay(until)}` : 'in force';
  // Any decision lapses when its item changes, so one that is in force is on the very same secret.
  return kind === 'fixed' ? `${standing}, though the item is unchanged` : standing;
}

export function describeDecision(decision: Decision | null): string {
  if (decision?.lapsed === 'unchanged') return STATUS_WORDS.unchanged;
  return decision ? `${DECISION_WORDS[decision.kind]}, ${decisionStanding(decision)}` : '';
}

export function describePastDecisions({ pastDecisions = [] }: Item): string {
  return pastDecisions
    .map(
      (past) => `${DECISION_WORDS[past.kind]}, ${decisionStanding(past)}${past.reason && `: ${past.reason}`}`,
    )
    .join(' | ');
}

export function actionsFor({ item, fix }: Row): string[] {
  if (fix) return fix.actions;
  return needsAttention(item) ? rankingOf(item).actions : [];
}
