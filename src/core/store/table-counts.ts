// Counts of the table's rows and tasks, under the same filters as its pages.
import type { TaskChange, TaskProblem } from '../../shared/table.ts';
import type { Priority, Status } from '../../shared/tasks.ts';
import type { Db } from './database.ts';
import {
  CHANGE,
  defineFunctions,
  filtersOnRows,
  filtersOnTasks,
  IS_NEW,
  IS_OVERDUE,
  otherSource,
  PROBLEMS,
  showsOnlyTasks,
  taskSource,
  valuesOf,
  type Source,
  type TableQuery,
} from './table-query.ts';
import { IS_OPEN, IS_OUTSTANDING, STATUS, type Match } from './tasks.ts';

/** Counts the table's rows. Null where that would take reading a whole card or address list. */
export function countRows(db: Db, query: TableQuery): number | null {
  const onlyTasks = showsOnlyTasks(query);
  if (!onlyTasks && !query.isEntry) return null;
  defineFunctions(db, query);
  const count = ({ from, conditions }: Source): string =>
    `(SELECT count(*) FROM ${from} WHERE ${conditions.join(' AND ')})`;
  const ofTasks = taskSource(query);
  const isFiltered = filtersOnTasks(query.view).length + filtersOnRows(query, true).length > 0;
  // With no filter every entry is a row, so none need be asked whether it has a task.
  const counts =
    onlyTasks || isFiltered
      ? [ofTasks, ...(onlyTasks ? [] : [otherSource(query)])].map(count)
      : [
          count({ ...ofTasks, conditions: [...ofTasks.conditions, 'link.file IS NOT :file'] }),
          '(SELECT count(*) FROM entries WHERE audit = :audit)',
        ];
  return (
    db
      .prepare<object, number>(`SELECT ${counts.join(' + ')}`)
      .pluck()
      .get(valuesOf(query)) ?? 0
  );
}

export interface TaskCount {
  status: Status;
  priority: Exclude<Priority, 'none'> | null;
  overdue: number;
  isNew: number;
  isFile: number;
  count: number;
}

const COUNTED = `${STATUS} AS status, t.priority AS priority, ${IS_OVERDUE} AS overdue, ${IS_NEW} AS isNew,
  t.subject = 'file' AS isFile`;

export function countTasks(db: Db, query: TableQuery): TaskCount[] {
  const { from, conditions } = taskSource(query, true);
  return db
    .prepare<object, TaskCount>(
      `SELECT ${COUNTED}, count(*) AS count FROM ${from} WHERE ${conditions.join(' AND ')} GROUP BY 1, 2, 3, 4, 5`,
    )
    .all(valuesOf(query));
}

/** The table's outstanding tasks, by the problems that each has. */
export function countProblems(
  db: Db,
  query: TableQuery,
): { problems: TaskProblem[]; all: number; open: number }[] {
  const { from, conditions } = taskSource(query);
  return db
    .prepare<object, { problems: string | null; all: number; open: number }>(
      `SELECT ${PROBLEMS} AS problems, count(*) AS "all", sum(${IS_OPEN}) AS open
      FROM ${from} WHERE ${IS_OUTSTANDING} AND ${conditions.join(' AND ')} GROUP BY 1`,
    )
    .all(valuesOf(query))
    .map((row) => ({ ...row, problems: (row.problems?.split(',') ?? []) as TaskProblem[] }));
}

export function countChanges(db: Db, query: TableQuery): Partial<Record<TaskChange, number>> {
  const changed = { ...query, view: { change: 'any' as const } };
  const { from, conditions } = taskSource(changed);
  return Object.fromEntries(
    db
      .prepare<object, [TaskChange, number]>(
        `SELECT ${CHANGE}, count(*) FROM ${from} WHERE ${conditions.join(' AND ')} GROUP BY 1`,
      )
      .raw()
      .all(valuesOf(changed)),
  );
}

/** What is exposed in each outstanding task of the table, by the row's key. */
export function exposedByRow(db: Db, query: TableQuery): Map<number, Match[]> {
  defineFunctions(db, query);
  const { key, from, conditions } = taskSource(query);
  const rows = db
    .prepare<object, [number, string]>(
      `SELECT ${key}, t.matches FROM ${from}
      WHERE instr(t.matches, '"exposed"') AND ${IS_OUTSTANDING} AND ${conditions.join(' AND ')}`,
    )
    .raw()
    .all(valuesOf(query));
  return new Map(
    rows.map(([row, matches]) => [
      row,
      (JSON.parse(matches) as Match[]).filter(([, verdict]) => verdict === 'exposed'),
    ]),
  );
}

export interface EntryStatus extends Omit<TaskCount, 'status'> {
  status: Status | null;
  audit: number;
  key: string;
  folders: string[];
}

/** Every entry of the table, with just what its folders' and owners' figures need. */
export function entryStatuses(db: Db, query: TableQuery): EntryStatus[] {
  const select = ({ from, conditions }: Source, counted: string): string =>
    `SELECT ${counted}, 1 AS count, r.audit AS audit, r.key AS key, r.folder AS folder, r.other_folders AS others
    FROM ${from} WHERE r.key IS NOT NULL AND ${conditions.join(' AND ')}`;
  return db
    .prepare<object, Omit<EntryStatus, 'folders'> & { folder: string; others: string | null }>(
      `${select(taskSource(query), COUNTED)} UNION ALL ${select(otherSource(query), 'NULL, NULL, 0, 0, 0')}`,
    )
    .all(valuesOf(query))
    .map((row) =>
      Object.assign(row, { folders: [row.folder, ...(JSON.parse(row.others ?? '[]') as string[])] }),
    );
}
