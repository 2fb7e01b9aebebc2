import { totalsJson } from '../../../shared/audits.ts';
import { dayOf, daysBetween } from '../../../shared/days.ts';
import { isLongAcceptance } from '../../../shared/marks.ts';
import { pick } from '../../../shared/pick.ts';
import { FRAMEWORKS } from '../../../shared/reports.ts';
import { wordsFor } from '../../../shared/tasks.ts';
import { csv, type Column } from '../formats/csv.ts';
import { escapedJson } from '../escape.ts';
import { countsOf, exposedCounts, type ListedTask, type PeriodReport, type SeriesReport } from './model.ts';
import { describeDecisionState } from '../model/words.ts';

type Audit = SeriesReport['audits'][number];
export type AuditControl = { audit: Audit; control: Audit['controls'][number] };
type Accepted = SeriesReport['accepted'][number];

/** Fields are picked by name, so that one added to the engine cannot slip past the pseudonyms. */
export function periodJson({ series, pack: _pack, workspace: _workspace, ...head }: PeriodReport): string {
  const value = {
    format: 'exposure-audit-period',
    version: 1,
    ...head,
    counts: countsOf(series),
    exposed: exposedCounts(series),
    series: series.map((one) => ({
      ...pick(one, 'name', 'kind', 'intervalDays'),
      latest: one.latest?.id ?? null,
      spotChecks: one.spotChecks.map(({ id }) => id),
      rechecks: one.rechecks.map(({ audit, newMatches }) => ({ id: audit.id, newMatches })),
      files: one.files,
      counts: countsOf([one]),
      missed: one.gaps,
    })),
    audits: series.flatMap(({ audits }) =>
      audits.map((audit) => ({
        ...pick(audit, 'id', 'series', 'kind', 'name', 'status', 'extent', 'range'),
        ...pick(audit, 'startedAt', 'readAt', 'finishedAt', 'operator', 'appVersion'),
        counts: totalsJson(audit.totals),
        controls: audit.controls.map((control) =>
          pick(control, 'framework', 'reference', 'result', 'exceptionCount', 'uncheckedCount'),
        ),
      })),
    ),
  };
  return `${escapedJson(value)}\n`;
}

const PLACE: Column<ListedTask | Accepted>[] = [
  { name: 'series', value: ({ series }) => series },
  { name: 'audit', value: ({ auditId }) => auditId },
  { name: 'row', value: ({ row }) => row },
  { name: 'label', value: ({ label }) => label },
];

export function overdueCsv(rows: Iterable<ListedTask>): Iterable<string> {
  return csv<ListedTask>(
    [
      ...PLACE,
      { name: 'priority', value: ({ priority }) => priority },
      { name: 'owners', value: ({ owners }) => owners.join(' | ') },
      { name: 'first_seen', value: ({ firstSeen }) => firstSeen },
      { name: 'due', value: ({ due }) => due },
    ],
    rows,
  );
}

export function acceptedCsv(rows: Iterable<Accepted>): Iterable<string> {
  return csv<Accepted>(
    [
      ...PLACE,
      ...(['reason', 'owner', 'approver', 'ticket', 'until'] as const).map((name): Column<Accepted> => ({
        name,
        value: ({ decision }) => decision[name],
      })),
      { name: 'recorded_utc', value: ({ decision }) => decision.decidedAt },
      { name: 'recorded_by', value: ({ decision }) => decision.decidedBy },
      { name: 'standing', value: ({ decision, status }) => describeDecisionState(decision, status) },
      { name: 'longer_than_a_year', value: ({ decision }) => (isLongAcceptance(decision) ? 'yes' : 'no') },
    ],
    rows,
  );
}

