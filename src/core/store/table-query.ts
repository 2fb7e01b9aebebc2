// The table's filters, in SQL. A table is the tasks, each with its row, and then the audit's other rows. In both, `t` is
// the task and `r` the entry or item, so that each filter is written once.
import { findingsToBits } from '../../shared/findings.ts';
import type { TableView } from '../../shared/table.ts';
import type { Subject } from '../../shared/tasks.ts';
import { VERDICTS, type Verdict } from '../../shared/verdicts.ts';
import type { StoredAudit } from './audits.ts';
import { defineCarriedOrder } from './carried.ts';
import type { Db } from './database.ts';
import { isIndexed } from './item-pages.ts';
import { isIndexedVerdict, itemId, ITEMS_OF_AUDITS, itemsOf, VERDICT_CODE } from './item-rows.ts';
import type { StoredRequest } from './requests.ts';
import { inList } from './sql.ts';
import {
  decisionStep,
  HOLDS,
  IN_SCOPE,
  IS_OPEN,
  IS_OUTSTANDING,
  scopeValues,
  STATUS,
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
  /** Tests an entry against the search, folder, owner and suggestion, which SQL cannot do. */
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

export const IS_OVERDUE = `${IS_OPEN} AND t.due < :today`;
export const IS_NEW = `${IS_OPEN} AND t.new_in > :newAfter`;

/** The task's `TaskChange`, or null. */
export const CHANGE = `CASE WHEN ${IS_OUTSTANDING} AND t.new_in > :newAfter THEN 'new'
  WHEN t.status IN ('fixed', 'gone', 'unchanged') AND NOT EXISTS (SELECT 1 FROM tasks AS was
    WHERE was.id = t.id AND was.step <= :before AND was.until_step > :before AND was.status = t.status) THEN t.status END`;

/** The task's reasons as `TaskProblem`s, with commas around each. A password in cracking lists counts as weak. */
export const PROBLEMS = `(SELECT ',' || group_concat(DISTINCT replace(reason.value ->> 'code', 'dictionary', 'weak')) || ','
  FROM task_states, json_each(state, '$.secrets') AS secret, json_each(secret.value, '$.reasons') AS reason
  WHERE version = t.version AND secret.value ->> 'isGone' IS NULL
    AND NOT (reason.value ->> 'code' = 'possible' AND instr(t.matches, '"exposed"')))`;

export function valuesOf({ scope, view, owned }: TableQuery): Record<string, unknown> {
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

export function hasWorstVerdict({ isEntry }: TableQuery, verdict: Verdict): string {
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
    WHERE carried.audit ${inList('audits')} AND holds_text(cell.value, :search)`;
  const brandOrEnding = /^\d+$/.test(search) ? 'r.last4 = :search' : 'r.brand = :search COLLATE NOCASE';
  return `(r.label LIKE :pattern ESCAPE '\\' OR r.reference != '' AND r.reference LIKE :pattern ESCAPE '\\'
    OR ${brandOrEnding} OR r.id IN (${carried}))`;
}

export function filtersOnRows({ isEntry, view, passes }: TableQuery, hasTask: boolean): string[] {
  const { kind, verdict, finding, exposureId } = view;
  const search = view.search?.trim();
  const ofItem = (condition: string): string => (isEntry ? withItem(condition) : `r.${condition}`);
  const inExposure = `SELECT ${itemId('item', 'item_exposures.audit')} FROM item_exposures
    WHERE item_exposures.audit ${inList('audits')} AND exposure = :exposure`;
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

export function filtersOnTasks({ status, priority, overdue, problem, change, request }: TableView): string[] {
  return [
    status && (status === 'open' ? IS_OPEN : `${STATUS} = :status`),
    priority && `${IS_OPEN} AND t.priority = :priority`,
    overdue && IS_OVERDUE,
    problem && `${IS_OUTSTANDING} AND instr(${PROBLEMS}, :problem)`,
    change && (change === 'any' ? `${CHANGE} IS NOT NULL` : `${CHANGE} = :change`),
    request &&
      `EXISTS (SELECT 1 FROM task_states, json_tree(state, '$.secrets') AS part
      WHERE version = t.version AND part.key = 'request' AND part.atom = :request)`,
  ].filter((condition): condition is string => Boolean(condition));
}

export function showsOnlyTasks({
  onlyTasks,
  owned,
  view: { status, priority, overdue, problem, change, owner, request },
}: TableQuery): boolean {
  return [onlyTasks, owned && owner, request, status, overdue, problem, change, priority].some(Boolean);
}

/** One of the two sets of rows, as the parts of a SELECT. */
export interface Source {
  key: string;
  place: string;
  from: string;
  conditions: string[];
}

/**
 * Every task that the audit's file holds, and those others that are still outstanding or are asked for. A card file's own
 * task is on no row, so once fixed it takes `withFixedFile`.
 */
export function taskSource(query: TableQuery, withFixedFile = query.view.status === 'fixed'): Source {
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
        : `(link.file = :file AND ${STATUS} IS NOT NULL OR ${IS_OUTSTANDING}${withFixedFile ? " OR t.subject = 'file'" : ''})`,
      ...filtersOnTasks(view),
      ...(query.owned ? [`t.id ${view.owner ? '' : 'NOT'} ${inList('owned')}`] : []),
      ...filtersOnRows(query, true),
    ],
  };
}

/** The audit's rows that have no task. `verdict` is the worst of each, and `range` bounds their numbers. */
export function otherSource(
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

/** Defining a function makes SQLite prepare its statements again, so those that never change are defined once. */
const hasFunctions = new WeakSet<Db>();

export function defineFunctions(db: Db, { passes }: TableQuery): void {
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

/** A sort key that ignores case and accents, and puts numbers in their order. */
function alphabetical(text: string | null): string {
  return (text ?? '')
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/\d+/g, (digits) => digits.padStart(12, '0'));
}
