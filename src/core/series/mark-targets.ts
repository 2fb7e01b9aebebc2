// Marks are stored under a digest of the entry or folder that they were first put on. This follows each of those from
// file to file, so that a mark outlasts a change of name or format, and never passes to a namesake.
import type { Marks } from '../../shared/marks.ts';
import { memoize } from '../memoize.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { isMadeOfNames, type StoredEntry } from '../store/entries.ts';
import { readMarks, readMarkTargets, stableKey, writeMarkTargets, type MarkTarget } from '../store/marks.ts';

const UNMARKED: Marks = { owner: null, critical: null, inScope: null };

/** Follows a target that is probably, but not surely, the same. */
const UNSURE = '~';
/** Follows a target that another entry or folder already has. */
const ANOTHER = '@';

/** The folder itself, then each one that encloses it. */
export function foldersAround(folder: string): string[] {
  const folders = [folder];
  for (let end = folder.lastIndexOf('/'); end > 0; end = folder.lastIndexOf('/', end - 1))
    folders.push(folder.slice(0, end));
  return folders;
}

/** Each folder that holds the entry, directly or in a subfolder, once. */
export function foldersHolding({ folders }: Pick<StoredEntry, 'folders'>): string[] {
  return [...new Set(folders.flatMap(foldersAround))];
}

function folderTarget(folder: string): string {
  return stableKey('folder', folder);
}

/** A target that is not surely the same takes over every mark but those that lower the risk. */
export function marksOn(marks: Map<string, Marks>, target: string): Marks {
  const own = marks.get(target);
  if (own || !target.includes(UNSURE)) return own ?? UNMARKED;
  const { owner, critical, inScope } = marksOn(marks, target.slice(0, target.lastIndexOf(UNSURE)));
  return { owner, critical: critical || null, inScope: inScope || null };
}

export interface FileTargets {
  ofEntry(key: string): string;
  ofFolder(folder: string): string;
  exportIdOf(folder: string): string | null;
}

export function targetsOf(db: Db, file: number): FileTargets {
  const stored = readMarkTargets(db, file);
  const digestOf = memoize(folderTarget);
  return {
    ofEntry: (key) => stored.get(key)?.lasting ?? key,
    ofFolder: (folder) => stored.get(digestOf(folder))?.lasting ?? digestOf(folder),
    exportIdOf: (folder) => stored.get(digestOf(folder))?.exportId ?? null,
  };
}

/** Records the IDs that the export gives to the folders of these entries. */
export function saveFolderIds(
  db: Db,
  file: number,
  entries: StoredEntry[],
  ids: Record<string, string>,
): void {
  const targets = [...new Set(entries.flatMap(foldersHolding))]
    .filter((folder) => Object.hasOwn(ids, folder))
    .map((folder): MarkTarget => {
      const target = folderTarget(folder);
      return { target, exportId: stableKey('id', ids[folder] ?? ''), lasting: target };
    });
  writeMarkTargets(db, file, targets);
}

/** An entry of an earlier file, with that file's targets. */
export interface EarlierEntry {
  entry: StoredEntry;
  targets: FileTargets;
}

export type EntryPair = [before: EarlierEntry | undefined, after: StoredEntry | undefined, isSure?: boolean];

export function followTargets(db: Db, audit: StoredAudit, pairs: EntryPair[]): void {
  if (!pairs.some(([before]) => before)) return;
  const targets = [...followEntries(db, audit, pairs), ...followFolders(db, audit, pairs)];
  writeMarkTargets(
    db,
    audit.firstAudit,
    targets.filter(({ target, lasting }) => target !== lasting),
  );
}

function followEntries(db: Db, audit: StoredAudit, pairs: EntryPair[]): MarkTarget[] {
  const file = audit.firstAudit;
  const marks = readMarks(db, audit);
  const taken = new Set(pairs.map(([before]) => before?.targets.ofEntry(before.entry.key)));
  return pairs.flatMap(([before, after, isSure]) => {
    if (!after) return [];
    const { key } = after;
    let lasting = key;
    if (before) lasting = before.targets.ofEntry(before.entry.key) + (isSure ? '' : UNSURE + file);
    else if (taken.has(key)) lasting += ANOTHER + file;
    // An entry with these names was marked once and then left the export.
    else if (marks.has(key) && isMadeOfNames({ ...after, label: after.title })) lasting += UNSURE + file;
    return { target: key, exportId: null, lasting };
  });
}

/**
 * Finds each folder in the earlier files: by the export's ID, or else by name, or else by where most of its entries
 * were.
 */
function followFolders(db: Db, audit: StoredAudit, pairs: EntryPair[]): MarkTarget[] {
  const file = audit.firstAudit;
  const own = targetsOf(db, file);
  const earlier = new Map<string, FileTargets>();
  /** For each folder of the file, the folder that each of its entries was in. */
  const origins = new Map<string, (string | undefined)[]>();
  for (const [before, after] of pairs) {
    if (before) for (const folder of foldersHolding(before.entry)) earlier.set(folder, before.targets);
    for (const [index, path] of after?.folders.entries() ?? []) {
      const was = foldersAround(before?.entry.folders[index] ?? '');
      for (const [depth, folder] of foldersAround(path).entries())
        (origins.get(folder) ?? origins.set(folder, []).get(folder))?.push(was[depth]);
    }
  }
  const byId = new Map([...earlier].map(([folder, targets]) => [targets.exportIdOf(folder), folder]));
  byId.delete(null);
  const claimed = new Set([...origins.keys()].map((folder) => byId.get(own.exportIdOf(folder))));
  const lastingOf = (folder: string): string => earlier.get(folder)?.ofFolder(folder) ?? folderTarget(folder);
  const taken = new Set([...earlier.keys()].map(lastingOf));

  function follow(folder: string, from: (string | undefined)[]): string {
    const sameId = byId.get(own.exportIdOf(folder));
    if (sameId !== undefined) return lastingOf(sameId);
    if (earlier.has(folder) && !claimed.has(folder)) return lastingOf(folder);
    const [former] =
      [...Map.groupBy(from, (name) => name)].find(([, same]) => same.length > from.length / 2) ?? [];
    if (folder && former && audit.extent === 'whole' && !origins.has(former) && !claimed.has(former))
      return lastingOf(former) + UNSURE + file;
    const target = folderTarget(folder);
    return taken.has(target) ? target + ANOTHER + file : target;
  }

  return [...origins].map(([folder, from]) => ({
    target: folderTarget(folder),
    exportId: own.exportIdOf(folder),
    lasting: follow(folder, from),
  }));
}
