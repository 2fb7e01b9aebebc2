// All that the cover report and its JSON and CSV files show. With pseudonyms it holds no name.
import type { Activity } from '../../../shared/activity.ts';
import type { AuditSummary } from '../../../shared/audits.ts';
import type { Decision, PastDecision } from '../../../shared/marks.ts';
import type { Period } from '../../../shared/reports.ts';
import type { Priority, Status } from '../../../shared/tasks.ts';
import { sum, zeroes } from '../../../shared/totals.ts';
import type { Engine } from '../../engine-api.ts';
import {
  FLOW_COUNTS,
  isWithin,
  type Flow,
  type PlacedTask,
  type SeriesPeriod,
} from '../../queries/period.ts';
import { disguisedDecision, pseudonymOf, type Numberings, type Pseudonyms } from '../model/pseudonyms.ts';
import type { Letterhead, Report } from '../model/report.ts';

interface Place {
  series: string;
  label: string;
  /** Both are null for a card file's own task, and where no stored audit holds the row. */
  auditId: string | null;
  row: number | null;
}

export interface SeriesReport extends Omit<SeriesPeriod, 'overdue' | 'accepted'> {
  overdue: (Place & { priority: Priority; owners: string[]; firstSeen: string | null; due: string })[];
  accepted: (Place & { decision: Decision | PastDecision; status: Status | null })[];
  /** The members that hold its latest report, and those of `spotChecks` and `rechecks`. None if it has no audit in the period to report on. */
  files: string[];
}

export interface PeriodReport extends Letterhead, Period, Pick<Report, 'scope' | 'review' | 'deadlines'> {
  /** The last day that the report can speak for: today, if the period has not ended. */
  lastDay: string;
  /** How many audits the log shows were made in the period, and have since been deleted. They are in no figure. */
  deletedAudits: number;
  pseudonyms: boolean;
  series: SeriesReport[];
  activity: Activity[];
}

export function seriesReport(
  real: SeriesPeriod,
  name: string,
  pseudonymsFor: ((audit: AuditSummary) => Pseudonyms) | null,
  numberings: Numberings | null,
): Omit<SeriesReport, 'files'> {
  const { latest } = real;
  const shown = (audit: AuditSummary): AuditSummary => pseudonymsFor?.(audit).audit ?? audit;
  const audits = real.audits.map(shown);
  const placeOf = (task: PlacedTask): Place => ({
    series: name,
    label: pseudonymsFor ? pseudonymOf(task, task.place?.number) : task.title,
    auditId: task.place?.auditId ?? null,
    row: task.place?.row ?? null,
  });
  return {
    ...real,
    name,
    audits,
    latest: latest && shown(latest),
    rechecks: real.rechecks.map((recheck) => ({ ...recheck, audit: shown(recheck.audit) })),
    spotChecks: real.spotChecks.map(shown),
    overdue: real.overdue.map(({ priority, owners, firstSeen, due, ...task }) => ({
      ...placeOf(task),
      priority,
      owners: owners.map((owner) => numberings?.owner(owner) ?? owner),
      firstSeen,
      due,
    })),
    accepted: real.accepted.map((risk) => {
      const decision = numberings ? disguisedDecision(risk.decision, numberings) : risk.decision;
      return { ...placeOf(risk), decision, status: risk.status };
    }),
  };
}

/** Up to the event that the pack's head covers. An audit can turn out to be a demo after its first events. */
export function activityIn(engine: Engine, period: Period, numberings: Numberings | null): Activity[] {
  const events = [...engine.results.activity()];
  const last = engine.results.packedChains().at(-1)?.events ?? 0;
  const demos = new Set([
    ...engine.queries.listAudits({}).flatMap(({ id, demo }) => (demo ? [id] : [])),
    ...events.flatMap(({ auditId, demo }) => (demo && auditId ? [auditId] : [])),
  ]);
  return (
    events
      .filter(
        ({ number, at, auditId }) => number <= last && isWithin(period, at) && !demos.has(auditId ?? ''),
      )
      // With its salt, a guess at who it was could be tested against the hash.
      .map((event) => (numberings ? { ...event, who: numberings.operator(event.who), salt: '' } : event))
  );
}

export function deletedIn(engine: Engine, activity: Activity[]): number {
  const made = new Set(activity.flatMap(({ kind, auditId }) => (kind === 'import' ? [auditId] : [])));
  return made.difference(new Set(engine.queries.listAudits({}).map(({ id }) => id))).size;
}

export interface PeriodCounts extends Flow {
  audits: number;
  incompleteAudits: number;
  missedIntervals: number;
  overdue: number;
  accepted: number;
  /** Null when nothing was fixed. */
  daysToFix: { median: number; longest: number } | null;
}

export function countsOf(series: SeriesReport[]): PeriodCounts {
  const total = (count: (one: SeriesReport) => number): number => sum(series.map(count));
  const flow = zeroes(FLOW_COUNTS);
  for (const name of FLOW_COUNTS) flow[name] = total((one) => one.flow[name]);
  const days = series.flatMap(({ daysToFix }) => daysToFix).sort((first, second) => first - second);
  const middle = days.slice((days.length - 1) >> 1, (days.length >> 1) + 1);
  return {
    audits: total(({ audits }) => audits.length),
    incompleteAudits: total(({ audits }) => audits.filter(({ status }) => status !== 'complete').length),
    missedIntervals: total(({ gaps }) => sum(gaps.map(({ due }) => due.length))),
    ...flow,
    overdue: total(({ overdue }) => overdue.length),
    accepted: total(({ accepted }) => accepted.length),
    daysToFix: days.length > 0 ? { median: sum(middle) / middle.length, longest: days.at(-1) ?? 0 } : null,
  };
}

/** A series with no complete audit of a whole file in the period, so that its figures show nothing of how it stands. */
export function isUncovered(series: SeriesReport): boolean {
  // A re-check after the last complete audit may have stopped before a new match.
  const last = series.audits.findLast(({ extent }) => extent !== 'older');
  const latest = latestInPeriod(series);
  return latest?.extent !== 'whole' || [latest, last].some((audit) => audit?.status !== 'complete');
}

export function latestInPeriod({ latest, audits }: SeriesReport): AuditSummary | undefined {
  return audits.find(({ id }) => id === latest?.id);
}
