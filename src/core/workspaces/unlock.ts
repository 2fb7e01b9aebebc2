// Finds the keys of a workspace, and brings its database under the right one: a new database is made, a plain one is
// encrypted, and one under a key file moves to the data key.
import { join } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import { removeAbandonedStaging } from '../backup/staging.ts';
import {
  findDataKey,
  presentDataKey,
  type KeyStores,
  type LastingKey,
  type WorkspaceKeys,
} from '../secrets/data-key.ts';
import { findKeyFile, removeKeyFile, saveKeyFile, type KeyFile } from '../secrets/key-files.ts';
import { closedKeychain, keychainError } from '../secrets/keychain.ts';
import { databaseKeyOf, keyId, newKey } from '../secrets/keys.ts';
import { inspectDatabase, type DatabaseFile } from '../store/cipher.ts';
import { DATABASE_FILE, openAsItIs } from '../store/database.ts';
import { waitForLock } from '../store/locks.ts';
import { knownVersion } from '../store/migrate.ts';
import { MIGRATIONS } from '../store/migrations/index.ts';
import { changeDatabaseKey, createDatabase } from '../store/replace.ts';
import { carryOverSettings } from '../store/shared-settings.ts';
import { saveKeyPlace } from './manage.ts';
import { listWorkspaces, workspaceAt, type Workspace } from './workspace.ts';

export { changeDatabaseKey };

export interface UnlockOptions {
  /** Takes the key at hand, though the latest audit used another. */
  usePresentKey?: boolean;
  /** Changes the database's key. That copies the whole database, so the app does it in another process. */
  changeKey?: (...args: Parameters<typeof changeDatabaseKey>) => void | Promise<void>;
}

interface Unlocking extends Required<UnlockOptions> {
  stores: KeyStores;
  workspace: Workspace;
}

/** Call it only while this process has no connection to the workspace's database. */
export async function unlockWorkspace(
  stores: KeyStores,
  folder: string,
  { usePresentKey = false, changeKey = changeDatabaseKey }: UnlockOptions = {},
): Promise<WorkspaceKeys> {
  using _lock = await lockKeys(folder);
  const unlocking = { stores, workspace: workspaceAt(folder), usePresentKey, changeKey };
  const file = databaseIn(folder);
  if (file.form === 'none') return await create(unlocking);
  if (file.form === 'plain') return await encrypt(unlocking);
  const keyFile = findKeyFile(stores.keyFolder, file.fits);
  return await (keyFile ? openWithKeyFile(unlocking, keyFile) : openWithDataKey(unlocking, file));
}

/** Held while a workspace's keys are looked for, made or changed. */
export function lockKeys(folder: string): Promise<Disposable | undefined> {
  return waitForLock(folder, 'data-key', Infinity);
}

export function databaseIn(folder: string): DatabaseFile {
  return inspectDatabase(join(folder, DATABASE_FILE));
}

/** The ID of the key that the latest audit with a lasting key used. */
export function latestKeyId(folder: string, databaseKey: string | null): string | undefined {
  using db = openAsItIs(folder, databaseKey);
  if (knownVersion(db, MIGRATIONS) === 0) return undefined;
  return db
    .prepare<[], string>(
      `SELECT facts ->> 'keyId' FROM audits WHERE facts ->> 'lastingKey' ORDER BY number DESC`,
    )
    .pluck()
    .get();
}

function keysOf(key: LastingKey | undefined, keyFile?: KeyFile, notes: string[] = []): WorkspaceKeys {
  const hex = key?.hex ?? newKey();
  return {
    dataKey: { hex, lasting: key !== undefined },
    origin: key?.origin ?? 'memory',
    databaseKey: keyFile?.databaseKey ?? databaseKeyOf(hex),
    keyFile: keyFile?.path ?? null,
    notes,
  };
}

