import { UserError } from '../../shared/errors.ts';
import type { Entry } from '../../shared/items.ts';
import type { Marks } from '../../shared/marks.ts';
import type { MarksToReview } from '../../shared/series.ts';
import type { SuggestionCode } from '../../shared/suggestions.ts';
import { scrubCardNumbers } from '../scrub.ts';
import { logActivity } from '../store/activity.ts';
import { auditsOfSeries, type StoredAudit } from '../store/audits.ts';
import { inTransaction, type Db, type Store } from '../store/database.ts';
import { readEntries, type StoredEntry } from '../store/entries.ts';
import { labelOf } from '../store/item-rows.ts';
import { ownerKey, readMarks, setMarksReviewed, writeMarks } from '../store/marks.ts';
import { foldersAround, foldersHolding, marksOn, targetsOf, type FileTargets } from './mark-targets.ts';

const MARK_WORDS = { owner: 'owner', critical: 'critical', inScope: 'in scope' };

/** The targets whose marks bear on an entry: its own, and for each of its folders those from there outwards. */
export interface EntryTargets {
  own: string;
  folders: string[][];
}

export function entryTargets(
  targets: FileTargets,
  { key, folders }: Pick<StoredEntry, 'key' | 'folders'>,
): EntryTargets {
  return {
    own: targets.ofEntry(key),
    folders: folders.map((folder) => foldersAround(folder).map((name) => targets.ofFolder(name))),
  };
}

export type AppliedMarks = Pick<Entry, 'owner' | 'owners' | 'critical' | 'inScope'>;

/** The entry's own marks, or else its folders': each owner, critical if any is, out of scope only if all are. */
export function appliedMarks(marks: Map<string, Marks>, targets: EntryTargets): AppliedMarks {
  const own = marksOn(marks, targets.own);
  // Each mark comes from the innermost folder that has it.
  const around = targets.folders.map((path) =>
    path
      .map((target) => marksOn(marks, target))
      .reduce((inner, outer) => ({
        owner: inner.owner ?? outer.owner,
        critical: inner.critical ?? outer.critical,
        inScope: inner.inScope ?? outer.inScope,
      })),
  );
  const owners = own.owner === null ? [...new Set(around.flatMap(({ owner }) => owner ?? []))] : [own.owner];
  return {
    owner: owners[0] ?? null,
    owners,
    critical: own.critical ?? around.some(({ critical }) => critical),
    inScope: own.inScope ?? around.some(({ inScope }) => inScope !== false),
  };
}

/** An empty folder stands for the entries in no folder, and an empty owner for those with no owner. */
export interface EntryFilter {
  folder?: string;
  owner?: string;
}

export function isSameOwner(one: string, other: string): boolean {
  return one === other || (one.includes('@') && ownerKey(one) === ownerKey(other));
}

export function passesFilter(
  entry: Pick<Entry, 'folders' | 'owners'>,
  { folder, owner }: EntryFilter,
): boolean {
  return (
    (folder === undefined || foldersHolding(entry).includes(folder)) &&
    (owner === undefined ||
      (owner === '' ? entry.owners.length === 0 : entry.owners.some((one) => isSameOwner(one, owner))))
  );
}

export interface MarkReader {
  ofEntry(key: string): Marks;
  ofFolder(folder: string): Marks;
  applyingTo(entry: Pick<StoredEntry, 'key' | 'folders'>): AppliedMarks;
  /** On the entry, or on any folder around it. */
  dismissedFor(entry: Pick<StoredEntry, 'key' | 'folders'>): SuggestionCode[];
}

export function markReader(db: Db, audit: StoredAudit): MarkReader {
  const marks = readMarks(db, audit);
  const targets = targetsOf(db, audit.firstAudit);
  return {
    ofEntry: (key) => marksOn(marks, targets.ofEntry(key)),
    ofFolder: (folder) => marksOn(marks, targets.ofFolder(folder)),
    applyingTo: (entry) => appliedMarks(marks, entryTargets(targets, entry)),
    dismissedFor(entry) {
      const { own, folders } = entryTargets(targets, entry);
      return [own, ...folders.flat()].flatMap((target) => marksOn(marks, target).dismissed ?? []);
    },
  };
}

