// The table's filters and orders, in SQL. A table is the tasks, each with its row, and then the audit's other rows. In
// both, `t` is the task and `r` the entry or item, so that each filter is written once.
import { verdictTotal } from '../../shared/audits.ts';
import { findingsToBits } from '../../shared/findings.ts';
import { carriedSortedBy, type TableView, type TaskChange, type TaskProblem } from '../../shared/table.ts';
import type { Priority, Status, Subject } from '../../shared/tasks.ts';
import { VERDICTS, type Verdict } from '../../shared/verdicts.ts';
import type { StoredAudit } from './audits.ts';
import { carriedOrder, defineCarriedOrder } from './carried.ts';
import type { Db } from './database.ts';
import { isIndexed } from './item-pages.ts';
import { isIndexedVerdict, itemId, ITEMS_OF_AUDITS, itemsOf, VERDICT_CODE } from './item-rows.ts';
import type { StoredRequest } from './requests.ts';
import {
  decisionStep,
  HOLDS,
  IN_SCOPE,
  IS_OPEN,
  IS_OUTSTANDING,
  RANK,
  scopeValues,
  STATUS,
  type Match,
  type TaskScope,
} from './tasks.ts';

/** A series' tasks as one audit shows them. */
export interface AuditScope extends TaskScope {
  audit: StoredAudit;
  /** An audit of each other current file. They hold the rows of the tasks that its own file does not. */
  others: StoredAudit[];
  /** What a later audit than this number found is new. */
  newAfter: number;
  requests: Map<number, StoredRequest>;
  /** For pseudonyms: reasons are worded without the names of breaches or the user's own words. */
  isNameless?: boolean;
}

/** An entry as a filter on its names and marks is given it. */
export type EntryTest = (audit: number, key: string, folders: string[], names: string[]) => boolean;

export interface TableQuery {
  scope: AuditScope;
  /** Its rows are a vault's entries, and not items. */
  isEntry: boolean;
  subjects: Subject[];
  view: TableView;
  /** Leaves out the rows that have no task, whatever the view. */
  onlyTasks?: boolean;
  /** For the search, folder, owner and suggestion, which SQL cannot fold the case of, or know. */
  passes?: EntryTest;
  /** For cards and addresses: the tasks of the view's owner, or where that is "no owner", of any. */
  owned?: number[];
}

/** `key` is the row's number in the table. `audit` and `number` are null for a task with no row. */
export interface RowRef {
  key: number;
  audit: number | null;
  number: number | null;
}

/** The last row of the page before, with the part of the order that it is in. */
export type TableCursor = [part: number, sorted: string | number, key: number];

const IS_OVERDUE = `${IS_OPEN} AND t.due < :today`;
const IS_NEW = `${IS_OPEN} AND t.new_in > :newAfter`;

/** The task's `TaskChange`, or null. */
const CHANGE = `CASE WHEN ${IS_OUTSTANDING} AND t.new_in > :newAfter THEN 'new'
  WHEN t.status IN ('fixed', 'gone', 'unchanged') AND NOT EXISTS (SELECT 1 FROM tasks AS was
    WHERE was.id = t.id AND was.step <= :before AND was.until_step > :before AND was.status = t.status) THEN t.status END`;

/** The task's reasons as `TaskProblem`s, with commas around each. A password in cracking lists counts as weak. */
const PROBLEMS = `(SELECT ',' || group_concat(DISTINCT replace(reason.value ->> 'code', 'dictionary', 'weak')) || ','
  FROM task_states, json_each(state, '$.secrets') AS secret, json_each(secret.value, '$.reasons') AS reason
  WHERE version = t.version AND secret.value ->> 'isGone' IS NULL
    AND NOT (reason.value ->> 'code' = 'possible' AND instr(t.matches, '"exposed"')))`;

function valuesOf({ scope, view, owned }: TableQuery): Record<string, unknown> {
  const { audit, others, newAfter } = scope;
  const search = view.search?.trim() ?? '';
  return {
    ...scopeValues(scope),
    audit: audit.number,
    file: audit.firstAudit,
    audits: JSON.stringify([audit, ...others].map(({ number }) => number)),
    newAfter,
    before: decisionStep(newAfter),
    change: view.change,
    problem: `,${view.problem},`,
    status: view.status,
    priority: view.priority,
    exposure: view.exposureId,
    request: view.request,
    owned: JSON.stringify(owned),
    search,
    pattern: `%${search.replace(/[\\%_]/g, '\\$&')}%`,
  };
}

