// Tasks as they stand now, whichever audits found them.
import type { QueryInput } from '../../shared/queries.ts';
import type { TableView } from '../../shared/table.ts';
import { PRIORITIES, STATUSES, type Status, type TaskEvent, type TaskSummary } from '../../shared/tasks.ts';
import { presentStates, type SeriesState } from '../series/history.ts';
import { noSuchSeries } from '../series/membership.ts';
import type { Db, Store } from '../store/database.ts';
import { readMarks } from '../store/marks.ts';
import { valuesOf, type AuditScope } from '../store/table-query.ts';
import {
  IS_OPEN,
  STATUS,
  versionsById,
  versionsInScope,
  type TaskScope,
  type TaskVersion,
} from '../store/tasks.ts';
import { factsOf, historiesOf, taskOn } from '../tasks/facts.ts';
import { presentScope } from '../tasks/scope.ts';
import { taskIdFrom, taskIdText } from '../tasks/task-set.ts';
import { tableQuery } from './table.ts';

/** The series of that name. With no name it is every real series, or the demos if there are only those. */
export function chosenSeries(db: Db, name: string | undefined): SeriesState[] {
  const states = presentStates(db);
  if (name === undefined) {
    const real = states.filter(({ latest }) => !latest.demo);
    return real.length > 0 ? real : states;
  }
  const named = states.filter(({ series }) => series.name === name);
  if (named.length > 0) return named;
  throw noSuchSeries();
}

/** The series' counted tasks that meet an SQL condition on `t`. */
export function countedVersions(
  db: Db,
  scope: AuditScope,
  condition: string,
  view: TableView = {},
): TaskVersion[] {
  const query = tableQuery(db, scope, view);
  return versionsInScope(
    db,
    scope,
    `${condition} AND t.subject IN ('${query.subjects.join("', '")}')`,
    valuesOf(query),
  );
}

export function listTasks(
  store: Store,
  { series: name, status = 'open' }: QueryInput<'tasks'>,
): TaskSummary[] {
  const { db } = store;
  const ofStatus =
    status === 'open' ? IS_OPEN : status === 'all' ? `${STATUS} IS NOT NULL` : `${STATUS} = :status`;
  const tasks = chosenSeries(db, name).flatMap((state) => {
    const { name: series, kind } = state.series;
    const scope = presentScope(store, state);
    const marks = readMarks(db, scope);
    const versions = countedVersions(db, scope, ofStatus, status === 'all' ? {} : { status });
    const histories = historiesOf(db, scope, versions);
    return versions.map((version) => {
      const task = taskOn(version, scope.today);
      const facts = factsOf(task, marks, scope);
      const summary: TaskSummary = {
        id: taskIdText(task.id),
        series,
        kind,
        subject: task.subject,
        demo: scope.demo,
        label: task.title,
        ...facts,
        status: facts.status as Status,
        history: histories.get(task.id) ?? [],
      };
      return { summary, weight: version.weight };
    });
  });
  const place = ({ priority, status: own }: TaskSummary): number =>
    PRIORITIES.indexOf(priority) * STATUSES.length + (priority === 'none' ? STATUSES.indexOf(own) : 0);
  return tasks
    .sort(
      (first, second) =>
        place(first.summary) - place(second.summary) ||
        second.weight - first.weight ||
        first.summary.label.localeCompare(second.summary.label),
    )
    .map(({ summary }) => summary);
}

export function taskHistory(db: Db, scope: TaskScope, taskId: string): TaskEvent[] {
  const id = taskIdFrom(taskId);
  return historiesOf(db, scope, versionsById(db, scope.step, [id])).get(id) ?? [];
}
