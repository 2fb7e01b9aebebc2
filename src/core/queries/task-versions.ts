// The stored versions of a series' tasks, each with its day, and where they fall in a period.
import { dayOf } from '../../shared/days.ts';
import type { Period } from '../../shared/reports.ts';
import type { TaskEvent } from '../../shared/tasks.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import type { Owner } from '../store/series.ts';
import { allVersions } from '../store/tasks.ts';
import { parseTask } from '../tasks/task-set.ts';
import { flaggedSecrets, type Task } from '../tasks/task.ts';

/** A task as one step left it. */
export interface DatedVersion {
  day: string;
  step: number;
  task: Task;
  events: TaskEvent[];
  auditId: string | null;
  /** A request was made or withdrawn. */
  isByRequest: boolean;
}

/** One task's versions, oldest first. */
export interface Timeline {
  untilEnd: DatedVersion[];
  /** Undefined for a task that began in the period. */
  atStart: Task | undefined;
  during: DatedVersion[];
  atEnd: Task;
  present: Task;
}

/** The versions of each task that had begun by the period's end. */
export function timelinesIn(
  db: Db,
  owner: Owner,
  auditsByStep: Map<number, StoredAudit>,
  { since, until }: Period,
): Timeline[] {
  return [...Map.groupBy(allVersions(db, owner), ({ id }) => id).values()].flatMap((stored) => {
    let day = '';
    const versions = stored.map((version): DatedVersion => {
      const events = JSON.parse(version.events) as TaskEvent[];
      const audit = auditsByStep.get(version.step);
      // A decision's lapse is dated by its end date, and not by the step that noticed it.
      const cause = events.findLast((one) => one.auditId ?? one.by);
      const own = dayOf(cause?.at ?? audit?.startedAt ?? day);
      if (own > day) day = own;
      return {
        day,
        step: version.step,
        task: parseTask(version),
        events,
        auditId: cause?.auditId ?? audit?.id ?? null,
        isByRequest: cause?.request !== undefined,
      };
    });
    const untilEnd = versions.filter((version) => version.day <= until);
    const atEnd = untilEnd.at(-1)?.task;
    if (!atEnd) return [];
    return {
      untilEnd,
      atStart: versions.findLast((version) => version.day < since)?.task,
      during: untilEnd.filter((version) => version.day >= since),
      atEnd,
      present: versions.at(-1)?.task ?? atEnd,
    };
  });
}

/** A run of versions in which the task is outstanding, and the one that ended it. */
export interface OpenSpan {
  open: [DatedVersion, ...DatedVersion[]];
  end?: DatedVersion;
}

export function openSpansOf(versions: DatedVersion[]): OpenSpan[] {
  const spans: OpenSpan[] = [];
  for (const version of versions) {
    const last = spans.at(-1);
    const isOpen = flaggedSecrets(version.task).length > 0;
    if (!last || last.end) {
      if (isOpen) spans.push({ open: [version] });
    } else if (isOpen) last.open.push(version);
    else last.end = version;
  }
  return spans;
}
