// All that the cover report and its JSON and CSV files show. With pseudonyms it holds no name.
import type { Activity } from '../../../shared/activity.ts';
import type { AuditSummary } from '../../../shared/audits.ts';
import type { Decision, PastDecision } from '../../../shared/marks.ts';
import type { ControlResult, Period } from '../../../shared/reports.ts';
import type { Status } from '../../../shared/tasks.ts';
import { sum, zeroes } from '../../../shared/totals.ts';
import { ITEM_KINDS, type ItemKind } from '../../../shared/verdicts.ts';
import type { Engine } from '../../engine-api.ts';
import { OUTCOMES } from '../../queries/period-exposed.ts';
import {
  FLOW_COUNTS,
  isWithin,
  overdueIn,
  type Flow,
  type PeriodTask,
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

/**
 * A task in a period's report. Its `id` is empty under pseudonyms, being a digest of names against which a guess could
 * be tested.
 */
export type ListedTask = Place & Omit<PeriodTask, 'title' | 'place'>;

export interface SeriesReport extends Omit<SeriesPeriod, 'audits' | 'tasks' | 'accepted'> {
  /** One that is still running has no control results yet. */
  audits: (AuditSummary & { controls: Omit<ControlResult, 'exceptions'>[] })[];
  tasks: ListedTask[];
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
  /** Null when the report is saved alone. */
  pack: { activity: Activity[] } | null;
}

export function seriesReport(
  real: SeriesPeriod,
  name: string,
  pseudonymsFor: ((audit: AuditSummary) => Pseudonyms) | null,
  numberings: Numberings | null,
  controlsOf: (audit: AuditSummary) => ControlResult[],
): SeriesReport {
  const { latest } = real;
  const shown = (audit: AuditSummary): AuditSummary => pseudonymsFor?.(audit).audit ?? audit;
  const audits = real.audits.map((audit) => ({
    ...shown(audit),
    controls: controlsOf(audit).map(({ exceptions: _named, ...result }) => result),
  }));
  const shownDecision = (decision: Decision | PastDecision): Decision | PastDecision =>
    numberings ? disguisedDecision(decision, numberings) : decision;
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
    tasks: real.tasks.map(({ title, place, ...task }) => ({
      ...task,
      ...placeOf({ subject: task.subject, title, place }),
      id: numberings ? '' : task.id,
      owners: task.owners.map((owner) => numberings?.owner(owner) ?? owner),
      decision: task.decision && shownDecision(task.decision),
      events: task.events.map(({ at, event, auditId }) => ({ at, event, auditId })),
    })),
    accepted: real.accepted.map((risk) => ({
      ...placeOf(risk),
      decision: shownDecision(risk.decision),
      status: risk.status,
    })),
    files: [],
  };
}

/** An audit can turn out to be a demo after its first events. */
export function activityIn(engine: Engine, period: Period, numberings: Numberings | null): Activity[] {
  const events = [...engine.results.activity()];
  const demos = new Set([
    ...engine.queries.listAudits({}).flatMap(({ id, demo }) => (demo ? [id] : [])),
    ...events.flatMap(({ auditId, demo }) => (demo && auditId ? [auditId] : [])),
  ]);
  return (
    events
      .filter(({ at, auditId }) => isWithin(period, at) && !demos.has(auditId ?? ''))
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
    overdue: total(({ tasks }) => overdueIn(tasks).length),
    accepted: total(({ accepted }) => accepted.length),
    daysToFix: days.length > 0 ? { median: sum(middle) / middle.length, longest: days.at(-1) ?? 0 } : null,
  };
}

/** Each password, person and card once, however many entries or series hold it, by the worst that became of it. */
export function exposedCounts(series: SeriesReport[]): Record<ItemKind, Flow> {
  const flows = Object.fromEntries(ITEM_KINDS.map((kind) => [kind, zeroes(FLOW_COUNTS)])) as Record<
    ItemKind,
    Flow
  >;
  for (const [kind, all] of Map.groupBy(
    series.flatMap(({ exposed }) => exposed),
    (one) => one.kind,
  )) {
    for (const same of Map.groupBy(all, ({ key }) => key).values()) {
      flows[kind][same.some(({ began }) => began === 'atStart') ? 'atStart' : 'opened']++;
      flows[kind][OUTCOMES.find((worst) => same.some(({ outcome }) => outcome === worst)) ?? 'atEnd']++;
    }
  }
  return flows;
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

export function hasInterval({ intervalDays, gaps }: SeriesReport): boolean {
  return intervalDays !== null || gaps.length > 0;
}
