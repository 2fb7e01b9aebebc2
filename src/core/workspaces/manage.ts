// Creating, renaming and deleting workspaces.
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import { MAX_WORKSPACE_NAME, tidyName } from '../../shared/workspaces.ts';
import { scrubCardNumbers } from '../scrub.ts';
import { newKeyEntry, type KeyStores } from '../secrets/data-key.ts';
import { findKeyFile, removeKeyFile } from '../secrets/key-files.ts';
import { removeEntry } from '../secrets/keychain.ts';
import { inspectDatabase } from '../store/cipher.ts';
import { lockDatabase } from '../store/database-lock.ts';
import { DATABASE_FILE } from '../store/database.ts';
import { waitForLock } from '../store/locks.ts';
import { syncFolder } from '../store/private-file.ts';
import { foldersSetAside } from '../store/set-aside.ts';
import {
  answersTo,
  findWorkspace,
  homeOf,
  listWorkspaces,
  saveWorkspace,
  WORKSPACE_FILE,
  WORKSPACES_FOLDER,
  workspaceAt,
  type KeyPlace,
  type Workspace,
} from './workspace.ts';

export { workspaceInUse } from '../store/database-lock.ts';

const LIST_WAIT_MS = 60_000;

/** Held while a `workspace.json` is written, so that no name is taken twice and no change is lost. */
async function lockWorkspaces(home: string): Promise<Disposable> {
  const lock = await waitForLock(home, WORKSPACES_FOLDER, LIST_WAIT_MS);
  if (lock) return lock;
  throw new UserError(
    'workspaces-busy',
    'Another window or terminal is changing the workspaces.',
    'Let it finish, and try again.',
  );
}

/** Makes the workspace's folder. Its database and its key are made when they are first needed. */
export async function createWorkspace(home: string, given: string): Promise<Workspace> {
  using _lock = await lockWorkspaces(home);
  const name = freeName(given, listWorkspaces(home));
  const id = randomBytes(8).toString('hex');
  const folder = join(home, WORKSPACES_FOLDER, id);
  const workspace = { id, name, isDefault: false, folder, keyEntry: newKeyEntry(), keySalt: id };
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  saveWorkspace(workspace);
  return workspace;
}

export async function renameWorkspace(home: string, which: string, to: string): Promise<Workspace> {
  using _lock = await lockWorkspaces(home);
  const workspace = findWorkspace(home, which);
  const others = listWorkspaces(home).filter(({ id }) => id !== workspace.id);
  const renamed = { ...workspace, name: freeName(to, others) };
  saveWorkspace(renamed);
  return renamed;
}

export async function saveKeyPlace(
  folder: string,
  { keyEntry, keySalt }: KeyPlace,
  former?: KeyPlace,
): Promise<void> {
  using _lock = await lockWorkspaces(homeOf(folder));
  saveWorkspace({ ...workspaceAt(folder), keyEntry, keySalt, former });
  syncFolder(folder);
}

function freeName(given: string, others: Workspace[]): string {
  const name = tidyName(given);
  const unseen = /[\p{Cc}\p{Cs}\p{Bidi_Control}]|^\p{Default_Ignorable_Code_Point}*$/u;
  if (name.length > MAX_WORKSPACE_NAME || unseen.test(name) || scrubCardNumbers(name) !== name) {
    throw new UserError(
      'bad-workspace-name',
      `A workspace's name is 1 to ${MAX_WORKSPACE_NAME} characters, with no control character and no card number.`,
      "Use the client's or the organisation's name.",
    );
  }
  if (others.some((other) => answersTo(other, name)))
    throw new UserError('workspace-exists', 'A workspace already goes by that name.', 'Choose another.');
  return name;
}

/** Throws unless `deleteWorkspace` could go ahead now. */
export function checkDeletable(workspace: Workspace): void {
  refuseDefault(workspace);
  lockDatabase(workspace.folder)[Symbol.dispose]();
}

function refuseDefault({ isDefault }: Workspace): void {
  if (!isDefault) return;
  throw new UserError(
    'default-workspace',
    'The default workspace cannot be deleted.',
    'Delete its audits one by one instead.',
  );
}

/**
 * Removes its key and its files. `close` ends the caller's own connections to its database. Gives a sentence when
 * there is no keychain to remove the key from, and null otherwise. A kill half-way leaves it in the list, to be
 * deleted again.
 */
export async function deleteWorkspace(
  { keychain, keyFolder }: KeyStores,
  workspace: Workspace,
  typedName: string,
  close?: () => unknown,
): Promise<string | null> {
  refuseDefault(workspace);
  if (tidyName(typedName) !== workspace.name) {
    throw new UserError(
      'workspace-unconfirmed',
      "That is not the workspace's name, so nothing was deleted.",
      'Type it exactly as it is shown.',
    );
  }
  await close?.();
  const { folder } = workspace;
  using _list = await lockWorkspaces(homeOf(folder));
  // Read again, since a restore may have changed its key while the name was being typed.
  const { keyEntry } = findWorkspace(homeOf(folder), workspace.id);
  let note: string | null = null;
  {
    using _database = lockDatabase(folder);
    await removeEntry(keychain, keyEntry).catch((error: unknown) => {
      if (keychain.state() !== 'missing') throw error;
      note = `No keychain is available. If one holds this workspace's data key, remove its entry "${keyEntry}".`;
    });
    for (const place of [folder, ...foldersSetAside(folder)]) {
      const keyFile = findKeyFile(keyFolder, inspectDatabase(join(place, DATABASE_FILE)).fits);
      if (keyFile) removeKeyFile(keyFile);
    }
  }
  for (const name of readdirSync(folder))
    if (name !== WORKSPACE_FILE) rmSync(join(folder, name), { recursive: true, force: true });
  rmSync(folder, { recursive: true, force: true });
  return note;
}
