// Every version of every task. Each holds from one step of the workspace's history until the step that replaced it, so
// an earlier audit can still show the tasks as they stood, and a replay can start from any step.
import type { Priority, Status, Subject } from '../../shared/tasks.ts';
import type { ItemKind, Verdict } from '../../shared/verdicts.ts';
import { insertRows, type Value } from './bulk-insert.ts';
import { prepared, type Db } from './database.ts';
import { taskTarget } from './marks.ts';
import type { Owner } from './series.ts';
import { inList } from './sql.ts';

/** The step that is later than any other. */
export const PRESENT = 2 ** 40;

export function auditStep(audit: number): number {
  return audit * 2;
}

/** The step of the decisions that follow this audit. */
export function decisionStep(audit: number): number {
  return audit * 2 + 1;
}

/** A series' tasks as they stood at one step, on one day. */
export interface TaskScope extends Owner {
  step: number;
  /** A decision can end with the passing of a day alone. */
  today: string;
}

export function scopeValues({ seriesNumber, demo, step, today }: TaskScope): Record<string, number | string> {
  return { series: seriesNumber, demo: Number(demo), step, today };
}

/** Whether version `t` holds at `:step`, in SQL. */
export const HOLDS = 't.step <= :step AND t.until_step > :step';
export const IN_SCOPE = `t.series = :series AND t.demo = :demo AND ${HOLDS}`;
/** The status of `t` on `:today`. One that only a decision gave a status has no priority, and loses both. */
export const STATUS = `iif(t.decided_until < :today, iif(t.priority IS NULL, NULL, 'open'), t.status)`;
export const IS_OPEN = `${STATUS} IN ('open', 'unchanged')`;
export const IS_OUTSTANDING = `${STATUS} IN ('open', 'unchanged', 'done', 'decided')`;
/** Lowest first: by status, and then by weight. */
export const RANK = `(CASE ${STATUS} WHEN 'unchanged' THEN 1 WHEN 'open' THEN 2 WHEN 'done' THEN 3 WHEN 'decided' THEN 4
  WHEN 'fixed' THEN 5 ELSE 6 END * 10000 - t.weight)`;

/** A secret that has a match, or is named in an exposure. `secret` is the same in every series that holds it. */
export type Match = [kind: ItemKind, verdict: Verdict | null, secret: string, exposureIds: string[]];

/** A `Match` names its secret by this much of its fingerprint or key. */
export const MATCH_NAME_LENGTH = 22;

/** What SQL filters, sorts and counts by. `priority` and `due` are as they would be with no decision. */
export interface TaskColumns {
  subject: Subject;
  status: Status | null;
  decidedUntil: string | null;
  hasDecisions: number;
  /** Its place among others, heaviest first, from 0 to 9,999. */
  weight: number;
  priority: Priority | null;
  due: string | null;
  newIn: number;
  /** A JSON array of `Match`, or null for none. */
  matches: string | null;
}

export interface TaskVersion extends Pick<TaskColumns, 'weight'> {
  version: number;
  id: number;
  step: number;
  /** `events` and `state` are JSON. */
  events: string;
  state: string;
}

const VERSIONS =
  'SELECT version, id, step, weight, events, state FROM tasks AS t JOIN task_states USING (version)';

/** `condition` is SQL on `t`, and can use the scope's values and `values`. */
export function versionsInScope(db: Db, scope: TaskScope, condition = 'true', values = {}): TaskVersion[] {
  return prepared<object, TaskVersion>(db, `${VERSIONS} WHERE ${IN_SCOPE} AND ${condition}`).all({
    ...scopeValues(scope),
    ...values,
  });
}

