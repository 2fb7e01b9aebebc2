// The table that a user works in: its pages, groups and selections.
import { exposureNames } from '../../shared/exposures.ts';
import { counted } from '../../shared/format.ts';
import { tableOf } from '../../shared/kinds.ts';
import type { QueryInput, TablePage } from '../../shared/queries.ts';
import type { RankedRow, RowSelection, TableLine, TableRow, TableView } from '../../shared/table.ts';
import { isOpenStatus, isOutstanding, PRIORITY_WORDS, type Priority } from '../../shared/tasks.ts';
import { isSameOwner, markReader, passesFilter } from '../series/marks.ts';
import type { Db } from '../store/database.ts';
import { readEntries } from '../store/entries.ts';
import { readMarks, taskOwners } from '../store/marks.ts';
import { countRows, exposedByRow } from '../store/table-counts.ts';
import { tablePage, type TableCursor } from '../store/table-pages.ts';
import type { AuditScope, EntryTest, RowRef, TableQuery } from '../store/table-query.ts';
import { exposuresInScope } from './exposures.ts';
import { DEFAULT_PAGE_SIZE, lostPlace, pageOf } from './paging.ts';
import { openSuggestions } from './suggestions.ts';
import { tableRows } from './table-rows.ts';

const ROWS_PER_STEP = 20_000;

export function tableQuery(db: Db, scope: AuditScope, view: TableView = {}): TableQuery {
  const { kind, isEntry, subjects } = tableOf(scope.audit.kind, view.kind);
  const filters = isEntry
    ? { passes: entryTest(db, scope, view) }
    : { owned: ownedTasks(db, scope, view.owner) };
  return { scope, isEntry, subjects, view: { ...view, kind }, ...filters };
}

/** Where all the table's rows are. A list can be huge, so by default it gives only the rows that have a task. */
function allRefs(db: Db, query: TableQuery, onlyTasks = !query.isEntry): RowRef[] {
  return tablePage(db, { ...query, onlyTasks }, undefined, Number.MAX_SAFE_INTEGER);
}

function ownedTasks(db: Db, scope: AuditScope, owner: string | undefined): number[] | undefined {
  if (owner === undefined) return undefined;
  return [...taskOwners(readMarks(db, scope))].flatMap(([id, own]) =>
    owner === '' || isSameOwner(own, owner) ? id : [],
  );
}

function entryTest(db: Db, { audit, others }: AuditScope, view: TableView): EntryTest | undefined {
  const search = view.search?.trim().toLowerCase();
  if (!search && view.folder === undefined && view.owner === undefined && !view.suggestion) return undefined;
  const rows = view.suggestion
    ? openSuggestions(db, audit).filter(({ code }) => [code, 'any'].includes(view.suggestion ?? ''))
    : [];
  const suggested = new Set(
    readEntries(
      db,
      audit.number,
      rows.map(({ row }) => row),
    ).map(({ key }) => key),
  );
  const marks = new Map([audit, ...others].map((one) => [one.number, markReader(db, one)]));
  return (number, key, folders, names) => {
    if (view.suggestion && !(number === audit.number && suggested.has(key))) return false;
    const owners = marks.get(number)?.applyingTo({ key, folders }).owners ?? [];
    const isFound =
      !search || [...names, ...folders, ...owners].some((text) => text.toLowerCase().includes(search));
    return isFound && passesFilter({ folders, owners }, view);
  };
}

function cursorFrom(text: string | undefined): TableCursor | undefined {
  if (text === undefined) return undefined;
  const [, part, key, type, sorted] = /^(\d+):(-?\d+):([nt]):(.*)$/s.exec(text) ?? [];
  if (sorted === undefined) throw lostPlace();
  return [Number(part), type === 'n' ? Number(sorted) : sorted, Number(key)];
}

function cursorText([part, sorted, key]: TableCursor): string {
  return `${part}:${key}:${typeof sorted === 'number' ? 'n' : 't'}:${sorted}`;
}

