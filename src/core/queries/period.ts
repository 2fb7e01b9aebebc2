// What happened in each series between two days, as the stored versions of its tasks tell it. Demos are no part of it.
import type { AuditSummary } from '../../shared/audits.ts';
import { dayOf, daysBetween } from '../../shared/days.ts';
import type { Decision, PastDecision } from '../../shared/marks.ts';
import type { Period } from '../../shared/reports.ts';
import {
  isOutstanding,
  type Priority,
  type Status,
  type Subject,
  type TaskEvent,
} from '../../shared/tasks.ts';
import { zeroes } from '../../shared/totals.ts';
import { currentFiles, type SeriesFile } from '../series/history.ts';
import { appliedMarks } from '../series/marks.ts';
import { summaryOf } from '../series/summary.ts';
import { allAudits, type StoredAudit } from '../store/audits.ts';
import type { Db, Store } from '../store/database.ts';
import { itemsByNumber } from '../store/item-pages.ts';
import { readMarks, taskTarget } from '../store/marks.ts';
import { allSeries, intervalsOf, type Owner, type StoredSeries } from '../store/series.ts';
import { allVersions, auditStep, tasksOfRows } from '../store/tasks.ts';
import { factsOf } from '../tasks/facts.ts';
import { onDay } from '../tasks/rules.ts';
import { COUNTED_SUBJECTS } from '../tasks/scope.ts';
import { matchOf, parseTask } from '../tasks/task-set.ts';
import { callsForAction, flaggedSecrets, statusOf, type Task } from '../tasks/task.ts';
import { decisionsOfTask } from './decisions.ts';
import { gapsIn, intervalOn, type Gap } from './missed-intervals.ts';

export const FLOW_COUNTS = ['atStart', 'opened', 'fixed', 'gone', 'unknown', 'atEnd'] as const;
/** Tasks, whatever has been decided about them. The first two add up to the other four. */
export type Flow = Record<(typeof FLOW_COUNTS)[number], number>;

export interface PlacedTask {
  subject: Subject;
  title: string;
  /** In the last file that held it. `number` is an entry's row, or else the item's. Null where no stored file did. */
  place: { auditId: string; row: number; number: number } | null;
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
  overdue: (PlacedTask & { priority: Priority; owners: string[]; firstSeen: string | null; due: string })[];
  /** The accepted risks as they stand today, with the status of their tasks. */
  accepted: (PlacedTask & { decision: Decision | PastDecision; status: Status | null })[];
}

/** A task as one step left it. */
interface DatedVersion {
  day: string;
  step: number;
  task: Task;
  /** A request was made or withdrawn. */
  isByRequest: boolean;
}

/** One task's versions, oldest first. */
interface Life {
  /** Undefined for a task that began in the period. */
  atStart: Task | undefined;
  during: DatedVersion[];
  atEnd: Task;
  present: Task;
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
  const auditDays = new Map(real.map(({ number, startedAt }) => [auditStep(number), dayOf(startedAt)]));

  for (const { number, name, kind } of allSeries(db)) {
    const all = real.filter(({ seriesNumber }) => seriesNumber === number);
    const untilEnd = all.filter(({ startedAt }) => dayOf(startedAt) <= period.until);
    if (untilEnd.length === 0) continue;
    const owner = { seriesNumber: number, demo: false };
    const history = untilEnd.filter(({ extent }) => extent !== null);
    const files = currentFiles(history);
    const [latest = null, ...spotChecks] = files.map(({ latestComplete }) => summaryOf(latestComplete));
    const everyLife = livesIn(db, owner, auditDays, period);
    const lives = everyLife.filter(({ atEnd }) => COUNTED_SUBJECTS[kind].includes(atEnd.subject));
    const intervals = intervalsOf(db, number);
    const placed = taskPlacer(db, history);
    yield {
      name,
      kind,
      intervalDays: intervalOn(intervals, lastDay),
      audits: untilEnd.filter(({ startedAt }) => isWithin(period, startedAt)).map(summaryOf),
      latest,
      spotChecks,
      rechecks: rechecksWithNews(history, files, everyLife),
      gaps: gapsIn(all, intervals, period, today),
      ...flowOf(lives),
      overdue: overdueOn(db, owner, lives, lastDay, placed),
      accepted: everyLife
        .flatMap((life) => acceptedIn(life, period, today, placed))
        .sort(
          (first, second) =>
            first.decision.decidedAt.localeCompare(second.decision.decidedAt) || byRow(first, second),
        ),
    };
  }
}

