// Where workspaces are. The default one is the data folder itself, and each other is a folder under `workspaces`,
// named by a random ID, so that a workspace's name is never part of a path.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { systemCode, UserError } from '../../shared/errors.ts';
import { tidyName, type WorkspaceInfo } from '../../shared/workspaces.ts';
import { renameOver } from '../rename-over.ts';

export const WORKSPACE_FILE = 'workspace.json';
export const WORKSPACES_FOLDER = 'workspaces';
const DEFAULT_ID = 'default';

/** How a workspace's data key is found. Neither part is a secret. */
export interface KeyPlace {
  /** The name of its entry in the keychain. */
  keyEntry: string;
  /** Derives it from EXPOSURE_AUDIT_DATA_KEY. With null, that key is used as it is. */
  keySalt: string | null;
}

/** What `workspace.json` holds. */
interface Stored extends KeyPlace {
  name: string;
  /** Where its key was before a restore began. After a kill, the database may still be under that one. */
  former?: KeyPlace;
}

export interface Workspace extends WorkspaceInfo, Stored {
  folder: string;
}

/** The default workspace has no file until it is renamed or restored into. */
export const DEFAULT_WORKSPACE: Stored = { name: 'Default', keyEntry: 'data-key', keySalt: null };

/** The data folder that a workspace's folder belongs to, which holds what all workspaces share. */
export function homeOf(folder: string): string {
  const parent = dirname(folder);
  const nested = basename(parent) === WORKSPACES_FOLDER && existsSync(join(folder, WORKSPACE_FILE));
  return nested && /^[\da-f]{16}$/.test(basename(folder)) ? dirname(parent) : folder;
}

/** The workspace as it is on disk now, since another process may have renamed it or restored into it. */
export function workspaceAt(folder: string): Workspace {
  const isDefault = homeOf(folder) === folder;
  return { ...readStored(folder), id: isDefault ? DEFAULT_ID : basename(folder), isDefault, folder };
}

/** Every workspace: the default one first, and then by name. */
export function listWorkspaces(home: string): Workspace[] {
  const parent = join(home, WORKSPACES_FOLDER);
  const others = (existsSync(parent) ? readdirSync(parent) : [])
    .map((id) => join(parent, id))
    .filter((folder) => homeOf(folder) !== folder)
    .map(workspaceAt);
  return [workspaceAt(home), ...others.sort((first, second) => first.name.localeCompare(second.name))];
}

/** Letter case and spacing do not tell names apart. An ID serves too, so "default" always finds the default one. */
export function answersTo({ id, name }: WorkspaceInfo, given: string): boolean {
  return [id, tidyName(name).toLowerCase()].includes(tidyName(given).toLowerCase());
}

/** Finds a workspace by name or ID. With neither, gives the default one. */
export function findWorkspace(home: string, given: string | undefined): Workspace {
  if (given === undefined) return workspaceAt(home);
  const found = listWorkspaces(home).find((workspace) => answersTo(workspace, given));
  if (found) return found;
  throw new UserError(
    'workspace-not-found',
    'There is no workspace of that name.',
    'Check --workspace and EXPOSURE_AUDIT_WORKSPACE against "exposure-audit workspace list".',
  );
}

export function describeWorkspace({ id, name, isDefault }: WorkspaceInfo): WorkspaceInfo {
  return { id, name, isDefault };
}

/** Writes `workspace.json`, whole or not at all. The caller holds the lock on the list of workspaces. */
export function saveWorkspace({
  folder,
  name,
  keyEntry,
  keySalt,
  former,
}: Stored & { folder: string }): void {
  const path = join(folder, WORKSPACE_FILE);
  writeFileSync(`${path}.new`, JSON.stringify({ name, keyEntry, keySalt, former }), {
    mode: 0o600,
    flush: true,
  });
  renameOver(`${path}.new`, path);
}

function keyPlaceIn(value: unknown): KeyPlace | undefined {
  const { keyEntry, keySalt } = (value ?? {}) as Record<string, unknown>;
  const saltFits = keySalt === null || typeof keySalt === 'string';
  return typeof keyEntry === 'string' && saltFits ? { keyEntry, keySalt } : undefined;
}

function readStored(folder: string): Stored {
  const path = join(folder, WORKSPACE_FILE);
  try {
    const stored = JSON.parse(readFileSync(path, 'utf8')) as Record<string, unknown>;
    const { name } = stored;
    const place = keyPlaceIn(stored);
    if (typeof name === 'string' && place) return { name, ...place, former: keyPlaceIn(stored.former) };
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(systemCode(error) ?? '')) return DEFAULT_WORKSPACE;
  }
  // Carrying on would use another workspace's key.
  throw new UserError(
    'workspace-damaged',
    `${path}, which names a workspace and its data key, cannot be read.`,
    'Check that you may read it. If it is damaged, put back a copy, or move its folder aside and restore a backup.',
  );
}
