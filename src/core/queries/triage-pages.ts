// Filters, sorts and groups the table that a user works in.
import { exposureNames } from '../../shared/exposures.ts';
import { isMatch, worstFirst } from '../../shared/verdicts.ts';
import { counted } from '../../shared/format.ts';
import { isOpenStatus, PRIORITY_WORDS } from '../../shared/items.ts';
import type { QueryInput, TriagePage } from '../../shared/queries.ts';
import type { Selection, TriageFilter, TriageLine, TriageRow, TriageView } from '../../shared/triage.ts';
import { passesFilter } from '../kinds/vault/entry-filter.ts';
import { hasEntryRows, type TriageList } from '../series/triage.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Store } from '../store/database.ts';
import { readAuditExposures } from '../store/exposures.ts';
import { itemByNumber, type ItemFilter } from '../store/item-pages.ts';
import { itemReader, pageOfItems } from './items.ts';
import { alphabetical, DEFAULT_PAGE_SIZE, pageOf } from './paging.ts';

/** What a table is drawn from. `list` is built on demand, since it is slow and many views of a list need only SQL. */
export interface Table {
  store: Store;
  audit: StoredAudit;
  list: () => TriageList;
}

type Order = (first: TriageRow, second: TriageRow) => number;

function byText(text: (row: TriageRow) => string | undefined): Order {
  return (first, second) => alphabetical(text(first) ?? '', text(second) ?? '');
}

/** Sorting is stable and the list comes ranked, so ties fall by rank. */
const ORDERS: Record<NonNullable<TriageView['sort']>, Order> = {
  rank: () => 0,
  row: (first, second) => first.number - second.number,
  label: byText(({ title }) => title),
  verdict: (first, second) => worstFirst(first.verdict, second.verdict),
  due: byText(({ due }) => due ?? 'never'),
  folder: byText(({ entry }) => entry?.folder),
  brand: byText(({ items }) => items[0]?.card?.brand),
  last4: byText(({ items }) => items[0]?.card?.last4),
};

/** For a card or an address, what the search in SQL would find, and its carried columns. */
function isFound({ title, entry, items: [item] }: TriageRow, search: string): boolean {
  const parts = entry
    ? [entry.site, entry.username, ...entry.folders, ...entry.owners]
    : [item?.card?.reference, ...Object.values(item?.carried ?? {})];
  return (
    [title, ...parts].some((text) => text?.toLowerCase().includes(search)) ||
    (!entry && [item?.card?.last4, item?.card?.brand.toLowerCase()].includes(search))
  );
}

function passes(row: TriageRow, filter: TriageFilter, search: string | undefined): boolean {
  const isOpen = isOpenStatus(row.status);
  return (
    (!filter.status || (filter.status === 'open' ? isOpen : row.status === filter.status)) &&
    (!filter.priority || (row.priority === filter.priority && (isOpen || filter.priority === 'none'))) &&
    (!filter.overdue || row.overdue) &&
    (!filter.isNew || row.isNew) &&
    (!filter.verdict || row.items.some(({ verdict }) => verdict === filter.verdict)) &&
    (!filter.finding || row.findings.includes(filter.finding)) &&
    (!filter.exposureId || row.exposureIds.includes(filter.exposureId)) &&
    (!row.entry || passesFilter(row.entry, filter)) &&
    (!search || isFound(row, search))
  );
}

function listedRows({ list }: Table, view: TriageView): TriageRow[] {
  const search = view.search?.trim().toLowerCase();
  const rows = list()
    .rows.filter((row) => passes(row, view, search))
    .sort(ORDERS[view.sort ?? 'rank']);
  return view.descending ? rows.reverse() : rows;
}

/** Whether the view shows only rows that are in memory, and none that would have to be paged in SQL. */
function isInMemory({ audit }: Table, view: TriageView): boolean {
  const { kind, status, priority, overdue, isNew, exposureId, verdict, groupBy } = view;
  return (
    hasEntryRows(audit, kind) ||
    [status, priority, overdue, isNew, exposureId, groupBy, verdict && isMatch(verdict)].some(Boolean)
  );
}

/** A row is listed under each of its keys. The empty key is for the rest, who come last. */
const GROUP_KEYS: Record<NonNullable<TriageView['groupBy']>, (row: TriageRow) => string[]> = {
  password: ({ items }) =>
    items.flatMap(({ password }) => password?.reuseGroup?.toString() ?? []).slice(0, 1),
  folder: ({ entry }) => entry?.folders ?? [],
  owner: ({ entry }) => entry?.owners ?? [],
  exposure: ({ exposureIds }) => exposureIds,
  priority: ({ priority, status }) => (isOpenStatus(status) ? [PRIORITY_WORDS[priority]] : []),
};