export function pageOfTable(
  db: Db,
  scope: AuditScope,
  { after, limit = DEFAULT_PAGE_SIZE, collapsed, ...view }: Omit<QueryInput<'tableRows'>, 'id'>,
): TablePage {
  const query = tableQuery(db, scope, view);
  if (view.groupBy === 'exposed-password')
    return pageByExposedPassword(db, query, { after, limit, collapsed });
  if (view.groupBy) {
    const rows = tableRows(db, scope, query.isEntry, allRefs(db, query));
    return {
      ...pageOf(groupedLines(db, scope, rows, view.groupBy, collapsed), after, limit),
      total: rows.length,
    };
  }
  const refs = tablePage(db, query, cursorFrom(after), limit + 1);
  const last = refs.length > limit ? refs[limit - 1] : undefined;
  return {
    rows: tableRows(db, scope, query.isEntry, refs.slice(0, limit)).map((row) => ({ row })),
    next: last ? cursorText(last.cursor) : null,
    total: countRows(db, query),
  };
}

/** A group stands where its first row would. This is the view that a vault opens on, so only the page's rows are read. */
function pageByExposedPassword(
  db: Db,
  query: TableQuery,
  { after, limit, collapsed = [] }: Pick<QueryInput<'tableRows'>, 'after' | 'limit' | 'collapsed'>,
): TablePage {
  const refs = allRefs(db, query);
  const exposed = exposedByRow(db, query);
  const open =
    query.view.status === 'open'
      ? exposed
      : exposedByRow(db, { ...query, view: { ...query.view, status: 'open' } });
  const sharing = Map.groupBy(
    refs,
    ({ key }) => exposed.get(key)?.find(([kind]) => kind === 'password')?.[2] ?? key,
  );
  const closed = new Set(collapsed);
  const lines = [...sharing.values()].flatMap((members): (TableLine | (RowRef & { isInGroup?: true }))[] => {
    if (members.length === 1) return members;
    const numbers = members.map(({ key }) => key);
    const group = {
      key: String(numbers.reduce((least, number) => Math.min(least, number))),
      name: `One exposed password, in ${counted(members.length, 'login')}`,
      open: numbers.filter((number) => open.has(number)).length,
      numbers,
    };
    return [
      { group },
      ...(closed.has(group.key) ? [] : members.map((ref) => ({ ...ref, isInGroup: true as const }))),
    ];
  });
  const page = pageOf(lines, after, limit);
  const shown = page.rows.filter((line) => 'key' in line);
  const rows = new Map(tableRows(db, query.scope, query.isEntry, shown).map((row) => [row.number, row]));
  return {
    rows: page.rows.flatMap((line): TableLine | [] => {
      if (!('key' in line)) return line;
      const row = rows.get(line.key);
      return row ? { row, isInGroup: line.isInGroup } : [];
    }),
    next: page.next,
    total: refs.length,
  };
}

/** `onlyTasks` leaves out a vault's entries that have none. */
export function rankedRows(
  db: Db,
  scope: AuditScope,
  { kind, onlyTasks, limit }: Pick<TableView, 'kind'> & { onlyTasks?: boolean; limit?: number } = {},
): RankedRow[] {
  const query = tableQuery(db, scope, { kind });
  return tableRows(db, scope, query.isEntry, allRefs(db, query, onlyTasks).slice(0, limit)).map(
    (row, index) => Object.assign(row, { rank: isOutstanding(row.status) ? index + 1 : null }),
  );
}

/** A row is listed under each of its keys. The empty key is for the rest, who come last. */
const GROUP_KEYS: Record<
  Exclude<TableView['groupBy'], 'exposed-password' | undefined>,
  (row: TableRow) => string[]
> = {
  // Each audit numbers its own groups.
  password: ({ items, auditId, number }) =>
    items
      .flatMap(({ password }) =>
        password?.reuseGroup ? `${number > 0 ? '' : auditId}${password.reuseGroup}` : [],
      )
      .slice(0, 1),
  folder: ({ entry }) => entry?.folders ?? [],
  owner: ({ owners }) => owners,
  exposure: ({ exposureIds }) => exposureIds,
  priority: ({ priority, status }) => (isOpenStatus(status) ? [priority] : []),
};