/** A new database's data key, or undefined with no keychain. A locked one may hold the key, so that throws. */
async function firstKey({ stores, workspace }: Unlocking): Promise<LastingKey | undefined> {
  const key = await presentDataKey(stores, workspace);
  if (!key && stores.keychain.state() === 'locked') throw keychainError('locked');
  return key;
}

/** The key file is written first, so that no kill leaves a database without its key. */
async function putUnder(
  { stores, workspace }: Unlocking,
  key: LastingKey | undefined,
  needsFile: boolean,
  write: (databaseKey: string) => void | Promise<void>,
): Promise<WorkspaceKeys> {
  const databaseKey = key ? databaseKeyOf(key.hex) : newKey();
  const keyFile = needsFile ? saveKeyFile(stores.keyFolder, databaseKey) : undefined;
  try {
    await write(databaseKey);
  } catch (error) {
    if (keyFile && !databaseIn(workspace.folder).fits(databaseKey)) removeKeyFile(keyFile);
    throw error;
  }
  return keysOf(key, keyFile);
}

async function create(unlocking: Unlocking): Promise<WorkspaceKeys> {
  const { folder } = unlocking.workspace;
  const key = await firstKey(unlocking);
  carryOverSettings(folder);
  return putUnder(unlocking, key, !key, (databaseKey) => createDatabase(folder, databaseKey));
}

async function encrypt(unlocking: Unlocking): Promise<WorkspaceKeys> {
  const { stores, workspace, usePresentKey, changeKey } = unlocking;
  const { folder, name } = workspace;
  const used = latestKeyId(folder, null);
  const own = used ? await findDataKey(stores, workspace, (hex) => keyId(hex) === used) : undefined;
  if (used && !own && !usePresentKey) throw await ownKeyNeeded(stores);
  const key = own ?? (await firstKey(unlocking));
  // Until an audit has used it, the variable may be a stray one, and the owner must still get in without it.
  const needsFile = !key || (key.origin === 'environment' && !own && !usePresentKey);
  if (workspace.isDefault) carryOverSettings(folder);
  removeAbandonedStaging(folder);
  const keys = await putUnder(unlocking, key, needsFile, (to) => changeKey(folder, null, to));
  const where = keys.keyFile ? ` Its key is in ${keys.keyFile}, which must be kept.` : '';
  const note = `The workspace “${name}” is now encrypted.${where} Keep a copy of its recovery key, which "exposure-audit key show" gives.`;
  return { ...keys, notes: [note] };
}

async function openWithKeyFile(unlocking: Unlocking, keyFile: KeyFile): Promise<WorkspaceKeys> {
  const { stores, workspace, usePresentKey, changeKey } = unlocking;
  // The recovery key of such a workspace is its database key. As a data key, it would be a data key in a file.
  if (stores.variable === keyFile.databaseKey) return keysOf(undefined, keyFile);
  const present = await presentDataKey(stores, workspace);
  if (!present) return keysOf(undefined, keyFile);

  const used = latestKeyId(workspace.folder, keyFile.databaseKey);
  const own = [present.hex, stores.variable].find((hex) => hex && keyId(hex) === used);
  const key = { ...present, hex: own ?? present.hex };
  if (!own && !usePresentKey && (used || key.origin === 'environment')) return keysOf(key, keyFile);

  const databaseKey = databaseKeyOf(key.hex);
  try {
    if (databaseKey !== keyFile.databaseKey)
      await changeKey(workspace.folder, keyFile.databaseKey, databaseKey);
  } catch (error) {
    // The file still serves, and the next start tries again.
    if (usePresentKey || !databaseIn(workspace.folder).fits(keyFile.databaseKey)) throw error;
    return keysOf(key, keyFile);
  }
  removeKeyFile(keyFile);
  const holder = key.origin === 'keychain' ? 'a key in the keychain' : 'EXPOSURE_AUDIT_DATA_KEY';
  return keysOf(key, undefined, [
    `The workspace “${workspace.name}” is now under ${holder}, and its key file is gone. Keep a copy of its new recovery key, which "exposure-audit key show" gives.`,
  ]);
}