/** The tasks of the other series that hold a request to change a password, as they stood at the step. */
export function requestedElsewhere(
  db: Db,
  { seriesNumber, demo, step }: Omit<TaskScope, 'today'>,
): TaskVersion[] {
  return prepared<object, TaskVersion>(
    db,
    `${VERSIONS} WHERE EXISTS (SELECT 1 FROM requests)
      AND t.series != :series AND t.demo = :demo AND t.subject = 'login' AND ${HOLDS} AND instr(state, '"requirements":')`,
  ).all({ series: seriesNumber, demo: Number(demo), step });
}

export function versionsById(db: Db, step: number, ids: number[]): TaskVersion[] {
  return prepared<object, TaskVersion>(db, `${VERSIONS} WHERE t.id ${inList('ids')} AND ${HOLDS}`).all({
    step,
    ids: JSON.stringify(ids),
  });
}

export function matchesInScope(db: Db, scope: TaskScope): Match[] {
  return prepared<object, string>(
    db,
    `SELECT matches FROM tasks AS t WHERE ${IN_SCOPE} AND matches IS NOT NULL`,
  )
    .pluck()
    .all(scopeValues(scope))
    .flatMap((matches) => JSON.parse(matches) as Match[]);
}

export interface NewsCount {
  count: number;
  matches: number;
  /** The last audit that brought news. */
  newIn: number | null;
}

/** The open tasks that an audit after this number opened or found more against. */
export function countNews(db: Db, scope: TaskScope, after: number): NewsCount {
  return prepared<object, NewsCount>(
    db,
    `SELECT count(*) AS count, count(*) FILTER (WHERE EXISTS (SELECT 1 FROM json_each(matches) WHERE value ->> 1 IS NOT NULL)) AS matches,
      max(new_in) AS newIn FROM tasks AS t WHERE ${IN_SCOPE} AND new_in > :after AND ${IS_OPEN}`,
  ).get({ ...scopeValues(scope), after }) as NewsCount;
}

/** Oldest first, up to `step`. */
export function historyOfTasks(db: Db, step: number, ids: number[]): Pick<TaskVersion, 'id' | 'events'>[] {
  return prepared<object, TaskVersion>(
    db,
    `SELECT id, events FROM tasks JOIN task_states USING (version)
    WHERE id ${inList('ids')} AND step <= :step AND events != '[]' ORDER BY version`,
  ).all({ step, ids: JSON.stringify(ids) });
}

/** Oldest first. */
export function allVersions(db: Db, { seriesNumber, demo }: Owner): TaskVersion[] {
  return db
    .prepare<number[], TaskVersion>(`${VERSIONS} WHERE series = ? AND demo = ? ORDER BY version`)
    .all(seriesNumber, Number(demo));
}

export type StoredVersion = Pick<TaskVersion, 'version' | 'id' | 'state'> &
  Pick<TaskColumns, 'matches'> & { series: number };

/** Every version of these tasks, in any series, and every other whose state `isWanted`. */
export function storedVersions(
  db: Db,
  ids: number[],
  isWanted?: (state: string) => boolean,
): StoredVersion[] {
  db.function('is_wanted', (state: string) => Number(isWanted?.(state)));
  return db
    .prepare<[string], StoredVersion>(
      `SELECT version, id, series, matches, state FROM tasks JOIN task_states USING (version)
      WHERE id IN (SELECT value FROM json_each(?)) ${isWanted ? 'OR is_wanted(state)' : ''}`,
    )
    .all(JSON.stringify(ids));
}

export function rewriteVersion(
  db: Db,
  { version, id: was }: StoredVersion,
  { id, state, matches }: Pick<StoredVersion, 'id' | 'state' | 'matches'>,
): void {
  for (const sql of [
    'UPDATE tasks SET id = :id, matches = :matches WHERE version = :version',
    'UPDATE task_states SET state = :state WHERE version = :version',
    'UPDATE task_rows SET task = :id WHERE task = :was',
  ])
    prepared(db, sql).run({ version, was, id, state, matches });
  if (id !== was) prepared(db, 'UPDATE marks SET target = ? WHERE target = ?').run([id, was].map(taskTarget));
}

