import type { Confirmed } from '../../shared/confirmed.ts';
import type { TaskEvent } from '../../shared/tasks.ts';
import { auditsOfSeries } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import type { AuditScope } from '../store/table-query.ts';
import {
  auditStep,
  historyOfTasks,
  IS_OPEN,
  STATUS,
  versionsInScope,
  type TaskVersion,
} from '../store/tasks.ts';
import { taskOn } from '../tasks/facts.ts';
import { COUNTED_SUBJECTS } from '../tasks/scope.ts';
import { statusOf, type Task } from '../tasks/task.ts';

const MOST_NAMED = 10;

/** An audit that repeats the one before keeps its fixes, as it keeps its news. An older file shows nothing. */
export function confirmedBy(db: Db, scope: AuditScope): Confirmed {
  const { kind, extent, newsAfter, number } = scope.audit;
  const values = { subjects: JSON.stringify(COUNTED_SUBJECTS[kind]), since: auditStep(newsAfter + 1) };
  const select = (condition: string): TaskVersion[] =>
    extent === 'older'
      ? []
      : versionsInScope(
          db,
          scope,
          `${condition} AND t.subject IN (SELECT value FROM json_each(:subjects))`,
          values,
        );
  const read = (versions: TaskVersion[]): Task[] => versions.map((version) => taskOn(version, scope.today));

  const ownIds = auditsOfSeries(db, scope.seriesNumber)
    .filter((audit) => audit.number > newsAfter && audit.number <= number)
    .map(({ id }) => id);
  const isOwnFix = ({ event, auditId = '' }: TaskEvent): boolean =>
    event === 'fixed' && ownIds.includes(auditId);
  const fixed = select(`${STATUS} = 'fixed' AND t.step >= :since`);
  const fixedNow = new Set(
    historyOfTasks(
      db,
      scope.step,
      fixed.map(({ id }) => id),
    )
      .filter(({ events }) => (JSON.parse(events) as TaskEvent[]).some(isOwnFix))
      .map(({ id }) => id),
  );
  const open = read(select(`${IS_OPEN} AND t.has_decisions`));
  return {
    fixed: named(read(fixed.filter(({ id }) => fixedNow.has(id)))),
    unchanged: named(open.filter((task) => statusOf(task) === 'unchanged')),
    changed: named(
      open.filter(
        (task) => statusOf(task) === 'open' && task.secrets.some(({ isReplacement }) => isReplacement),
      ),
    ),
  };
}

function named(tasks: Task[]): Confirmed['fixed'] {
  const names = tasks.map(({ title }) => title).sort(new Intl.Collator('en', { numeric: true }).compare);
  return { count: names.length, names: names.slice(0, MOST_NAMED) };
}
