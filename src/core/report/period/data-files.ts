import { totalsJson } from '../../../shared/audits.ts';
import { isLongAcceptance } from '../../../shared/marks.ts';
import { csv, type Column } from '../formats/csv.ts';
import { escapedJson } from '../escape.ts';
import { countsOf, type PeriodReport, type SeriesReport } from './model.ts';
import { decisionStanding } from '../model/words.ts';

type Overdue = SeriesReport['overdue'][number];
type Accepted = SeriesReport['accepted'][number];

/** Fields are picked by name, so that one added to the engine cannot slip past the pseudonyms. */
export function periodJson({
  series,
  activity: _activity,
  workspace: _workspace,
  ...head
}: PeriodReport): string {
  const value = {
    format: 'exposure-audit-period',
    version: 1,
    ...head,
    counts: countsOf(series),
    series: series.map((one) => ({
      name: one.name,
      kind: one.kind,
      intervalDays: one.intervalDays,
      latest: one.latest?.id ?? null,
      spotChecks: one.spotChecks.map(({ id }) => id),
      rechecks: one.rechecks.map(({ audit, newMatches }) => ({ id: audit.id, newMatches })),
      files: one.files,
      counts: countsOf([one]),
      missed: one.gaps,
    })),
    audits: series.flatMap(({ audits }) =>
      audits.map((audit) => ({
        id: audit.id,
        series: audit.series,
        kind: audit.kind,
        name: audit.name,
        status: audit.status,
        extent: audit.extent,
        startedAt: audit.startedAt,
        readAt: audit.readAt,
        finishedAt: audit.finishedAt,
        operator: audit.operator,
        appVersion: audit.appVersion,
        counts: totalsJson(audit.totals),
      })),
    ),
  };
  return `${escapedJson(value)}\n`;
}

const PLACE: Column<Overdue | Accepted>[] = [
  { name: 'series', value: ({ series }) => series },
  { name: 'audit', value: ({ auditId }) => auditId },
  { name: 'row', value: ({ row }) => row },
  { name: 'label', value: ({ label }) => label },
];

export function overdueCsv(rows: Iterable<Overdue>): Iterable<string> {
  return csv<Overdue>(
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
      { name: 'standing', value: ({ decision, status }) => decisionStanding(decision, status) },
      { name: 'longer_than_a_year', value: ({ decision }) => (isLongAcceptance(decision) ? 'yes' : 'no') },
    ],
    rows,
  );
}