/** The audit that the last decision on the task follows, or 0. */
export function lastDecidedAfter(db: Db, id: number): number {
  const last = 'SELECT max(step) / 2 FROM tasks WHERE id = :id AND step % 2 = 1 AND has_decisions';
  return prepared<object, number | null>(db, last).pluck().get({ id }) ?? 0;
}

export function isTaskIdTaken(db: Db, id: number): boolean {
  return prepared<object, unknown>(db, 'SELECT 1 FROM tasks WHERE id = :id').get({ id }) !== undefined;
}

/** Holds back what it is given, since writing many rows at once is several times as fast. */
export interface TaskWriter {
  /** Gives the new version's number. */
  addVersion(
    id: number,
    step: number,
    replaces: number | undefined,
    columns: TaskColumns,
    events: string,
    state: string,
  ): number;
  /** Within a file, a row keeps its first task, and a task its first row. */
  link: (row: RowPlace, task: number, step: number) => void;
  save: () => void;
}

const VERSION_COLUMNS =
  'version series demo id step until_step subject status decided_until has_decisions weight priority due new_in matches'.split(
    ' ',
  );
const MOST_HELD = 2000;

export function taskWriter(db: Db, { seriesNumber, demo }: Owner): TaskWriter {
  const versions: Value[][] = [];
  const states: Value[][] = [];
  const ends: Value[][] = [];
  const links: Value[][] = [];
  let last = 0;

  function save(): void {
    insertRows(db, 'tasks', VERSION_COLUMNS, versions.splice(0));
    insertRows(db, 'task_states', ['version', 'events', 'state'], states.splice(0));
    prepared(
      db,
      'UPDATE tasks SET until_step = value ->> 0 FROM json_each(?) WHERE version = value ->> 1',
    ).run([JSON.stringify(ends.splice(0))]);
    prepared(
      db,
      `INSERT OR IGNORE INTO task_rows
      SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4 FROM json_each(?)`,
    ).run([JSON.stringify(links.splice(0))]);
  }

  return {
    save,
    addVersion(id, step, replaces, columns, events, state) {
      if (versions.length >= MOST_HELD) save();
      if (versions.length === 0)
        last = prepared<[], number>(db, 'SELECT max(version) FROM tasks').pluck().get([]) ?? 0;
      const version = ++last;
      const { subject, status, decidedUntil, hasDecisions, weight, priority, due, newIn, matches } = columns;
      const place = [version, seriesNumber, Number(demo), id, step, PRESENT + 1];
      versions.push([
        ...place,
        subject,
        status,
        decidedUntil,
        hasDecisions,
        weight,
        priority,
        due,
        newIn,
        matches,
      ]);
      states.push([version, events, state]);
      if (replaces) ends.push([step, replaces]);
      return version;
    },
    link: ({ file, isEntry, number }, task, step) =>
      void links.push([file, Number(isEntry), number, task, step]),
  };
}

export function rerankVersion(db: Db, version: number, { weight, priority, due }: TaskColumns): void {
  prepared(
    db,
    'UPDATE tasks SET weight = :weight, priority = :priority, due = :due WHERE version = :version',
  ).run({
    version,
    weight,
    priority,
    due,
  });
}

/** Takes the series back to how it stood before this step. */
export function rewindTasks(db: Db, series: number, step: number): void {
  const values = { series, step };
  const later = 'tasks WHERE series = :series AND demo IN (0, 1) AND until_step >= :step';
  db.prepare(`DELETE FROM task_states WHERE version IN (SELECT version FROM ${later} AND step >= :step)`).run(
    values,
  );
  db.prepare(`DELETE FROM ${later} AND step >= :step`).run(values);
  db.prepare(
    `UPDATE tasks SET until_step = ${PRESENT + 1} WHERE series = :series AND demo IN (0, 1) AND until_step BETWEEN :step AND ${PRESENT}`,
  ).run(values);
  for (const table of ['task_rows', 'password_ages'])
    db.prepare(
      `DELETE FROM ${table} WHERE file IN (SELECT first_audit FROM audits WHERE series = :series) AND step >= :step`,
    ).run(values);
}