const REST_NAMES: Record<keyof typeof GROUP_KEYS, string> = {
  password: 'Passwords that are not shared',
  folder: 'No folder',
  owner: 'No owner',
  exposure: 'In no named exposure',
  priority: 'Not open',
};

/** A password has no name, so it is called after the entries that have it. */
function sharedPasswordName(rows: TableRow[]): string {
  const titles = rows
    .toSorted((first, second) => (first.entry?.row ?? 0) - (second.entry?.row ?? 0))
    .map(({ title }) => title);
  const others = (rows[0]?.sharedBy ?? 0) - Math.min(titles.length, 2);
  const named = titles.slice(0, 2).join(others > 0 ? ', ' : ' and ');
  return `The password of ${named}${others > 0 ? ` and ${counted(others, 'other')}` : ''}`;
}

/** Groups come in the order of their first rows, so the most urgent leads. */
function groupedLines(
  db: Db,
  scope: AuditScope,
  rows: TableRow[],
  groupBy: keyof typeof GROUP_KEYS,
  collapsed: string[] = [],
): TableLine[] {
  const nameOf = exposureNames(exposuresInScope(db, scope));
  function groupName(key: string, members: TableRow[]): string {
    if (key === '') return REST_NAMES[groupBy];
    if (groupBy === 'priority') return PRIORITY_WORDS[key as Priority];
    if (groupBy === 'password') return sharedPasswordName(members);
    return groupBy === 'exposure' ? `${nameOf(key).title} (${nameOf(key).date})` : key;
  }

  const placed = rows.flatMap((row) => {
    const keys = GROUP_KEYS[groupBy](row);
    return (keys.length > 0 ? keys : ['']).map((key) => ({ key, row }));
  });
  const closed = new Set(collapsed);
  return [...Map.groupBy(placed, ({ key }) => key)]
    .sort(([first], [second]) => Number(first === '') - Number(second === ''))
    .flatMap(([key, places]): TableLine[] => {
      const members = places.map(({ row }) => row);
      const group = {
        key,
        name: groupName(key, members),
        open: members.filter(({ status }) => isOpenStatus(status)).length,
        numbers: members.map(({ number }) => number),
      };
      return [{ group }, ...(closed.has(key) ? [] : members.map((row) => ({ row })))];
    });
}

/** The rows of these numbers, whatever the filters. */
export function numberedRows(
  db: Db,
  scope: AuditScope,
  kind: TableView['kind'],
  numbers: number[],
): TableRow[] {
  const query = tableQuery(db, scope, { kind });
  const tasks = numbers.some((key) => key < 0) ? allRefs(db, query, true) : [];
  const elsewhere = new Map(tasks.map((ref) => [ref.key, ref]));
  const refs = [...new Set(numbers)].flatMap((key): RowRef | [] =>
    key > 0 ? { key, audit: scope.audit.number, number: key } : (elsewhere.get(key) ?? []),
  );
  return tableRows(db, scope, query.isEntry, refs);
}

/** The selected rows, in the view's order. One that is named by number is taken even if it has since left the view. */
export function* selectedRows(
  db: Db,
  scope: AuditScope,
  { view, only, except }: RowSelection,
): Generator<TableRow> {
  if (only) {
    yield* numberedRows(db, scope, view.kind, only);
    return;
  }
  const left = new Set(except);
  const plain = tableQuery(db, scope, view);
  const query = { ...plain, onlyTasks: view.groupBy && !plain.isEntry };
  for (let after: TableCursor | undefined; ;) {
    const refs = tablePage(db, query, after, ROWS_PER_STEP);
    yield* tableRows(
      db,
      scope,
      query.isEntry,
      refs.filter(({ key }) => !left.has(key)),
    );
    if (refs.length < ROWS_PER_STEP) return;
    after = refs.at(-1)?.cursor;
  }
}

/** Where the selected rows are, without reading them. Of a card or address list, only those with a task. */
export function selectedRefs(db: Db, scope: AuditScope, { view, only, except }: RowSelection): RowRef[] {
  const query = tableQuery(db, scope, { ...(only ? { kind: view.kind } : view), sort: 'row' });
  const named = new Set(only ?? except);
  return allRefs(db, query).filter(({ key }) => named.has(key) === (only !== undefined));
}