/** The entries with a password or card that meets the condition. */
function withItem(condition: string): string {
  return `(r.audit << 32) + r.row IN (SELECT (items.audit << 32) + row FROM ${ITEMS_OF_AUDITS} WHERE kind != 'email' AND ${condition})`;
}

function hasWorstVerdict({ isEntry }: TableQuery, verdict: Verdict): string {
  const code = VERDICT_CODE[verdict];
  if (!isEntry) return `r.verdict = ${code}`;
  const worse = VERDICTS.slice(0, VERDICTS.indexOf(verdict)).map((other) => VERDICT_CODE[other]);
  return `${withItem(`verdict = ${code}`)} AND NOT ${withItem(`verdict IN (${worse.join()})`)}`;
}

/**
 * The SQL for a search. Each condition runs on every row of a huge file, so slow ones are skipped where they cannot
 * hold.
 */
function itemSearch(search: string): string {
  const carried = `SELECT ${itemId('item', 'carried.audit')} FROM carried, json_each(cells) AS cell
    WHERE carried.audit IN (SELECT value FROM json_each(:audits)) AND holds_text(cell.value, :search)`;
  const brandOrEnding = /^\d+$/.test(search) ? 'r.last4 = :search' : 'r.brand = :search COLLATE NOCASE';
  return `(r.label LIKE :pattern ESCAPE '\\' OR r.reference != '' AND r.reference LIKE :pattern ESCAPE '\\'
    OR ${brandOrEnding} OR r.id IN (${carried}))`;
}

function filtersOnRows({ isEntry, view, passes }: TableQuery, hasTask: boolean): string[] {
  const { kind, verdict, finding, exposureId } = view;
  const search = view.search?.trim();
  const ofItem = (condition: string): string => (isEntry ? withItem(condition) : `r.${condition}`);
  const inExposure = `SELECT ${itemId('item', 'item_exposures.audit')} FROM item_exposures
    WHERE item_exposures.audit IN (SELECT value FROM json_each(:audits)) AND exposure = :exposure`;
  const ofAddress = `EXISTS (SELECT 1 FROM address_links AS link WHERE link.audit = r.audit AND link.row = r.row
    AND ${itemId('item', 'link.audit')} IN (${inExposure}))`;
  const exposureTests = [
    isEntry ? `${withItem(`items.id IN (${inExposure})`)} OR ${ofAddress}` : `r.id IN (${inExposure})`,
    hasTask && 'instr(t.matches, json_quote(:exposure))',
  ];
  return [
    kind && (isEntry ? withItem(`kind = 'card'`) : `r.kind = '${kind}'`),
    verdict && ofItem(`verdict = ${VERDICT_CODE[verdict]}`),
    finding && ofItem(`findings & ${findingsToBits([finding])}`),
    exposureId && `(${exposureTests.filter(Boolean).join(' OR ')})`,
    passes &&
      'r.key IS NOT NULL AND passes(r.audit, r.key, r.folder, r.other_folders, r.title, r.site, r.username)',
    !isEntry && search && itemSearch(search),
  ].filter((condition): condition is string => Boolean(condition));
}

function filtersOnTasks({ status, priority, overdue, problem, change, request }: TableView): string[] {
  return [
    status && (status === 'open' ? IS_OPEN : `${STATUS} = :status`),
    priority && (priority === 'none' ? `NOT ${IS_OPEN}` : `${IS_OPEN} AND t.priority = :priority`),
    overdue && IS_OVERDUE,
    problem && `${IS_OUTSTANDING} AND instr(${PROBLEMS}, :problem)`,
    change && (change === 'any' ? `${CHANGE} IS NOT NULL` : `${CHANGE} = :change`),
    request &&
      `EXISTS (SELECT 1 FROM task_states, json_tree(state, '$.secrets') AS part
      WHERE version = t.version AND part.key = 'request' AND part.atom = :request)`,
  ].filter((condition): condition is string => Boolean(condition));
}