/** Of the tasks that had begun by the period's end. */
function livesIn(db: Db, owner: Owner, auditDays: Map<number, string>, { since, until }: Period): Life[] {
  return [...Map.groupBy(allVersions(db, owner), ({ id }) => id).values()].flatMap((stored) => {
    let day = '';
    const versions = stored.map((version): DatedVersion => {
      // A decision's lapse is dated by its end date, and not by the step that noticed it.
      const cause = (JSON.parse(version.events) as TaskEvent[]).findLast((one) => one.auditId ?? one.by);
      const own = cause ? dayOf(cause.at) : (auditDays.get(version.step) ?? day);
      if (own > day) day = own;
      return { day, step: version.step, task: parseTask(version), isByRequest: cause?.request !== undefined };
    });
    const atEnd = versions.findLast((version) => version.day <= until)?.task;
    if (!atEnd) return [];
    return {
      atStart: versions.findLast((version) => version.day < since)?.task,
      during: versions.filter((version) => version.day >= since && version.day <= until),
      atEnd,
      present: versions.at(-1)?.task ?? atEnd,
    };
  });
}

function needsAction(task: Task | undefined): boolean {
  return task !== undefined && flaggedSecrets(task).length > 0;
}

/** All that is left is to look up the password or card that is now in use. */
function awaitsLookUp(task: Task): boolean {
  return flaggedSecrets(task)
    .flatMap(({ reasons }) => reasons)
    .every((reason) => reason.code === 'not-checked' || !callsForAction(task.subject, reason));
}

function flowOf(lives: Life[]): Pick<SeriesPeriod, 'flow' | 'daysToFix'> {
  const flow = zeroes(FLOW_COUNTS);
  const daysToFix: number[] = [];
  for (const { atStart, during, atEnd } of lives) {
    let wasOpen = needsAction(atStart);
    if (wasOpen) flow.atStart++;
    let began: 'atStart' | 'opened' = 'atStart';
    for (const { day, task, isByRequest } of during) {
      const isOpen = needsAction(task);
      if (isOpen === wasOpen) continue;
      wasOpen = isOpen;
      if (isOpen) flow[(began = 'opened')]++;
      // A withdrawal fixes nothing, so what only its request had opened is not counted at all.
      else if (isByRequest) flow[began]--;
      else if (statusOf(task) === 'gone') flow.gone++;
      else {
        flow.fixed++;
        daysToFix.push(daysBetween(task.peaks[0]?.[0] ?? day, day));
      }
    }
    if (wasOpen) flow[awaitsLookUp(atEnd) ? 'unknown' : 'atEnd']++;
  }
  return { flow, daysToFix };
}

function rechecksWithNews(
  history: StoredAudit[],
  files: SeriesFile[],
  lives: Life[],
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
      newMatches: lives.filter(({ during }) => during.some((one) => hasNewMatch(one, audit.number))).length,
    }))
    .filter(({ newMatches }) => newMatches > 0);
}

/** Finds each task in the newest file that holds it. A file's links are read when a task first needs them. */
function taskPlacer(db: Db, history: StoredAudit[]): (task: Task) => PlacedTask {
  const files = [...Map.groupBy(history, ({ firstAudit }) => firstAudit)]
    .sort(([first], [second]) => second - first)
    .map(([file, audits]) => {
      let keys: Map<number, number> | undefined;
      const keyOf = (id: number): number | undefined =>
        (keys ??= new Map(Array.from(tasksOfRows(db, file), ([key, task]) => [task, key]))).get(id);
      return { audits, keyOf };
    });
  return ({ id, subject, title, newIn }) => {
    const file = files.find(({ keyOf }) => keyOf(id) !== undefined);
    // An incomplete re-check shows little, but it may be the only audit to show this task's match.
    const audit =
      file?.audits.findLast(({ state, number }) => state === 'complete' || number === newIn) ??
      file?.audits.at(-1);
    if (!file || !audit) return { subject, title, place: null };
    const number = Math.abs(file.keyOf(id) ?? 0);
    const row = subject === 'login' ? number : (itemsByNumber(db, audit, [number])[0]?.row ?? number);
    return { subject, title, place: { auditId: audit.id, row, number } };
  };
}

function byRow(first: PlacedTask, second: PlacedTask): number {
  return (first.place?.row ?? 0) - (second.place?.row ?? 0);
}

/** By the version that held on that day, so a later decision hides nothing, and one that has ended since still counts. */
function overdueOn(
  db: Db,
  owner: Owner,
  lives: Life[],
  day: string,
  placed: (task: Task) => PlacedTask,
): SeriesPeriod['overdue'] {
  const marks = readMarks(db, owner);
  return lives
    .flatMap(({ atEnd: task }) => {
      const { overdue, priority, firstSeen, due } = factsOf(onDay(task, day), marks, {
        today: day,
        newAfter: 0,
      });
      if (!overdue || !due) return [];
      const owners = task.login
        ? appliedMarks(marks, task.login.targets).owners
        : [marks.get(taskTarget(task.id))?.owner ?? []].flat();
      return { ...placed(task), priority, owners, firstSeen, due };
    })
    .sort((first, second) => first.due.localeCompare(second.due) || byRow(first, second));
}

function overlaps(decision: Decision | PastDecision, { since, until }: Period): boolean {
  const ends = [decision.until, 'ended' in decision ? decision.endedAt : null];
  return dayOf(decision.decidedAt) <= until && ends.every((end) => end === null || end >= since);
}

function acceptedIn(
  { atStart, during, atEnd, present }: Life,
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