/** The targets of the named folders or entries of a vault. It refuses them all if one does not exist. */
export function namedTargets(
  db: Db,
  audit: StoredAudit,
  named: { folders: string[] } | { rows: number[] },
): string[] {
  const entries = readEntries(db, audit.number);
  const existing = new Set(entries.flatMap(foldersHolding));
  const targets = targetsOf(db, audit.firstAudit);
  const keys =
    'rows' in named
      ? named.rows.map((row) => entries[row - 1]).map((entry) => entry && targets.ofEntry(entry.key))
      : named.folders.map((folder) => (existing.has(folder) ? targets.ofFolder(folder) : undefined));
  if (keys.every((key) => key !== undefined)) return [...new Set(keys)];
  throw new UserError(
    'target-not-found',
    `The audit has no such ${'rows' in named ? 'entry' : 'folder'}.`,
    "Marks go on a vault's entries and folders. Join a folder's levels with /, in the same letter case.",
  );
}

/** `what` names the targets for the log. */
export function setMarks(
  store: Store,
  audit: StoredAudit,
  keys: string[],
  what: string,
  changes: Partial<Marks>,
): void {
  const cleaned = { ...changes, owner: scrubCardNumbers(changes.owner?.trim() ?? '') || null };
  const given = (Object.keys(MARK_WORDS) as (keyof typeof MARK_WORDS)[])
    .filter((name) => changes[name] !== undefined)
    .map((name) => [name, cleaned[name] ?? null] as const);
  inTransaction(store.db, () => {
    const saved = readMarks(store.db, audit);
    const added = changes.dismissed;
    for (const key of keys) {
      const before = marksOn(saved, key);
      const dismissed =
        added?.length === 0 ? [] : [...new Set([...(before.dismissed ?? []), ...(added ?? [])])];
      writeMarks(store.db, audit, key, {
        ...before,
        ...Object.fromEntries(given),
        dismissed: dismissed.length > 0 ? dismissed : undefined,
      });
    }
    const set = [
      ...given.map(([name, value]) => describeMark(MARK_WORDS[name], value)),
      ...(added ? [`suggestions ${added.length > 0 ? 'dismissed' : 'brought back'}`] : []),
    ].join(', ');
    logActivity(store, 'mark', audit.id, `${what}: ${set}.`);
  });
}

/** The log holds no names, so it does not say who an owner is. */
function describeMark(mark: string, value: string | boolean | null): string {
  if (typeof value === 'boolean') return value ? mark : `not ${mark}`;
  return value === null ? `“${mark}” cleared` : `${mark} assigned`;
}

/** Each mark is named by the newest audit of the series that has its folder or entry. */
export function marksToReview({ db }: Store, audit: StoredAudit): MarksToReview[] {
  const unnamed = readMarks(db, audit, 'to-review');
  const named: MarksToReview[] = [];
  const audits = auditsOfSeries(db, audit.seriesNumber).filter(({ demo }) => demo === audit.demo);
  for (const { id: auditId, number, firstAudit } of audits) {
    if (unnamed.size === 0) break;
    const targets = targetsOf(db, firstAudit);
    const name = (key: string, target: MarksToReview['target'], text: string): void => {
      const marks = unnamed.get(key);
      if (marks) named.push({ auditId, target, name: text, marks });
      unnamed.delete(key);
    };
    for (const { key, row, title, folders } of readEntries(db, number)) {
      for (const folder of foldersHolding({ folders }))
        name(targets.ofFolder(folder), { folder }, folder || 'No folder');
      name(targets.ofEntry(key), { row }, labelOf({ label: title, row }));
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
