import type { AuditSummary } from '../../../shared/audits.ts';
import { dayOf } from '../../../shared/days.ts';
import { formatDay } from '../../../shared/format.ts';
import { type Item } from '../../../shared/items.ts';
import { LAPSE_WORDS, type Decision, type PastDecision } from '../../../shared/marks.ts';
import { SOURCE_NAMES } from '../../../shared/source-use.ts';
import { isOpenStatus, PRIORITY_WORDS, wordsFor, type Status, type Subject } from '../../../shared/tasks.ts';
import type { AuditKind } from '../../../shared/verdicts.ts';
import type { Line } from './selection.ts';

const EXTENT_WORDS = {
  partial: { word: 'SPOT CHECK', text: 'Its counts cover only part of the series.' },
  older: {
    word: 'OLDER FILE',
    text: 'A later file shows the present state.',
  },
};

/** The warning on a spot check or an older file. Null for a whole file. */
export function extentWords({ extent }: AuditSummary): { word: string; text: string } | null {
  return extent === 'partial' || extent === 'older' ? EXTENT_WORDS[extent] : null;
}

export function describeExtent(audit: AuditSummary): string {
  const words = extentWords(audit);
  return words ? `${words.word}. ${words.text}` : '';
}

/** Empty unless the verdict rests on an earlier audit. */
export function describeEarlierFind({ foundAt, source }: Item): string {
  return foundAt ? `Found exposed on ${formatDay(foundAt)}${source ? ` (${SOURCE_NAMES[source]})` : ''}` : '';
}

/** The audit's status, for every row of a CSV file, which has nowhere else to say it. */
export function statusMark({ demo, status }: AuditSummary): string {
  return `${demo ? 'DEMO, ' : ''}${status === 'incomplete' ? 'INCOMPLETE' : 'complete'}`;
}

/** `status` is that of its task. */
export function describeDecisionState(
  decision: Decision | PastDecision,
  status?: Status | null,
  about?: Subject,
): string {
  if ('ended' in decision) {
    const { ended, endedAt, endedBy, until } = decision;
    if (ended !== 'closed') return `${ended} on ${formatDay(endedAt)} by ${endedBy}`;
    if (until && until < dayOf(endedAt)) return LAPSE_WORDS.ended;
    return `closed on ${formatDay(endedAt)}, when an audit showed the problem to be over`;
  }
  const { kind, lapsed, until } = decision;
  if (lapsed === 'unchanged') return wordsFor(about).status.unchanged.toLowerCase();
  if (lapsed) return LAPSE_WORDS[lapsed];
  if (status === 'gone') return 'its item is gone from the file';
  const state = until ? `in force until ${formatDay(until)}` : 'in force';
  // Any decision lapses when its item changes, so one that is in force is on the very same secret.
  return kind === 'fixed' ? `${state}, though the item is unchanged` : state;
}

export function describeDecision(decision: Decision | null, about: Subject | AuditKind): string {
  const words = wordsFor(about);
  if (decision?.lapsed === 'unchanged') return words.status.unchanged;
  return decision ? `${words.decision[decision.kind]}, ${describeDecisionState(decision)}` : '';
}

export function describePastDecisions({ pastDecisions = [] }: Item, about: AuditKind): string {
  const words = wordsFor(about).decision;
  return pastDecisions
    .map((past) => `${words[past.kind]}, ${describeDecisionState(past)}${past.reason && `: ${past.reason}`}`)
    .join(' | ');
}

/** Empty unless it is open, so that whoever picks out "Fix now" gets nothing that has been decided. */
export function openPriority({ tableRow }: Line): string {
  return tableRow && isOpenStatus(tableRow.status) ? PRIORITY_WORDS[tableRow.priority] : '';
}