function showsOnlyTasks({
  onlyTasks,
  owned,
  view: { status, priority, overdue, problem, change, owner, request },
}: TableQuery): boolean {
  return [
    onlyTasks,
    owned && owner,
    request,
    status,
    overdue,
    problem,
    change,
    priority && priority !== 'none',
  ].some(Boolean);
}

/** One of the two sets of rows, as the parts of a SELECT. */
interface Source {
  key: string;
  place: string;
  from: string;
  conditions: string[];
}

/** Every task that the audit's file holds, and those others that are still outstanding or are asked for. */
function taskSource(query: TableQuery): Source {
  const { scope, isEntry, subjects, view } = query;
  const audits = scope.others.map(({ firstAudit, number }) => `WHEN ${firstAudit} THEN ${number}`);
  const files = scope.others.map(({ firstAudit }) => firstAudit);
  const audit = `CASE link.file WHEN :file THEN :audit ${audits.join(' ')} END`;
  const file =
    files.length === 0
      ? ':file'
      : `(SELECT file FROM task_rows WHERE task = t.id AND file IN (:file, ${files.join()}) ORDER BY file = :file DESC, file DESC)`;
  const row = isEntry
    ? `entries AS r ON r.audit = ${audit} AND r.row = link.number`
    : `items AS r ON r.id = ${itemId('link.number', audit)}`;
  return {
    key: 'iif(link.file = :file, link.number, -t.id)',
    place: `${audit} AS audit, link.number AS number`,
    from: `tasks AS t LEFT JOIN task_rows AS link ON link.task = t.id AND link.file = ${file} LEFT JOIN ${row}`,
    conditions: [
      `${IN_SCOPE} AND t.subject IN ('${subjects.join("', '")}')`,
      view.change || view.status === 'gone'
        ? 'true'
        : `(link.file = :file AND ${STATUS} IS NOT NULL OR ${IS_OUTSTANDING})`,
      ...filtersOnTasks(view),
      ...(query.owned ? [`t.id ${view.owner ? '' : 'NOT'} IN (SELECT value FROM json_each(:owned))`] : []),
      ...filtersOnRows(query, true),
    ],
  };
}

/** The audit's rows that have no task. `verdict` is the worst of each, and `range` bounds their numbers. */
function otherSource(
  query: TableQuery,
  verdict?: Verdict,
  range: [after?: string, upTo?: string] = [],
): Source {
  const { scope, isEntry, view } = query;
  const key = isEntry ? 'r.row' : 'r.number';
  const only = verdict ?? view.verdict;
  // Where a filter tests every row, reading the table through is faster than reaching each from the index.
  const usesIndex =
    !isEntry && only && isIndexed(scope.audit, only) && !(view.search?.trim() || view.finding);
  const hasTask = `EXISTS (SELECT 1 FROM task_rows AS link CROSS JOIN tasks AS t ON t.id = link.task
    WHERE link.file = :file AND is_entry = ${Number(isEntry)} AND link.number = ${key} AND ${HOLDS} AND ${STATUS} IS NOT NULL)`;
  return {
    key,
    place: `:audit AS audit, ${key} AS number`,
    from: isEntry ? 'entries AS r' : `items AS r ${usesIndex ? 'INDEXED BY items_by_verdict' : ''}`,
    conditions: [
      isEntry ? 'r.audit = :audit' : itemsOf(':audit', ...range),
      ...(usesIndex ? [`r.audit = :audit AND ${isIndexedVerdict(only)}`] : []),
      ...(verdict ? [hasWorstVerdict(query, verdict)] : []),
      ...filtersOnRows(query, false),
      `NOT ${hasTask}`,
    ],
  };
}

/** A stretch of the table's order, within which rows are sorted by one value and then by number. */
interface Part {
  tasks: boolean;
  others: boolean;
  verdict?: Verdict;
  sorted?: string;
}

