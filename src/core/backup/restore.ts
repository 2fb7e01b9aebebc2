// A restore gives the workspace the backup's data key, and so a new database file under it. This is the half that
// deals with keys. The app runs the other half, in open-backup.ts, in another process.
import { UserError } from '../../shared/errors.ts';
import type { BackupSummary } from '../../shared/workspaces.ts';
import type { CarriedKey, OpenedBackup } from '../engine-api.ts';
import { newKeyEntry, salted, type KeyStores } from '../secrets/data-key.ts';
import { findKeyFile, removeKeyFile } from '../secrets/key-files.ts';
import { keychainError } from '../secrets/keychain.ts';
import { databaseKeyOf } from '../secrets/keys.ts';
import { openAsItIs, type Db } from '../store/database.ts';
import { foldersSetAside, setDatabaseAside } from '../store/set-aside.ts';
import { carryOverSettings } from '../store/shared-settings.ts';
import { saveKeyPlace } from '../workspaces/manage.ts';
import { keysIfSound } from '../workspaces/recovery.ts';
import { databaseIn, lockKeys, unlockWorkspace, type UnlockOptions } from '../workspaces/unlock.ts';
import {
  DEFAULT_WORKSPACE,
  homeOf,
  listWorkspaces,
  workspaceAt,
  type KeyPlace,
} from '../workspaces/workspace.ts';

/**
 * Restores into a workspace with no audits, or one whose database cannot be opened and is set aside. `open` is called
 * once nothing else stands in the way. This process must have no connection to the database.
 */
export async function restoreBackup(
  stores: KeyStores,
  folder: string,
  open: () => Promise<OpenedBackup>,
  options?: UnlockOptions,
): Promise<BackupSummary> {
  const exists = databaseIn(folder).form !== 'none';
  const before = (exists && (await keysIfSound(stores, folder, options))?.databaseKey) || null;
  if (before) {
    using db = openAsItIs(folder, before);
    requireNoAudits(db);
  }
  using backup = await open();
  const { dataKey } = backup;
  const adopted = dataKey && { ...dataKey, place: await placeFor(stores, folder, dataKey) };

  const notes: string[] = [];
  if (!before) {
    using _lock = await lockKeys(folder);
    carryOverSettings(folder);
    // Looked at again, since another process may have made one while the passphrase was being typed.
    if (databaseIn(folder).form !== 'none')
      notes.push(`The database that was here is kept in ${setDatabaseAside(folder)}`);
  }
  if (!adopted) {
    const { databaseKey } = await unlockWorkspace(stores, folder, options);
    const summary = await backup.install(databaseKey, databaseKey);
    return { ...summary, notes: [...summary.notes, ...notes] };
  }
  const summary = await adopt(stores, folder, adopted, backup, before);
  return { ...summary, notes: [...summary.notes, ...notes, ...sharedKeyNotes(folder, adopted.hex)] };
}

export function requireNoAudits(db: Db): void {
  if (db.pragma('user_version', { simple: true }) === 0 || !db.prepare('SELECT 1 FROM audits').get()) return;
  throw new UserError(
    'workspace-not-empty',
    'A backup can be restored only into a workspace with no audits, and this one has some.',
    'Create a workspace, and restore into that. Nothing was changed.',
  );
}

/** In the keychain the key gets an entry of its own, so the one before it is whole for as long as it is needed. */
async function placeFor(
  { variable, keychain }: KeyStores,
  folder: string,
  key: CarriedKey,
): Promise<KeyPlace> {
  const { keyEntry, keySalt } = workspaceAt(folder);
  if (!variable) {
    if ((await keychain.probe()) !== 'available') throw keychainError(keychain.state());
    return { keyEntry: newKeyEntry(), keySalt: key.salt ?? keySalt };
  }
  const salt = [key.salt, null].find((tried) => salted(variable, tried) === key.hex);
  if (salt !== undefined) return { keyEntry, keySalt: salt };
  throw new UserError(
    'other-data-key',
    'EXPOSURE_AUDIT_DATA_KEY is not the key that the backup was made under, and would be used in its place.',
    "Set it to that key, or unset it so that the backup's key goes into the keychain. Nothing was changed.",
  );
}

/** The workspace names both keys while its file is replaced, so it opens after a kill at any point. */
async function adopt(
  { keychain, keyFolder }: KeyStores,
  folder: string,
  { hex, place }: { hex: string; place: KeyPlace },
  backup: OpenedBackup,
  before: string | null,
): Promise<BackupSummary> {
  using _lock = await lockKeys(folder);
  const { keyEntry, keySalt } = workspaceAt(folder);
  const former = { keyEntry, keySalt };
  const after = databaseKeyOf(hex);
  if (place.keyEntry !== keyEntry) await keychain.set(place.keyEntry, hex);
  await saveKeyPlace(folder, place, former);
  try {
    return await backup.install(before, after);
  } finally {
    const isDone = databaseIn(folder).fits(after);
    await saveKeyPlace(folder, isDone ? place : former);
    // The default workspaces of all data folders share one entry, and a database that was set aside needs its own.
    const isNeeded = keyEntry === DEFAULT_WORKSPACE.keyEntry || foldersSetAside(folder).length > 0;
    if (place.keyEntry !== keyEntry && !(isDone && isNeeded))
      await keychain.remove(isDone ? keyEntry : place.keyEntry).catch(() => false);
    const keyFile = isDone && before !== after && findKeyFile(keyFolder, (key) => key === before);
    if (keyFile) removeKeyFile(keyFile);
  }
}

function sharedKeyNotes(folder: string, hex: string): string[] {
  return listWorkspaces(homeOf(folder))
    .filter((other) => other.folder !== folder && databaseIn(other.folder).fits(databaseKeyOf(hex)))
    .map(({ name }) => `The workspace “${name}” has the same data key, so the two share a pack signer.`);
}
