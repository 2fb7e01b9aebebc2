// What happened in each series between two days, as the stored versions of its tasks tell it. Demos are no part of it.
import type { AuditSummary } from '../../shared/audits.ts';
import { dayOf, daysBetween } from '../../shared/days.ts';
import { tableOf } from '../../shared/kinds.ts';
import type { Decision, Marks, PastDecision } from '../../shared/marks.ts';
import type { Period } from '../../shared/reports.ts';
import {
  isOutstanding,
  isOverdue,
  type Priority,
  type ReasonCode,
  type Status,
  type Subject,
  type TaskEvent,
} from '../../shared/tasks.ts';
import { zeroes } from '../../shared/totals.ts';
import { memoize } from '../memoize.ts';
import { currentFiles, type SeriesFile } from '../series/history.ts';
import { appliedMarks } from '../series/marks.ts';
import { summaryOf } from '../series/summary.ts';
import { allAudits, type StoredAudit } from '../store/audits.ts';
import type { Db, Store } from '../store/database.ts';
import { itemsByNumber } from '../store/item-pages.ts';
import { readMarks, taskTarget } from '../store/marks.ts';
import { allSeries, intervalsOf, type StoredSeries } from '../store/series.ts';
import { auditStep, tasksOfRows } from '../store/tasks.ts';
import { onDay } from '../tasks/rules.ts';
import { matchOf, taskIdText } from '../tasks/task-set.ts';
import {
  callsForAction,
  flaggedSecrets,
  markFactors,
  statedReasons,
  statusOf,
  urgencyOf,
  type Task,
} from '../tasks/task.ts';
import { decisionsOfTask } from './decisions.ts';
import { gapsIn, intervalOn, type Gap } from './missed-intervals.ts';
import { exposedIn, isSame, type Exposed, type Outcome } from './period-exposed.ts';
import {
  timelinesIn,
  openSpansOf,
  type DatedVersion,
  type Timeline,
  type OpenSpan,
} from './task-versions.ts';

export const FLOW_COUNTS = ['atStart', 'opened', 'fixed', 'gone', 'unknown', 'atEnd'] as const;
/** Tasks, whatever has been decided about them. The first two add up to the other four. */
export type Flow = Record<(typeof FLOW_COUNTS)[number], number>;

export interface PlacedTask {
  subject: Subject;
  title: string;
  /** In the last file that held it. `number` is an entry's row, or else the item's. Null where no stored file did. */
  place: { auditId: string; row: number; number: number } | null;
}

/** A task from its opening to its close, or to the period's last day. One that is reopened is another of these. */
export interface PeriodTask extends PlacedTask {
  id: string;
  began: Exposed['began'];
  /** `withdrawn`: only a request had opened it, and that was withdrawn. */
  outcome: Outcome | 'withdrawn';
  /** False for that, and for a vault's addresses, which count against its logins. */
  isCounted: boolean;
  status: Status | null;
  /** It and `due` are as they last stood while it was outstanding, whatever was decided. */
  priority: Priority;
  due: string | null;
  isOverdue: boolean;
  /** Every one that it had. */
  reasons: ReasonCode[];
  owners: string[];
  firstSeen: string;
  /** The IDs of audits. Null where a request opened or closed it, or the audit is no longer known. */
  openedBy: string | null;
  closed: { day: string; by: string | null } | null;
  /** It closed with another password or card, which was looked up and not found. */
  isReplaced: boolean;
  /** The last that was made on it. */
  decision: Decision | PastDecision | null;
  events: TaskEvent[];
}

export interface SeriesPeriod extends Pick<StoredSeries, 'name' | 'kind' | 'intervalDays'> {
  /** Every one that started in the period, oldest first. */
  audits: AuditSummary[];
  /** Shows the series' last whole file at the period's end. It can be from before the period. */
  latest: AuditSummary | null;
  /** The spot checks since that whole file. */
  spotChecks: AuditSummary[];
  /** The incomplete re-checks of those files that found matches which their last complete audits lack. */
  rechecks: { audit: AuditSummary; newMatches: number }[];
  gaps: Gap[];
  flow: Flow;
  /** For each task that was fixed, the days that it took. */
  daysToFix: number[];
  /** Each that was outstanding at some time in the period, oldest first. */
  tasks: PeriodTask[];
  exposed: Exposed[];
  /** The accepted risks as they stand today, with the status of their tasks. */
  accepted: (PlacedTask & { decision: Decision | PastDecision; status: Status | null })[];
}

export function isWithin({ since, until }: Period, time: string): boolean {
  return dayOf(time) >= since && dayOf(time) <= until;
}

