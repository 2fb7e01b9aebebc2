import { LIMITS } from '../limits.ts';
import { text } from './json/values.ts';
import type { VaultEntry } from './vault.ts';

const MAX_PATH_CHARACTERS = 1000;

/** Folders by ID, each with its parent's ID. */
export type FolderTree = Map<string, { name: string; parent: string }>;
export type FolderId = [path: string, id: string];

/** `keys` say under which key an export gives each folder's ID, name and parent. */
export function folderTree(
  folders: Iterable<unknown>,
  keys: Record<'id' | 'name' | 'parent', string>,
): FolderTree {
  const tree: FolderTree = new Map();
  for (const folder of folders) {
    const id = text(folder, keys.id);
    if (id) tree.set(id, { name: text(folder, keys.name), parent: text(folder, keys.parent) });
  }
  return tree;
}

export function folderPath(id: string, folders: FolderTree): string {
  const names: string[] = [];
  // The links may loop.
  let folder = folders.get(id);
  while (folder && names.length < LIMITS.nesting) {
    names.unshift(folder.name);
    folder = folders.get(folder.parent);
  }
  return joinFolders(names);
}

/** Every entry repeats its path, so an absurdly long one loses its outer levels. */
export function joinFolders(names: string[]): string {
  let length = 0;
  const lastDropped = names.findLastIndex((name) => (length += name.length + 1) > MAX_PATH_CHARACTERS);
  return names.slice(Math.min(lastDropped + 1, names.length - 1)).join('/');
}

export function idsInTree(folders: FolderTree): FolderId[] {
  return Array.from(folders.keys(), (id) => [folderPath(id, folders), id]);
}

/** Sets `folderIds` on every entry. A path that two folders share identifies neither, and gets no ID. */
export function withFolderIds(entries: VaultEntry[], folders: Iterable<FolderId>): VaultEntry[] {
  const ids = new Map<string, string>();
  for (const [path, id] of folders) if (path) ids.set(path, (ids.get(path) ?? id) === id ? id : '');
  const known = [...ids].filter(([, id]) => id !== '');
  if (known.length === 0) return entries;
  // No prototype, since a folder may be called "constructor".
  const folderIds = Object.fromEntries(known);
  Object.setPrototypeOf(folderIds, null);
  for (const entry of entries) entry.folderIds = folderIds;
  return entries;
}
