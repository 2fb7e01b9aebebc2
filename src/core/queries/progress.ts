// How far the work has got: in all, for each owner, and in each folder.
import type { FolderSummary } from '../../shared/items.ts';
import type { TableView } from '../../shared/table.ts';
import { isOpenStatus, type Tally, type TaskProgress } from '../../shared/tasks.ts';
import { foldersHolding } from '../series/mark-targets.ts';
import { markReader } from '../series/marks.ts';
import type { Db } from '../store/database.ts';
import { readMarks, taskOwners } from '../store/marks.ts';
import { countTasks, entryStatuses, type EntryStatus } from '../store/table-counts.ts';
import type { AuditScope, TableQuery } from '../store/table-query.ts';
import { alphabetical } from './paging.ts';
import { tableQuery } from './table.ts';

function tally(groups: Pick<EntryStatus, 'status' | 'overdue' | 'isFile' | 'count'>[]): Tally {
  const counts: Tally = { open: 0, unchanged: 0, overdue: 0, done: 0, decided: 0, fixed: 0 };
  for (const { status, overdue, isFile, count } of groups) {
    if (status && status !== 'gone') counts[status] += count;
    if (overdue) counts.overdue += count;
    if (isFile && (status === 'done' || status === 'unchanged')) counts.isFileDone = true;
  }
  return { ...counts, open: counts.open + counts.unchanged };
}

export function countProgress(db: Db, query: TableQuery): Omit<TaskProgress, 'owners'> {
  const groups = countTasks(db, query);
  const progress = { ...tally(groups), new: 0, priorities: { urgent: 0, high: 0, medium: 0, low: 0 } };
  for (const { status, priority, isNew, count } of groups) {
    if (priority && isOpenStatus(status)) progress.priorities[priority] += count;
    if (isNew) progress.new += count;
  }
  return progress;
}

export function progressOf(db: Db, scope: AuditScope, kind: TableView['kind']): TaskProgress {
  const query = tableQuery(db, scope, { kind });
  return {
    ...countProgress(db, query),
    owners: query.isEntry ? ownerTallies(db, query) : taskOwnerTallies(db, query),
  };
}

function taskOwnerTallies(db: Db, { scope, view }: TableQuery): TaskProgress['owners'] {
  const names = [...new Set(taskOwners(readMarks(db, scope)).values())].sort(alphabetical);
  return (names.length > 0 ? [...names, ''] : []).map((owner) => ({
    owner: owner || null,
    ...tally(countTasks(db, tableQuery(db, scope, { ...view, owner }))),
  }));
}

function ownerTallies(db: Db, query: TableQuery): TaskProgress['owners'] {
  const { audit, others } = query.scope;
  if (![...readMarks(db, audit).values()].some(({ owner }) => owner)) return [];
  const marks = new Map([audit, ...others].map((one) => [one.number, markReader(db, one)]));
  const shares = entryStatuses(db, query).flatMap((entry) => {
    const owners = marks.get(entry.audit)?.applyingTo(entry).owners ?? [];
    return (owners.length > 0 ? owners : ['']).map((owner) => ({ ...entry, owner }));
  });
  const owned = Map.groupBy(shares, ({ owner }) => owner);
  const names = [...owned.keys()].filter(Boolean).sort(alphabetical);
  if (names.length > 0 && owned.has('')) names.push('');
  return names.map((owner) => ({ owner: owner || null, ...tally(owned.get(owner) ?? []) }));
}

/** The folders of the audit's own file. */
export function folderSummaries(db: Db, scope: AuditScope): FolderSummary[] {
  const query = tableQuery(db, scope);
  const marks = markReader(db, scope.audit);
  const folders = new Map<string, FolderSummary>();
  for (const entry of query.isEntry ? entryStatuses(db, query) : []) {
    for (const folder of entry.audit === scope.audit.number ? foldersHolding(entry) : []) {
      const summary = folders.get(folder) ?? { folder, entries: 0, toFix: 0, marks: marks.ofFolder(folder) };
      folders.set(folder, summary);
      summary.entries++;
      if (isOpenStatus(entry.status)) summary.toFix++;
    }
  }
  return [...folders.values()].sort((first, second) => alphabetical(first.folder, second.folder));
}
