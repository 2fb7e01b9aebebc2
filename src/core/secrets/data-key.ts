import { hkdfSync, randomBytes } from 'node:crypto';
import { UserError } from '../../shared/errors.ts';
import type { AccessStatus } from '../../shared/settings.ts';
import type { BackupSummary } from '../../shared/workspaces.ts';
import type { CarriedKey, DataKey, OpenedBackup } from '../engine-api.ts';
import { DEFAULT_WORKSPACE, homeOf, listWorkspaces, workspaceAt } from '../workspaces/workspace.ts';
import { keychainError, type Keychain } from './keychain.ts';

export const DATA_KEY_FORM = /^[\da-f]{64}$/i;
const LOCK_WAIT_MS = 10_000;

/** The key of the workspace in `folder`. */
export async function loadDataKey(
  env: NodeJS.ProcessEnv,
  keychain: Keychain,
  folder: string,
): Promise<DataKey & { origin: AccessStatus['dataKey'] }> {
  const { keyEntry, keySalt } = workspaceAt(folder);
  const given = environmentKey(env);
  if (given) return { hex: salted(given, keySalt), lasting: true, origin: 'environment' };
  const kept = await keychainKey(keychain, folder, keyEntry).catch(() => null);
  // An entry that is not a key is left as it is: it may be all that remains of one.
  if (kept && DATA_KEY_FORM.test(kept)) return { hex: kept, lasting: true, origin: 'keychain' };
  return { hex: newKey(), lasting: false, origin: 'memory' };
}

/** A name for a keychain entry that no workspace has, in this data folder or any other. */
export function newKeyEntry(): string {
  return `data-key-${randomBytes(8).toString('hex')}`;
}

type Commit = OpenedBackup['restore'];

/** Makes a backup's key available, and calls `commit` to point the workspace at it. */
export async function adoptDataKey(
  env: NodeJS.ProcessEnv,
  keychain: Keychain,
  folder: string,
  key: CarriedKey,
  commit: Commit,
): Promise<BackupSummary> {
  const given = environmentKey(env);
  const restored = await (given
    ? commit({ keyEntry: workspaceAt(folder).keyEntry, keySalt: saltFor(given, key) })
    : commitWithKeychain(keychain, folder, key, commit));

  const notes = [...restored.notes];
  for (const other of listWorkspaces(homeOf(folder))) {
    if (other.folder === folder) continue;
    const its = given ? salted(given, other.keySalt) : await keychain.get(other.keyEntry).catch(() => null);
    if (its === key.hex)
      notes.push(`The workspace “${other.name}” has the same data key, so the two share a pack signer.`);
  }
  return { ...restored, notes };
}

/** The salt with which the environment's key gives the backup's. */
function saltFor(given: string, key: CarriedKey): string | null {
  const found = [key.salt, null].find((salt) => salted(given, salt) === key.hex.toLowerCase());
  if (found !== undefined) return found;
  throw new UserError(
    'other-data-key',
    'EXPOSURE_AUDIT_DATA_KEY is not the key that the backup was made under, and would be used in its place.',
    "Set it to that key, or unset it so that the backup's key goes into the keychain. Nothing was changed.",
  );
}

/** The key gets an entry of its own, so the one before it is whole until the workspace no longer needs it. */
async function commitWithKeychain(
  keychain: Keychain,
  folder: string,
  key: CarriedKey,
  commit: Commit,
): Promise<BackupSummary> {
  if ((await keychain.probe()) !== 'available') throw keychainError(keychain.state());
  const before = workspaceAt(folder);
  const keyEntry = newKeyEntry();
  await keychain.set(keyEntry, key.hex);
  try {
    return await commit({ keyEntry, keySalt: key.salt ?? before.keySalt });
  } finally {
    const unused = workspaceAt(folder).keyEntry === keyEntry ? before.keyEntry : keyEntry;
    // The default workspaces of all data folders share one entry, which others may need.
    if (unused !== DEFAULT_WORKSPACE.keyEntry) await keychain.remove(unused).catch(() => false);
  }
}

function environmentKey(env: NodeJS.ProcessEnv): string | undefined {
  const given = env.EXPOSURE_AUDIT_DATA_KEY?.trim();
  if (!given || DATA_KEY_FORM.test(given)) return given?.toLowerCase();
  throw new UserError(
    'bad-data-key',
    'EXPOSURE_AUDIT_DATA_KEY is not 64 hex digits.',
    'Set it to the key that earlier audits used, or make one with "openssl rand -hex 32".',
  );
}

/** One variable serves every workspace, and their keys tell nothing of it or of each other. */
function salted(hex: string, salt: string | null): string {
  if (salt === null) return hex;
  const derived = hkdfSync('sha256', Buffer.from(hex, 'hex'), salt, 'exposure-audit workspace 1', 32);
  return Buffer.from(derived).toString('hex');
}

function newKey(): string {
  return randomBytes(32).toString('hex');
}

/** Replacing a key would orphan all that it sealed, so one is made only when an unlocked keychain says it has none. */
async function keychainKey(keychain: Keychain, folder: string, entry: string): Promise<string | null> {
  const existing = await keychain.get(entry);
  if (existing !== null) return existing;
  if ((await keychain.probe()) !== 'available') return null;

  const { waitForLock } = await import('../store/locks.ts');
  using lock = await waitForLock(folder, 'data-key', LOCK_WAIT_MS);
  if (lock && (await keychain.get(entry)) === null) await keychain.set(entry, newKey());
  return await keychain.get(entry);
}