const REST_NAMES: Record<keyof typeof GROUP_KEYS, string> = {
  password: 'Passwords that are not shared',
  folder: 'No folder',
  owner: 'No owner',
  exposure: 'In no named exposure',
  priority: 'Not open',
};

/** A password has no name, so it is called after the entries that have it. */
function sharedPasswordName(rows: TriageRow[]): string {
  const titles = rows.toSorted(ORDERS.row).map(({ title }) => title);
  const others = (rows[0]?.sharedBy ?? 0) - Math.min(titles.length, 2);
  const named = titles.slice(0, 2).join(others > 0 ? ', ' : ' and ');
  return `The password of ${named}${others > 0 ? ` and ${counted(others, 'other')}` : ''}`;
}

/** Groups come in the order of their first rows, so the most urgent leads. */
function groupedLines(
  { store, audit }: Table,
  rows: TriageRow[],
  groupBy: keyof typeof GROUP_KEYS,
  collapsed: string[] = [],
): TriageLine[] {
  const nameOf = exposureNames(readAuditExposures(store.db, audit.number));
  function groupName(key: string, members: TriageRow[]): string {
    if (key === '') return REST_NAMES[groupBy];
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
    .flatMap(([key, places]): TriageLine[] => {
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

export function pageOfTriage(
  table: Table,
  { after, limit = DEFAULT_PAGE_SIZE, collapsed, ...view }: Omit<QueryInput<'triageRows'>, 'id'>,
): TriagePage {
  if (!isInMemory(table, view)) return { ...pageWithUnlisted(table, view, after, limit), total: null };
  const rows = listedRows(table, view);
  const lines = view.groupBy
    ? groupedLines(table, rows, view.groupBy, collapsed)
    : rows.map((row) => ({ row }));
  return { ...pageOf<TriageLine>(lines, after, limit), total: rows.length };
}

const FROM_SQL = 'sql:';

/** By rank or due date, the matches come from memory, and then the rest from SQL. Other orders are all SQL's. */
function pageWithUnlisted(
  table: Table,
  view: TriageView,
  after: string | undefined,
  limit: number,
): Omit<TriagePage, 'total'> {
  const { store, audit, list } = table;
  const { kind, verdict, finding, search, descending, sort = 'rank' } = view;
  const matchesLead = sort === 'rank' || sort === 'due' || sort === 'folder';
  const rows: TriageLine[] = [];
  if (matchesLead && !after?.startsWith(FROM_SQL)) {
    const matches = listedRows(table, view).filter((row) => isMatch(row.verdict));
    const page = pageOf(matches, after, limit);
    rows.push(...page.rows.map((row) => ({ row })));
    if (rows.length === limit) return { rows, next: page.next ?? FROM_SQL };
  }
  const filter: ItemFilter = matchesLead
    ? { kind, verdict, finding, search, withoutMatches: true }
    : { kind, verdict, finding, search, sort, descending };
  const cursor = after?.startsWith(FROM_SQL) ? after.slice(FROM_SQL.length) || undefined : undefined;
  const page = pageOfItems(store, audit, { ...filter, after: cursor, limit: limit - rows.length });
  const { rowOf } = list();
  rows.push(...page.rows.map((item) => ({ row: rowOf(item) })));
  return { rows, next: page.next && FROM_SQL + page.next };
}

/** In the view's order. A row that is named by number is taken even if it has since left the view. */
export function* selectedRows(table: Table, { view, only, except }: Selection): Generator<TriageRow> {
  const { store, audit, list } = table;
  if (only) {
    const { rows, rowOf } = list();
    const listed = new Map(rows.map((row) => [row.number, row]));
    const toItem = itemReader(store, audit);
    for (const number of new Set(only)) {
      const row = listed.get(number);
      if (row) yield row;
      else if (!hasEntryRows(audit, view.kind)) {
        const stored = itemByNumber(store.db, audit, number);
        if (stored) yield rowOf(toItem(stored));
      }
    }
    return;
  }
  const left = new Set(except);
  if (isInMemory(table, view)) {
    yield* listedRows(table, view).filter(({ number }) => !left.has(number));
    return;
  }
  for (let after: string | null | undefined; after !== null;) {
    const page = pageWithUnlisted(table, view, after, 20_000);
    for (const line of page.rows) if ('row' in line && !left.has(line.row.number)) yield line.row;
    after = page.next;
  }
}