/** In parts, so that the first page of a million rows is found without sorting them all. */
function partsOf(query: TableQuery): Part[] {
  const {
    scope: { audit },
    isEntry,
    view,
  } = query;
  const others = !showsOnlyTasks(query);
  const occurs = (verdict: Verdict): boolean =>
    (audit.state === 'running' || verdictTotal(audit.totals, verdict) > 0) &&
    (isEntry || (view.verdict ?? verdict) === verdict);
  const byVerdict = VERDICTS.filter((verdict) => others && occurs(verdict)).map((verdict) => ({
    tasks: false,
    others,
    verdict,
  }));
  const byValue = (sorted?: string): Part[] => [{ tasks: true, others, sorted }];
  const lastFour = `(WITH cards AS MATERIALIZED (SELECT items.audit, row, last4 FROM ${ITEMS_OF_AUDITS} WHERE kind = 'card')
    SELECT last4 FROM cards WHERE cards.audit = r.audit AND cards.row = r.row)`;
  const carried = carriedSortedBy(view);
  if (carried !== undefined) {
    const order = carriedOrder([audit, ...query.scope.others], carried, view.descending);
    const parts = [{ tasks: true, others: false, sorted: isEntry ? undefined : order }, ...byVerdict];
    // Only matches carry anything, so they lead in both directions.
    return view.descending ? parts.reverse() : parts;
  }
  switch (view.sort ?? 'rank') {
    case 'rank':
      return [{ tasks: true, others: false, sorted: RANK }, ...byVerdict];
    case 'due':
      return [
        {
          tasks: true,
          others: false,
          sorted: `iif(${IS_OPEN}, t.due, 'never') || printf('%010.3f', ${RANK})`,
        },
        ...byVerdict,
      ];
    case 'verdict':
      return VERDICTS.map((verdict) => ({ tasks: true, others: others && occurs(verdict), verdict }));
    case 'label':
      return byValue(isEntry ? 'alphabetical(r.title)' : `ifnull(r.label, '') COLLATE NOCASE`);
    case 'folder':
      return byValue(isEntry ? 'alphabetical(r.folder)' : undefined);
    case 'last4':
      return byValue(`ifnull(${isEntry ? lastFour : 'r.last4'}, '')`);
    default:
      return byValue();
  }
}

/** Defining a function makes SQLite prepare its statements again, so those that never change are defined once. */
const hasFunctions = new WeakSet<Db>();

function defineFunctions(db: Db, { passes }: TableQuery): void {
  if (passes)
    db.function(
      'passes',
      { varargs: true },
      (audit: number, key: string, folder: string, others: string | null, ...names: string[]) =>
        Number(passes(audit, key, [folder, ...(JSON.parse(others ?? '[]') as string[])], names)),
    );
  if (hasFunctions.has(db)) return;
  hasFunctions.add(db);
  db.function('holds_text', (text: string, part: string) =>
    Number(text.toLowerCase().includes(part.toLowerCase())),
  );
  db.function('alphabetical', alphabetical);
  defineCarriedOrder(db, alphabetical);
}

/** Without case or accents, and with numbers in their order. */
function alphabetical(text: string | null): string {
  return (text ?? '')
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/\d+/g, (digits) => digits.padStart(12, '0'));
}

export function tablePage(
  db: Db,
  query: TableQuery,
  after: TableCursor | undefined,
  limit: number,
): (RowRef & { cursor: TableCursor })[] {
  defineFunctions(db, query);
  const { descending } = query.view;
  const [beyond, direction] = descending ? ['<', 'DESC'] : ['>', 'ASC'];
  const parts = descending ? partsOf(query).reverse() : partsOf(query);
  const rows: (RowRef & { cursor: TableCursor })[] = [];
  for (const [index, { tasks, others, verdict, sorted }] of parts.entries()) {
    if (index < (after?.[0] ?? 0) || rows.length === limit) continue;
    const cursor = after?.[0] === index ? after : undefined;
    const select = ({ key, place, from, conditions }: Source, order = key): string => `SELECT * FROM (
      SELECT ${key} AS key, ${place}, ${sorted ?? 0} AS sorted FROM ${from}
      WHERE ${conditions.join(' AND ')} ${cursor ? `AND (${sorted ?? 0}, ${key}) ${beyond} (:sorted, :key)` : ''}
      ORDER BY ${sorted ? `sorted ${direction},` : ''} ${order} ${direction} LIMIT :limit)`;
    const ofTasks = taskSource(query);
    if (verdict)
      ofTasks.conditions.push(
        `(${hasWorstVerdict(query, verdict)}${verdict === 'skipped' ? ' OR link.task IS NULL' : ''})`,
      );
    // SQLite seeks by only one bound on each side, so a cursor takes the place of the audit's own.
    const range: [string?, string?] =
      !cursor || sorted ? [] : descending ? ['0', 'max(:key - 1, 0)'] : ['max(:key, 0)'];
    const selects = [
      ...(tasks ? [select(ofTasks)] : []),
      ...(others ? [select(otherSource(query, verdict, range), query.isEntry ? 'r.row' : 'r.id')] : []),
    ];
    const found = db
      .prepare<object, RowRef & { sorted: string | number }>(
        `${selects.join(' UNION ALL ')} ORDER BY sorted ${direction}, key ${direction} LIMIT :limit`,
      )
      .all({ ...valuesOf(query), sorted: cursor?.[1], key: cursor?.[2], limit: limit - rows.length });
    for (const { sorted: value, ...row } of found) rows.push({ ...row, cursor: [index, value, row.key] });
  }
  return rows;
}