async function openWithDataKey({ stores, workspace }: Unlocking, file: DatabaseFile): Promise<WorkspaceKeys> {
  const { variable } = stores;
  if (variable && file.fits(variable)) return { ...keysOf(undefined), databaseKey: variable };
  const key = await findDataKey(stores, workspace, (hex) => file.fits(databaseKeyOf(hex)));
  if (!key) throw await keyNeeded(stores, file);
  if (key.place === workspace.former) await saveKeyPlace(workspace.folder, key.place);
  const stray = `EXPOSURE_AUDIT_DATA_KEY is not the key of the workspace “${workspace.name}”, so the keychain's is used.`;
  return keysOf(key, undefined, variable && key.origin === 'keychain' ? [stray] : []);
}

/** Where the key was looked for. A locked keyring can answer as an empty one does, so this finds out which it is. */
async function searched({ variable, keychain }: KeyStores): Promise<string> {
  const state = keychain.state() === 'available' ? await keychain.probe() : keychain.state();
  if (state === 'locked') throw keychainError(state);
  const inKeychain = state === 'missing' ? 'No keychain is available' : 'The keychain does not hold it';
  return `${inKeychain}, and EXPOSURE_AUDIT_DATA_KEY is ${variable ? 'another key' : 'not set'}.`;
}

async function keyNeeded(stores: KeyStores, file: DatabaseFile): Promise<Error> {
  const where = await searched(stores);
  if (file.form === 'broken') return Object.assign(new Error('Not a database.'), { code: 'SQLITE_NOTADB' });
  return new UserError(
    'key-needed',
    `The workspace is encrypted, and its key is not at hand. ${where}`,
    'Nothing was changed. Give its recovery key, in that variable or with "exposure-audit key restore". Or restore a backup with "exposure-audit restore", or keep the database and start afresh with "exposure-audit key set-aside".',
  );
}

async function ownKeyNeeded(stores: KeyStores): Promise<Error> {
  return new UserError(
    'own-key-needed',
    `The workspace must be encrypted, and the key that its latest audit used is not at hand. ${await searched(stores)}`,
    'Nothing was changed. Start once where that key is, or give it in that variable or with "exposure-audit key restore". If it is lost, "exposure-audit key use-present" takes the key at hand: the history stays, but earlier audits cannot be re-checked or show a fix.',
  );
}

/** The keys of each workspace, by its ID. One that has no database yet, or does not open, is left out. */
export async function unlockEach(
  stores: KeyStores,
  workspaces: Workspace[],
  options?: UnlockOptions,
): Promise<Map<string, WorkspaceKeys>> {
  const results = new Map<string, WorkspaceKeys>();
  for (const { id, folder } of workspaces) {
    // The user is not prompted again for each.
    const keychain = stores.keychain.state() === 'locked' ? closedKeychain('locked') : stores.keychain;
    try {
      if (databaseIn(folder).form !== 'none')
        results.set(id, await unlockWorkspace({ ...stores, keychain }, folder, options));
    } catch {
      // A workspace that cannot be unlocked says why when the user opens it.
    }
  }
  return results;
}

/** Encrypts each plain workspace whose own key is at hand, besides that in `opened`. Gives what the user should read. */
export async function encryptReleased(
  stores: KeyStores,
  home: string,
  opened: string,
  options?: UnlockOptions,
): Promise<string[]> {
  // A script that sets the variable is promised that the keychain stays shut.
  const keychain = stores.variable ? closedKeychain('missing') : stores.keychain;
  try {
    const plain = listWorkspaces(home).filter(
      ({ folder }) => folder !== opened && databaseIn(folder).form === 'plain',
    );
    const results = await unlockEach({ ...stores, keychain }, plain, options);
    return [...results.values()].flatMap((result) => result.notes);
  } catch {
    // A workspace that cannot be read says so when it is opened, and must not stop another.
    return [];
  }
}