/** The tasks that are over, that no replay can reach, and whose rows are in no audit that is still stored. */
export function closedTasksWithoutRows(db: Db): number[] {
  return db
    .prepare<[], number>(
      `SELECT id FROM tasks AS t JOIN series ON series.number = t.series
      WHERE until_step > ${PRESENT} AND step < replay_floor AND ifnull(status, 'gone') IN ('fixed', 'gone')
        AND NOT EXISTS (SELECT 1 FROM task_rows WHERE task = t.id)`,
    )
    .pluck()
    .all();
}

export function deleteTasks(db: Db, ids: number[]): void {
  const chosen = 'IN (SELECT value FROM json_each(?))';
  for (const sql of [
    `DELETE FROM task_states WHERE version IN (SELECT version FROM tasks WHERE id ${chosen})`,
    `DELETE FROM tasks WHERE id ${chosen}`,
    `DELETE FROM task_rows WHERE task ${chosen}`,
  ])
    db.prepare(sql).run(JSON.stringify(ids));
  db.prepare(`DELETE FROM marks WHERE target ${chosen}`).run(JSON.stringify(ids.map(taskTarget)));
}

/** A row of a file: an entry by its row, or a card or an address by its item's number. */
export interface RowPlace {
  file: number;
  isEntry: boolean;
  number: number;
}

/** The key of a row among those of its file. */
export function rowKey({ isEntry, number }: Omit<RowPlace, 'file'>): number {
  return isEntry ? -number : number;
}

/** The task of each row of the file that has one, by `rowKey`. With `only`, of those rows alone. */
export function tasksOfRows(db: Db, file: number, only?: Omit<RowPlace, 'file'>[]): Map<number, number> {
  const chosen = `AND (is_entry, number) ${inList('only', 'value < 0, abs(value)')}`;
  return new Map(
    prepared<object, [number, number]>(
      db,
      `SELECT iif(is_entry, -number, number), task FROM task_rows WHERE file = :file ${only ? chosen : ''}`,
    )
      .raw()
      .all({ file, only: JSON.stringify(only?.map(rowKey)) }),
  );
}

/** An audit of the series' last whole file when the task's row was last seen, or 0 if none is still stored. */
export function lastWholeAuditOf(db: Db, series: number, task: number): number {
  const last = `SELECT number FROM audits WHERE series = :series AND extent = 'whole'
    AND first_audit <= (SELECT max(file) FROM task_rows WHERE task = :task) ORDER BY first_audit DESC LIMIT 1`;
  return prepared<object, number>(db, last).pluck().get({ series, task }) ?? 0;
}

export interface RowStatus {
  number: number;
  task: number;
  status: Status | null;
  priority: Priority;
  newIn: number;
  /** As in `TaskColumns`. */
  matches: string | null;
}

/** The status of each of these rows that has a task, by row number. */
export function statusesOfRows(
  db: Db,
  scope: TaskScope,
  file: number,
  isEntry: boolean,
  numbers: number[],
): Map<number, RowStatus> {
  const rows = prepared<object, RowStatus>(
    db,
    `SELECT number, task, ${STATUS} AS status, iif(${IS_OPEN}, priority, 'none') AS priority, new_in AS newIn, matches
    FROM task_rows CROSS JOIN tasks AS t ON t.id = task
    WHERE file = :file AND is_entry = :isEntry AND number ${inList('numbers')} AND ${HOLDS}`,
  ).all({ ...scopeValues(scope), file, isEntry: Number(isEntry), numbers: JSON.stringify(numbers) });
  return new Map(rows.map((row) => [row.number, row]));
}