/** Null where that would take counting through a whole card or address list. */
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
  count: number;
}

const COUNTED = `${STATUS} AS status, t.priority AS priority, ${IS_OVERDUE} AS overdue, ${IS_NEW} AS isNew`;

export function countTasks(db: Db, query: TableQuery): TaskCount[] {
  const { from, conditions } = taskSource(query);
  return db
    .prepare<object, TaskCount>(
      `SELECT ${COUNTED}, count(*) AS count FROM ${from} WHERE ${conditions.join(' AND ')} GROUP BY 1, 2, 3, 4`,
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
      `${select(taskSource(query), COUNTED)} UNION ALL ${select(otherSource(query), 'NULL, NULL, 0, 0')}`,
    )
    .all(valuesOf(query))
    .map((row) =>
      Object.assign(row, { folders: [row.folder, ...(JSON.parse(row.others ?? '[]') as string[])] }),
    );
}

/** A row of the table, with what a list can name it by. */
export interface NamedRow {
  key: number;
  label: string;
  reference: string;
  last4: string;
  /** These three are null for a row with no task. */
  task: number | null;
  subject: Subject | null;
  status: Status | null;
}

/** Every task of the table, and those of its other rows that have one of these names, whatever its case. */
export function namedRows(db: Db, query: TableQuery, names: string[]): NamedRow[] {
  const [label, reference, last4] = query.isEntry
    ? ['r.title', `''`, `''`]
    : ['r.label', `ifnull(r.reference, '')`, `ifnull(r.last4, '')`];
  const title = `(SELECT state ->> 'title' FROM task_states WHERE version = t.version)`;
  const select = ({ key, from, conditions }: Source, columns: string, test = 'true'): string =>
    `SELECT ${key} AS key, ${reference} AS reference, ${last4} AS last4, ${columns}
    FROM ${from} WHERE ${test} AND ${conditions.join(' AND ')}`;
  const isNamed = (column: string): string =>
    `${column} != '' AND ${column} COLLATE NOCASE IN (SELECT value FROM json_each(:names))`;
  return db
    .prepare<object, NamedRow>(
      `${select(taskSource(query), `ifnull(${label}, ${title}) AS label, t.id AS task, t.subject AS subject, ${STATUS} AS status`)}
      UNION ALL ${select(otherSource(query), `${label}, NULL, NULL, NULL`, `(${isNamed(label)} OR ${isNamed(reference)})`)}`,
    )
    .all({ ...valuesOf(query), names: JSON.stringify(names) });
}

/** The open tasks of a table of cards or addresses whose rows hold one. */
export function openItems(db: Db, query: TableQuery): (RowRef & { audit: number; number: number })[] {
  defineFunctions(db, query);
  const { key, place, from, conditions } = taskSource(query);
  return db
    .prepare<object, RowRef & { audit: number; number: number }>(
      `SELECT ${key} AS key, ${place} FROM ${from}
      WHERE ${IS_OPEN} AND r.verdict != ${VERDICT_CODE.skipped} AND ${conditions.join(' AND ')}`,
    )
    .all(valuesOf(query));
}