/** What shows that the task is over. A decision is the user's word, and so is none. */
function proofOf({ outcome, closed, isReplaced, subject }: ListedTask): string {
  const audit = closed?.by ? `Audit ${closed.by}` : 'An audit';
  switch (outcome) {
    case 'fixed':
      if (subject === 'file') return `${audit} showed that the file no longer held that data.`;
      return isReplaced
        ? `${audit} showed that it had been replaced, and that the new one was looked up and not found.`
        : `${audit} showed that nothing counted against it any more.`;
    case 'gone':
      return `${audit} of a whole file no longer held it, which does not show that it was put right.`;
    case 'withdrawn':
      return 'None. The request that opened it was withdrawn.';
    case 'unknown':
      return 'None yet. What is now in use has not been looked up.';
    case 'atEnd':
      return 'None yet.';
  }
}

/**
 * The tasks as each stood on `lastDay`, for an assessor to sample. The rows that are in the totals add up to the
 * cover's.
 */
export function tasksCsv(rows: Iterable<ListedTask>, lastDay: string): Iterable<string> {
  return csv<ListedTask>(
    [
      ...PLACE,
      { name: 'task', value: ({ id }) => id },
      { name: 'subject', value: ({ subject }) => subject },
      { name: 'status', value: ({ outcome, status }) => (outcome === 'withdrawn' ? outcome : status) },
      { name: 'priority', value: ({ priority }) => priority },
      { name: 'reasons', value: ({ reasons }) => reasons.join('; ') },
      { name: 'owners', value: ({ owners }) => owners.join(' | ') },
      { name: 'first_seen', value: ({ firstSeen }) => firstSeen },
      { name: 'opened_by_audit', value: ({ openedBy }) => openedBy },
      { name: 'due', value: ({ due }) => due },
      { name: 'closed', value: ({ closed }) => closed?.day },
      { name: 'closed_by_audit', value: ({ closed }) => closed?.by },
      { name: 'days_open', value: ({ firstSeen, closed }) => daysBetween(firstSeen, closed?.day ?? lastDay) },
      {
        name: 'days_past_due',
        value: ({ due, closed }) => Math.max(0, due ? daysBetween(due, closed?.day ?? lastDay) : 0),
      },
      { name: 'overdue_at_end', value: ({ isOverdue }) => (isOverdue ? 'yes' : 'no') },
      { name: 'proof', value: proofOf },
      {
        name: 'decision',
        value: ({ decision, subject }) => decision && wordsFor(subject).decision[decision.kind],
      },
      {
        name: 'decision_standing',
        value: ({ decision, status, subject }) =>
          decision && describeDecisionState(decision, status, subject),
      },
      ...(['reason', 'owner', 'approver', 'ticket', 'until'] as const).map((name): Column<ListedTask> => ({
        name: `decision_${name}`,
        value: ({ decision }) => decision?.[name],
      })),
      { name: 'decided_utc', value: ({ decision }) => decision?.decidedAt },
      { name: 'decided_by', value: ({ decision }) => decision?.decidedBy },
      {
        name: 'history',
        value: ({ events }) => events.map(({ at, event }) => `${dayOf(at)} ${event}`).join('; '),
      },
      { name: 'in_totals', value: ({ isCounted }) => (isCounted ? 'yes' : 'no') },
    ],
    rows,
  );
}

export function controlsCsv(rows: Iterable<AuditControl>): Iterable<string> {
  return csv<AuditControl>(
    [
      { name: 'series', value: ({ audit }) => audit.series },
      { name: 'audit', value: ({ audit }) => audit.id },
      { name: 'started_utc', value: ({ audit }) => audit.startedAt },
      { name: 'audit_status', value: ({ audit }) => audit.status },
      { name: 'extent', value: ({ audit }) => audit.extent },
      { name: 'framework', value: ({ control }) => FRAMEWORKS[control.framework] },
      { name: 'control', value: ({ control }) => `${control.reference} ${control.title}` },
      { name: 'result', value: ({ control }) => control.result },
      { name: 'exceptions', value: ({ control }) => control.exceptionCount },
      { name: 'not_assessed', value: ({ control }) => control.uncheckedCount },
      { name: 'basis', value: ({ control }) => control.basis },
    ],
    rows,
  );
}
