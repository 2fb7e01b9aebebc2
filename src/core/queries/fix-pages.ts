import { UserError } from '../../shared/errors.ts';
import { counted } from '../../shared/format.ts';
import { isOpen, PRIORITIES, type EntryDetail, type FixRow, type FolderSummary } from '../../shared/items.ts';
import type { FixPage, QueryInput } from '../../shared/queries.ts';
import { zeroes } from '../../shared/totals.ts';
import { VERDICTS } from '../../shared/verdicts.ts';
import { passesFilter } from '../kinds/vault/entry-filter.ts';
import type { FixList } from '../kinds/vault/fix-list/fix-list.ts';
import { foldersHolding } from '../series/marks.ts';
import { alphabetical, pageOf } from './paging.ts';

const MOST_RELATED = 100;

type Query = QueryInput<'fixList'>;
type Order = (first: FixRow, second: FixRow) => number;

/** Sorting is stable and the list comes ranked, so ties fall by rank. */
const ORDERS: Record<NonNullable<Query['sort']>, Order> = {
  rank: () => 0,
  row: (first, second) => first.entry.row - second.entry.row,
  title: (first, second) => alphabetical(first.entry.title, second.entry.title),
  username: (first, second) => alphabetical(first.entry.username, second.entry.username),
  folder: (first, second) => alphabetical(first.entry.folder, second.entry.folder),
  verdict: (first, second) => VERDICTS.indexOf(first.verdict) - VERDICTS.indexOf(second.verdict),
};

const UNSHARED = 'Passwords that are not shared';

/** An entry is listed under each of its folders or owners. */
const GROUP_NAMES: Record<NonNullable<Query['groupBy']>, (row: FixRow) => string[]> = {
  password(row) {
    const [group] = groupsOf(row, 'reuseGroup');
    return [group ? `Shared password ${group}` : UNSHARED];
  },
  folder: ({ entry }) => entry.folders.map((folder) => folder || 'No folder'),
  owner: ({ entry }) => (entry.owners.length > 0 ? entry.owners : ['No owner']),
};

function groupsOf({ items }: FixRow, kind: 'reuseGroup' | 'similarGroup'): number[] {
  return items.flatMap(({ password }) => password?.[kind] ?? []);
}

function passes(row: FixRow, query: Query, search: string | undefined): boolean {
  const { title, site, username, folders, owners } = row.entry;
  return (
    (!query.toFixOnly || isOpen(row)) &&
    (!query.priority || row.priority === query.priority) &&
    (!query.verdict || row.items.some(({ verdict }) => verdict === query.verdict)) &&
    (!query.finding || row.findings.includes(query.finding)) &&
    passesFilter(row.entry, query) &&
    (!search ||
      [title, site, username, ...folders, ...owners].some((text) => text.toLowerCase().includes(search)))
  );
}

export function pageOfFixes(list: FixList, query: Query): FixPage {
  const search = query.search?.trim().toLowerCase();
  const sorted = list.rows.filter((row) => passes(row, query, search)).sort(ORDERS[query.sort ?? 'rank']);
  if (query.descending) sorted.reverse();

  const { groupBy } = query;
  const placed = sorted.flatMap((row) =>
    (groupBy ? GROUP_NAMES[groupBy](row) : ['']).map((name) => ({ name, row })),
  );
  // Groups come in the order of their first rows, so the most urgent group leads.
  const lines = [...Map.groupBy(placed, ({ name }) => name)]
    .sort(([first], [second]) => Number(first === UNSHARED) - Number(second === UNSHARED))
    .flatMap(([name, members]) => {
      const group = groupBy ? { name, size: members.length } : null;
      return members.map(({ row }) => ({ row, group }));
    });
  const page = pageOf(lines, query.after, query.limit);

  const priorities = zeroes(PRIORITIES);
  for (const { priority } of list.rows.filter(isOpen)) priorities[priority]++;
  return {
    rows: page.rows.map(({ row, group }) => ({ ...row, group })),
    next: page.next,
    total: sorted.length,
    priorities,
    owners: [...new Set(list.rows.flatMap(({ entry }) => entry.owners))].sort(alphabetical),
  };
}

export function entryDetail(list: FixList, rowNumber: number): EntryDetail {
  const row = list.rows.find(({ entry }) => entry.row === rowNumber);
  if (!row) {
    throw new UserError(
      'row-not-found',
      `The audit has no such entry: it has ${counted(list.rows.length, 'entry', 'entries')}.`,
      'Check the row number.',
    );
  }
  const sharing = (kind: 'reuseGroup' | 'similarGroup'): FixRow[] => {
    const own = groupsOf(row, kind);
    return list.rows.filter(
      (other) => other !== row && groupsOf(other, kind).some((group) => own.includes(group)),
    );
  };
  const same = new Set(sharing('reuseGroup'));
  const similar = sharing('similarGroup').filter((other) => !same.has(other));
  return {
    ...row,
    sharedWith: [...same].slice(0, MOST_RELATED).map(({ entry }) => entry),
    similarTo: similar.slice(0, MOST_RELATED).map(({ entry }) => entry),
    exposures: list.exposures.filter(({ id }) => row.exposureIds.includes(id)),
    ownMarks: list.marks.ofRow(rowNumber),
  };
}

export function folderSummaries({ rows, marks }: FixList): FolderSummary[] {
  const folders = new Map<string, FolderSummary>();
  for (const row of rows) {
    for (const folder of foldersHolding(row.entry)) {
      const summary = folders.get(folder) ?? { folder, entries: 0, toFix: 0, marks: marks.ofFolder(folder) };
      folders.set(folder, summary);
      summary.entries++;
      if (isOpen(row)) summary.toFix++;
    }
  }
  return [...folders.values()].sort((first, second) => alphabetical(first.folder, second.folder));
}
