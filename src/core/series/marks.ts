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
  /** The entry's own marks, or else its folders': each owner, critical if any is, out of scope only if all are. */
  applyingTo(entry: StoredEntry): Pick<Entry, 'owner' | 'owners' | 'critical' | 'inScope'>;
}

/** The folder itself, then each one that encloses it. */
export function foldersAround(folder: string): string[] {
  const folders = [folder];
  for (let end = folder.lastIndexOf('/'); end > 0; end = folder.lastIndexOf('/', end - 1))
    folders.push(folder.slice(0, end));
  return folders;
}

/** Each folder that holds the entry, directly or in a subfolder, once. */
export function foldersHolding({ folders }: Pick<Entry, 'folders'>): string[] {
  return [...new Set(folders.flatMap(foldersAround))];
}

function folderTarget(folder: string): string {
  return stableKey('folder', folder);
}

export function markReader(store: Store, audit: StoredAudit, entries: StoredEntry[]): MarkReader {
  const marks = readMarks(store.db, audit);
  const ofFolder = (folder: string): Marks => marks.get(folderTarget(folder)) ?? UNMARKED;
  const known = new Map<string, Marks>();
  /** Each mark comes from the innermost folder that has it. */
  function inherited(folder: string): Marks {
    const found =
      known.get(folder) ??
      foldersAround(folder)
        .map(ofFolder)
        .reduce((inner, outer) => ({
          owner: inner.owner ?? outer.owner,
          critical: inner.critical ?? outer.critical,
          inScope: inner.inScope ?? outer.inScope,
        }));
    known.set(folder, found);
    return found;
  }
  return {
    ofFolder,
    ofRow: (row) => marks.get(entries[row - 1]?.key ?? '') ?? UNMARKED,
    applyingTo({ key, folders }) {
      const own = marks.get(key) ?? UNMARKED;
      const around = folders.map(inherited);
      const owners =
        own.owner === null ? [...new Set(around.flatMap(({ owner }) => owner ?? []))] : [own.owner];
      return {
        owner: owners[0] ?? null,
        owners,
        critical: own.critical ?? around.some(({ critical }) => critical),
        inScope: own.inScope ?? around.some(({ inScope }) => inScope !== false),
      };
    },
  };
}

/** Marks all the targets, or none if one of them does not exist. */
export function setMarks(
  store: Store,
  audit: StoredAudit,
  target: QueryInput<'setMarks'>['target'],
  changes: Partial<Marks>,
): void {
  const entries = readEntries(store.db, audit.number);
  const folders = new Set('row' in target ? [] : 'folder' in target ? [target.folder] : target.folders);
  const existing = new Set(entries.flatMap(foldersHolding));
  const keys =
    'row' in target
      ? [entries[target.row - 1]?.key]
      : [...folders].map((folder) => (existing.has(folder) ? folderTarget(folder) : undefined));
  if (!keys.every((key) => key !== undefined)) {
    throw new UserError(
      'target-not-found',
      `The audit has no such ${'row' in target ? 'entry' : 'folder'}.`,
      "Marks go on a vault's entries and folders. Join a folder's levels with /, in the same letter case.",
    );
  }
  const cleaned = { ...changes, owner: scrubCardNumbers(changes.owner?.trim() ?? '') || null };
  const given = (Object.keys(UNMARKED) as (keyof Marks)[])
    .filter((name) => changes[name] !== undefined)
    .map((name) => [name, cleaned[name] ?? null] as const);
  inTransaction(store.db, () => {
    const saved = readMarks(store.db, audit);
    for (const key of keys)
      writeMarks(store.db, audit, key, { ...(saved.get(key) ?? UNMARKED), ...Object.fromEntries(given) });
    const what =
      'row' in target ? `Row ${target.row}` : folders.size === 1 ? 'A folder' : `${folders.size} folders`;
    const set = given.map(([name, value]) => describeMark(MARK_WORDS[name], value)).join(', ');
    logActivity(store, 'mark', audit.id, `${what}: ${set}.`);
  });
}

/** The log holds no names, so it does not say who an owner is. */
function describeMark(mark: string, value: string | boolean | null): string {
  if (typeof value === 'boolean') return value ? mark : `not ${mark}`;
  return value === null ? `“${mark}” cleared` : `${mark} assigned`;
}

/** Each is named by the newest audit of the series that has its folder or entry. */
export function marksToReview({ db }: Store, audit: StoredAudit): MarksToReview[] {
  const unnamed = readMarks(db, audit, 'to-review');
  const named: MarksToReview[] = [];
  const audits = auditsOfSeries(db, audit.seriesNumber).filter(({ demo }) => demo === audit.demo);
  for (const { id: auditId, number } of audits) {
    if (unnamed.size === 0) break;
    const name = (key: string, target: MarksToReview['target'], text: string): void => {
      const marks = unnamed.get(key);
      if (marks) named.push({ auditId, target, name: text, marks });
      unnamed.delete(key);
    };
    for (const { key, row, title, folders } of readEntries(db, number)) {
      for (const folder of foldersHolding({ folders }))
        name(folderTarget(folder), { folder }, folder || 'No folder');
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
