// Where a workspace's data key can be: in EXPOSURE_AUDIT_DATA_KEY, derived from that, or in the keychain.
import { hkdfSync, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import type { AccessStatus } from '../../shared/settings.ts';
import { configurationFolder } from '../data-folder.ts';
import type { DataKey } from '../engine-inputs.ts';
import type { KeyPlace, Workspace } from '../workspaces/workspace.ts';
import { openKeychain, type Keychain } from './keychain.ts';
import { databaseKeyOf, KEY_FORM, newKey } from './keys.ts';

export interface KeyStores {
  /** The value of EXPOSURE_AUDIT_DATA_KEY. */
  variable?: string;
  keychain: Keychain;
  /** Holds the key files. */
  keyFolder: string;
}

export interface WorkspaceKeys {
  dataKey: DataKey;
  origin: AccessStatus['dataKey'];
  databaseKey: string;
  /** The path of the file that holds the database key, if one does. */
  keyFile: string | null;
  /** Sentences that the user should read. */
  notes: string[];
}

export interface LastingKey {
  hex: string;
  origin: 'environment' | 'keychain';
  place: KeyPlace;
}

export function openKeyStores(env: NodeJS.ProcessEnv, keychain = openKeychain(env)): KeyStores {
  const variable = env.EXPOSURE_AUDIT_DATA_KEY?.trim().toLowerCase() || undefined;
  if (variable === undefined || KEY_FORM.test(variable))
    return { variable, keychain, keyFolder: join(configurationFolder(), 'keys') };
  throw new UserError(
    'bad-data-key',
    'EXPOSURE_AUDIT_DATA_KEY is not 64 hex digits.',
    'Set it to the recovery key that "exposure-audit key show" gives, or for a new data folder make one with "openssl rand -hex 32".',
  );
}

/** The one key that opens the workspace again: its data key, unless the database is not under that. */
export function recoveryKeyOf({ dataKey, databaseKey }: WorkspaceKeys): string {
  return databaseKeyOf(dataKey.hex) === databaseKey ? dataKey.hex : databaseKey;
}

/** A name for a keychain entry that no workspace has, in this data folder or any other. */
export function newKeyEntry(): string {
  return `data-key-${randomBytes(8).toString('hex')}`;
}

/** One variable serves every workspace, and their keys tell nothing of it or of each other. */
export function salted(hex: string, salt: string | null): string {
  if (salt === null) return hex;
  const derived = hkdfSync('sha256', Buffer.from(hex, 'hex'), salt, 'exposure-audit workspace 1', 32);
  return Buffer.from(derived).toString('hex');
}

/** The first key at hand that passes the test. It makes none, and asks the keychain only if the variable fails. */
export async function findDataKey(
  { variable, keychain }: KeyStores,
  workspace: Workspace,
  isOwn: (hex: string) => boolean,
): Promise<LastingKey | undefined> {
  const places = workspace.former ? [workspace, workspace.former] : [workspace];
  for (const place of places) {
    const hex = variable && [variable, salted(variable, place.keySalt)].find(isOwn);
    if (hex) return { hex, origin: 'environment', place };
  }
  for (const place of places) {
    const hex = await keychain.get(place.keyEntry).catch(() => null);
    if (hex && KEY_FORM.test(hex) && isOwn(hex)) return { hex, origin: 'keychain', place };
  }
  return undefined;
}

/** The key for a workspace that has none of its own yet. The caller holds the lock on the workspace's keys. */
export async function presentDataKey(
  { variable, keychain }: KeyStores,
  place: KeyPlace,
): Promise<LastingKey | undefined> {
  if (variable) return { hex: salted(variable, place.keySalt), origin: 'environment', place };
  const hex = await keychainKey(keychain, place.keyEntry).catch(() => null);
  // An entry that is not a key is left as it is: it may be all that remains of one.
  return hex && KEY_FORM.test(hex) ? { hex, origin: 'keychain', place } : undefined;
}

/** Replacing a key would orphan all that is under it, so one is made only when an unlocked keychain says it has none. */
async function keychainKey(keychain: Keychain, entry: string): Promise<string | null> {
  const existing = await keychain.get(entry);
  if (existing !== null) return existing;
  if ((await keychain.probe()) !== 'available') return null;
  if ((await keychain.get(entry)) === null) await keychain.set(entry, newKey());
  return await keychain.get(entry);
}