/**
 * Each series that had an audit by the period's end, worked out as it is asked for. `lastDay` is today, in a period
 * that has not ended.
 */
export function* seriesInPeriod(store: Store, period: Period, lastDay: string): Generator<SeriesPeriod> {
  const { db } = store;
  const today = dayOf(store.now());
  const real = allAudits(db)
    .filter(({ demo }) => !demo)
    .sort((first, second) => first.number - second.number);
  // An audit of one series can change the tasks of another.
  const auditsByStep = new Map(real.map((audit) => [auditStep(audit.number), audit]));

  for (const { number, name, kind } of allSeries(db)) {
    const all = real.filter(({ seriesNumber }) => seriesNumber === number);
    const untilEnd = all.filter(({ startedAt }) => dayOf(startedAt) <= period.until);
    if (untilEnd.length === 0) continue;
    const owner = { seriesNumber: number, demo: false };
    const history = untilEnd.filter(({ extent }) => extent !== null);
    const files = currentFiles(history);
    const [latest = null, ...spotChecks] = files.map(({ latestComplete }) => summaryOf(latestComplete));
    const timelines = timelinesIn(db, owner, auditsByStep, period);
    const intervals = intervalsOf(db, number);
    const placed = taskPlacer(db, history);
    const context = {
      ...period,
      lastDay,
      marks: readMarks(db, owner),
      counted: tableOf(kind).subjects,
      placed,
    };
    const tasks = timelines
      .flatMap((timeline) => tasksIn(timeline, context))
      .sort((first, second) => first.firstSeen.localeCompare(second.firstSeen) || byRow(first, second));
    yield {
      name,
      kind,
      intervalDays: intervalOn(intervals, lastDay),
      audits: untilEnd.filter(({ startedAt }) => isWithin(period, startedAt)).map(summaryOf),
      latest,
      spotChecks,
      rechecks: rechecksWithNews(history, files, timelines),
      gaps: gapsIn(all, intervals, period, today),
      ...flowOf(tasks),
      tasks,
      exposed: timelines.flatMap(({ atStart, during, atEnd }) =>
        exposedIn(atStart, [...during.map(({ task }) => task), onDay(atEnd, lastDay)]),
      ),
      accepted: timelines
        .flatMap((timeline) => acceptedIn(timeline, period, today, placed))
        .sort(
          (first, second) =>
            first.decision.decidedAt.localeCompare(second.decision.decidedAt) || byRow(first, second),
        ),
    };
  }
}

/** All that is left is to look up the password or card that is now in use. */
function awaitsLookUp(task: Task): boolean {
  return flaggedSecrets(task)
    .flatMap(({ reasons }) => reasons)
    .every((reason) => reason.code === 'not-checked' || !callsForAction(task.subject, reason));
}

function outcomeOf({ end }: OpenSpan, last: Task): PeriodTask['outcome'] {
  if (!end) return awaitsLookUp(last) ? 'unknown' : 'atEnd';
  if (end.isByRequest) return 'withdrawn';
  return statusOf(end.task) === 'gone' ? 'gone' : 'fixed';
}

interface TaskContext extends Period {
  lastDay: string;
  marks: Map<string, Marks>;
  counted: Subject[];
  placed: (task: Task) => PlacedTask;
}

/**
 * A task's spans in the period. They go by the versions that held then, so a later decision hides nothing, and one
 * that has ended since still counts.
 */
function tasksIn(
  { untilEnd }: Timeline,
  { since, lastDay, marks, counted, placed }: TaskContext,
): PeriodTask[] {
  return openSpansOf(untilEnd).flatMap((span) => {
    const { open, end } = span;
    if (end && end.day < since) return [];
    const [first] = open;
    const { task } = open.at(-1) ?? first;
    const final = end?.task ?? onDay(task, lastDay);
    const outcome = outcomeOf(span, task);
    const status = statusOf(final);
    const { priority, due } = urgencyOf(task, markFactors(task, marks));
    const firstSeen = task.peaks[0]?.[0] ?? first.day;
    const reasons = open.flatMap((one) =>
      flaggedSecrets(one.task).flatMap((secret) => statedReasons(secret.reasons)),
    );
    const decisions = decisionsOfTask(final).filter(
      (decision) => !('ended' in decision) || dayOf(decision.decidedAt) >= firstSeen,
    );
    return {
      ...placed(task),
      id: taskIdText(task.id),
      began: first.day < since ? 'atStart' : 'opened',
      outcome,
      isCounted: outcome !== 'withdrawn' && counted.includes(task.subject),
      status,
      priority: priority ?? 'none',
      due,
      isOverdue: isOverdue(status, due, lastDay),
      reasons: [...new Set(reasons.map(({ code }) => code))],
      owners: task.login
        ? appliedMarks(marks, task.login.targets).owners
        : [marks.get(taskTarget(task.id))?.owner ?? []].flat(),
      firstSeen,
      openedBy: first.auditId,
      closed: end ? { day: end.day, by: end.auditId } : null,
      isReplaced:
        end !== undefined &&
        final.secrets.some((now) => now.isClear && !task.secrets.some((was) => isSame(was, now))),
      decision: decisions.sort((one, other) => one.decidedAt.localeCompare(other.decidedAt)).at(-1) ?? null,
      events: [...open, end ?? []].flat().flatMap(({ events }) => events),
    };
  });
}

