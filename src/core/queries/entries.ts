import { UserError } from '../../shared/errors.ts';
import { counted } from '../../shared/format.ts';
import { isOpen, type EntryDetail, type FixRow, type FolderSummary } from '../../shared/items.ts';
import type { FixList } from '../kinds/vault/fix-list/fix-list.ts';
import { foldersHolding } from '../series/marks.ts';
import { alphabetical } from './paging.ts';

const MOST_RELATED = 100;

function groupsOf({ items }: FixRow, kind: 'reuseGroup' | 'similarGroup'): number[] {
  return items.flatMap(({ password }) => password?.[kind] ?? []);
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
