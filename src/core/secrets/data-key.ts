import { randomBytes } from 'node:crypto';
import { UserError } from '../../shared/errors.ts';
import type { AccessStatus } from '../../shared/settings.ts';
import type { DataKey } from '../engine-api.ts';
import type { Keychain } from './keychain.ts';

const DATA_KEY_ENTRY = 'data-key';
const DATA_KEY_FORM = /^[\da-f]{64}$/i;
const LOCK_WAIT_MS = 10_000;

export async function loadDataKey(
  env: NodeJS.ProcessEnv,
  keychain: Keychain,
  folder: string,
): Promise<DataKey & { origin: AccessStatus['dataKey'] }> {
  const given = env.EXPOSURE_AUDIT_DATA_KEY?.trim();
  if (given) {
    if (!DATA_KEY_FORM.test(given)) {
      throw new UserError(
        'bad-data-key',
        'EXPOSURE_AUDIT_DATA_KEY is not 64 hex digits.',
        'Set it to the key that earlier audits used, or make one with "openssl rand -hex 32".',
      );
    }
    return { hex: given, lasting: true, origin: 'environment' };
  }
  const kept = await keychainKey(keychain, folder).catch(() => null);
  // An entry that is not a key is left as it is: it may be all that remains of one.
  if (kept && DATA_KEY_FORM.test(kept)) return { hex: kept, lasting: true, origin: 'keychain' };
  return { hex: newKey(), lasting: false, origin: 'memory' };
}

function newKey(): string {
  return randomBytes(32).toString('hex');
}

/** Replacing a key would orphan all that it sealed, so one is made only when an unlocked keychain says it has none. */
async function keychainKey(keychain: Keychain, folder: string): Promise<string | null> {
  const existing = await keychain.get(DATA_KEY_ENTRY);
  if (existing !== null) return existing;
  if ((await keychain.probe()) !== 'available') return null;

  const { waitForLock } = await import('../store/locks.ts');
  using lock = await waitForLock(folder, DATA_KEY_ENTRY, LOCK_WAIT_MS);
  if (lock && (await keychain.get(DATA_KEY_ENTRY)) === null) await keychain.set(DATA_KEY_ENTRY, newKey());
  return await keychain.get(DATA_KEY_ENTRY);
}