function flowOf(tasks: PeriodTask[]): Pick<SeriesPeriod, 'flow' | 'daysToFix'> {
  const flow = zeroes(FLOW_COUNTS);
  const daysToFix: number[] = [];
  for (const { isCounted, began, outcome, firstSeen, closed } of tasks) {
    if (!isCounted || outcome === 'withdrawn') continue;
    flow[began]++;
    flow[outcome]++;
    if (closed && outcome === 'fixed') daysToFix.push(daysBetween(firstSeen, closed.day));
  }
  return { flow, daysToFix };
}

/** Longest overdue first. */
export function overdueIn<One extends Pick<PeriodTask, 'isCounted' | 'isOverdue' | 'due'>>(
  tasks: One[],
): One[] {
  return tasks
    .filter(({ isCounted, isOverdue }) => isCounted && isOverdue)
    .sort((first, second) => (first.due ?? '').localeCompare(second.due ?? ''));
}

function rechecksWithNews(
  history: StoredAudit[],
  files: SeriesFile[],
  timelines: Timeline[],
): SeriesPeriod['rechecks'] {
  const hasNewMatch = ({ step, task }: DatedVersion, audit: number): boolean =>
    step === auditStep(audit) && task.newIn === audit && flaggedSecrets(task).some(matchOf);
  return history
    .filter(({ firstAudit, number }) =>
      files.some(
        ({ latestComplete }) => latestComplete.firstAudit === firstAudit && latestComplete.number < number,
      ),
    )
    .map((audit) => ({
      audit: summaryOf(audit),
      newMatches: timelines.filter(({ during }) => during.some((one) => hasNewMatch(one, audit.number)))
        .length,
    }))
    .filter(({ newMatches }) => newMatches > 0);
}

/** Finds each task in the newest file that holds it. A file's links are read when a task first needs them. */
function taskPlacer(db: Db, history: StoredAudit[]): (task: Task) => PlacedTask {
  const files = [...Map.groupBy(history, ({ firstAudit }) => firstAudit)]
    .sort(([first], [second]) => second - first)
    .map(([number, audits]) => ({ number, audits }));
  const rowKeysIn = memoize(
    (file: number) => new Map(Array.from(tasksOfRows(db, file), ([key, task]) => [task, key])),
  );
  return ({ id, subject, title, newIn }) => {
    const file = files.find((one) => rowKeysIn(one.number).has(id));
    // An incomplete re-check shows little, but it may be the only audit to show this task's match.
    const audit =
      file?.audits.findLast(({ state, number }) => state === 'complete' || number === newIn) ??
      file?.audits.at(-1);
    if (!file || !audit) return { subject, title, place: null };
    const number = Math.abs(rowKeysIn(file.number).get(id) ?? 0);
    const row = subject === 'login' ? number : (itemsByNumber(db, audit, [number])[0]?.row ?? number);
    return { subject, title, place: { auditId: audit.id, row, number } };
  };
}

function byRow(first: PlacedTask, second: PlacedTask): number {
  return (first.place?.row ?? 0) - (second.place?.row ?? 0);
}

function overlaps(decision: Decision | PastDecision, { since, until }: Period): boolean {
  const ends = [decision.until, 'ended' in decision ? decision.endedAt : null];
  return dayOf(decision.decidedAt) <= until && ends.every((end) => end === null || end >= since);
}

function acceptedIn(
  { atStart, during, atEnd, present }: Timeline,
  period: Period,
  today: string,
  placed: (task: Task) => PlacedTask,
): SeriesPeriod['accepted'] {
  const wasAtRisk = [atStart, ...during.map(({ task }) => task)].some(
    (task) => task && isOutstanding(statusOf(task)),
  );
  const now = onDay(present, today);
  return decisionsOfTask(now)
    .filter((decision) => wasAtRisk && decision.kind === 'accepted' && overlaps(decision, period))
    .map((decision) => ({ ...placed(atEnd), decision, status: statusOf(now) }));
}
