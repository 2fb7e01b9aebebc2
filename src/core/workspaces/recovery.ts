// The ways on from a database that the key at hand does not open, other than restoring a backup.
import { UserError } from '../../shared/errors.ts';
import { toProblem } from '../problems.ts';
import { newKeyEntry, salted, type KeyStores, type WorkspaceKeys } from '../secrets/data-key.ts';
import { saveKeyFile } from '../secrets/key-files.ts';
import { keychainError } from '../secrets/keychain.ts';
import { databaseKeyOf, KEY_FORM, keyId } from '../secrets/keys.ts';
import { openAsItIs } from '../store/database.ts';
import { setDatabaseAside } from '../store/set-aside.ts';
import { saveKeyPlace } from './manage.ts';
import { databaseIn, latestKeyId, lockKeys, unlockWorkspace, type UnlockOptions } from './unlock.ts';
import { workspaceAt } from './workspace.ts';

/** Keeps the recovery key where the workspace will find it, once it has proved to be the right one. */
export async function restoreKey(stores: KeyStores, folder: string, typed: string): Promise<void> {
  const given = typed.replaceAll(/[\s-]/g, '').toLowerCase();
  if (!KEY_FORM.test(given)) {
    throw new UserError(
      'bad-recovery-key',
      'A recovery key is 64 hex digits, 0 to 9 and a to f.',
      'Check your copy, and try again. Spaces and hyphens do no harm.',
    );
  }
  using _lock = await lockKeys(folder);
  const workspace = workspaceAt(folder);
  const file = databaseIn(folder);
  if (file.fits(given)) return void saveKeyFile(stores.keyFolder, given);

  const used = file.form === 'plain' ? latestKeyId(folder, null) : undefined;
  const hex = [given, salted(given, workspace.keySalt)].find(
    (key) => keyId(key) === used || file.fits(databaseKeyOf(key)),
  );
  if (!hex) {
    throw new UserError(
      'wrong-recovery-key',
      file.form === 'none'
        ? 'This workspace has no database for a recovery key to open.'
        : "That is not this workspace's recovery key.",
      'Each workspace has its own. Check the key and the workspace, and try again. Nothing was changed.',
    );
  }
  const { keychain } = stores;
  const state = await keychain.probe();
  if (state === 'locked') throw keychainError(state);
  if (state !== 'available') {
    throw new UserError(
      'keychain-missing',
      'That is the right key, but no keychain is available to keep it, and a data key is never written to a file.',
      'Set EXPOSURE_AUDIT_DATA_KEY to it, or start a keychain such as GNOME Keyring and try again.',
    );
  }
  if ((await keychain.get(workspace.keyEntry)) === hex) return;
  // An entry of its own, since the present one may be another data folder's key.
  const keyEntry = newKeyEntry();
  await keychain.set(keyEntry, hex);
  await saveKeyPlace(folder, { keyEntry, keySalt: workspace.keySalt });
}

/** A workspace's keys, or null if its database is damaged or none at hand opens it. A locked keychain throws. */
export async function keysIfSound(
  stores: KeyStores,
  folder: string,
  options?: UnlockOptions,
): Promise<WorkspaceKeys | null> {
  try {
    const keys = await unlockWorkspace(stores, folder, options);
    using db = openAsItIs(folder, keys.databaseKey);
    return db.pragma('quick_check(1)', { simple: true }) === 'ok' ? keys : null;
  } catch (error) {
    if (['key-needed', 'database-damaged'].includes(toProblem(error).code)) return null;
    throw error;
  }
}

/** Gives the folder that now holds the database. The workspace starts empty when it is next opened. */
export async function setAside(stores: KeyStores, folder: string, options?: UnlockOptions): Promise<string> {
  if (await keysIfSound(stores, folder, options)) {
    throw new UserError(
      'database-sound',
      "The workspace's database opens and is sound, so it was not set aside.",
      'To start an empty history beside it, create a workspace.',
    );
  }
  using _lock = await lockKeys(folder);
  return setDatabaseAside(folder);
}
