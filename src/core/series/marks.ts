import { UserError } from '../../shared/errors.ts';
import type { Entry } from '../../shared/items.ts';
import type { Marks } from '../../shared/marks.ts';
import type { QueryInput } from '../../shared/queries.ts';
import type { MarksToReview } from '../../shared/series.ts';
import { scrubCardNumbers } from '../scrub.ts';
import { logActivity } from '../store/activity.ts';
import { auditsOfSeries, type StoredAudit } from '../store/audits.ts';
import { inTransaction, type Store } from '../store/database.ts';
import { readEntries, type StoredEntry } from '../store/entries.ts';
import { labelOf } from '../store/item-rows.ts';
import { readMarks, setMarksReviewed, stableKey, writeMarks } from '../store/marks.ts';

const UNMARKED: Marks = { owner: null, critical: null, inScope: null };
const MARK_WORDS: Record<keyof Marks, string> = { owner: 'owner', critical: 'critical', inScope: 'in scope' };

export interface MarkReader {
  ofRow(row: number): Marks;
  ofFolder(folder: string): Marks;
  /** The entry's own marks, then those of its folders from the innermost out. */
  applyingTo(entry: StoredEntry): Pick<Entry, 'owner' | 'critical' | 'inScope'>;
}

/** The folder itself, then each one that encloses it. */
export function foldersAround(folder: string): string[] {
  const folders = [folder];
  for (let end = folder.lastIndexOf('/'); end > 0; end = folder.lastIndexOf('/', end - 1))
    folders.push(folder.slice(0, end));
  return folders;
}

function folderTarget(folder: string): string {
  return stableKey('folder', folder);
}

export function markReader(store: Store, audit: StoredAudit, entries: StoredEntry[]): MarkReader {
  const marks = readMarks(store.db, audit);
  const inherited = new Map<string, Marks[]>();
  const ofFolder = (folder: string): Marks => marks.get(folderTarget(folder)) ?? UNMARKED;
  return {
    ofFolder,
    ofRow: (row) => marks.get(entries[row - 1]?.key ?? '') ?? UNMARKED,
    applyingTo({ key, folder }) {
      const around = inherited.get(folder) ?? foldersAround(folder).map(ofFolder);
      inherited.set(folder, around);
      const layers = [marks.get(key) ?? UNMARKED, ...around];
      return {
        owner: layers.find(({ owner }) => owner !== null)?.owner ?? null,
        critical: layers.find(({ critical }) => critical !== null)?.critical ?? false,
        inScope: layers.find(({ inScope }) => inScope !== null)?.inScope ?? true,
      };
    },
  };
}

export function setMarks(
  store: Store,
  audit: StoredAudit,
  target: QueryInput<'setMarks'>['target'],
  changes: Partial<Marks>,
): void {
  const entries = readEntries(store.db, audit.number);
  const key =
    'row' in target
      ? entries[target.row - 1]?.key
      : entries.some(({ folder }) => foldersAround(folder).includes(target.folder)) &&
        folderTarget(target.folder);
  if (!key) {
    throw new UserError(
      'target-not-found',
      `The audit has no such ${'row' in target ? 'entry' : 'folder'}.`,
      "Marks go on a vault's entries and folders. Join a folder's levels with /, in the same letter case.",
    );
  }
  const given = (Object.keys(UNMARKED) as (keyof Marks)[]).filter((name) => changes[name] !== undefined);
  inTransaction(store.db, () => {
    const marks: Marks = {
      ...(readMarks(store.db, audit).get(key) ?? UNMARKED),
      ...Object.fromEntries(given.map((name) => [name, changes[name]])),
    };
    marks.owner = scrubCardNumbers(marks.owner?.trim() ?? '') || null;
    writeMarks(store.db, audit, key, marks);
    const set = given.map((name) => `${MARK_WORDS[name]}: ${describeMark(marks[name])}`).join(', ');
    logActivity(store, 'mark', audit.id, `${'row' in target ? `Row ${target.row}` : 'A folder'}: ${set}.`);
  });
}

function describeMark(value: string | boolean | null): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return value === null ? 'cleared' : 'set';
}

/** Each is named by the newest audit of the series that has its folder or entry. */
export function marksToReview({ db }: Store, audit: StoredAudit): MarksToReview[] {
  const unnamed = readMarks(db, audit, 'to-review');
  const named: MarksToReview[] = [];
  for (const { id: auditId, number } of auditsOfSeries(db, audit.seriesNumber).filter(
    ({ demo }) => demo === audit.demo,
  )) {
    if (unnamed.size === 0) break;
    const name = (key: string, target: MarksToReview['target'], text: string): void => {
      const marks = unnamed.get(key);
      if (marks) named.push({ auditId, target, name: text, marks });
      unnamed.delete(key);
    };
    for (const { key, row, title, folder: path } of readEntries(db, number)) {
      for (const folder of foldersAround(path)) name(folderTarget(folder), { folder }, folder || 'No folder');
      name(key, { row }, labelOf({ label: title, row }));
    }
  }
  return named;
}

export function confirmMarks(store: Store, audit: StoredAudit): void {
  inTransaction(store.db, () => {
    setMarksReviewed(store.db, audit);
    logActivity(
      store,
      'mark',
      audit.id,
      "The marks that had reached several series were confirmed for this audit's.",
    );
  });
}
