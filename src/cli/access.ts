import { randomBytes } from 'node:crypto';
import { type Keychain, loadAccount, loadDataKey, openKeychain } from '../core/index.ts';
import type { Access, DataKey } from '../core/engine-api.ts';
import { MEMORY_KEY_COST } from '../shared/settings.ts';
import type { Session } from './session.ts';

/** For work that must not touch the keychain, and has no use for a lasting key. */
export function throwawayKey(): DataKey {
  return { hex: randomBytes(32).toString('hex'), lasting: false };
}

/** Says why, and at what cost, when the key will not last. */
export async function dataKeyFor(
  { env, output, workspace }: Session,
  keychain: Keychain = openKeychain(env),
): Promise<DataKey> {
  const { hex, lasting } = await loadDataKey(env, keychain, workspace().folder);
  if (!lasting) {
    const cause = keychain.state() === 'locked' ? 'The keychain is locked' : 'No keychain is available';
    output.note(`${cause}, and EXPOSURE_AUDIT_DATA_KEY is not set. ${MEMORY_KEY_COST}`);
  }
  return { hex, lasting };
}

/** Runs work with the user's account, or for a sample with a sandbox of its own. */
export async function withAccess<Value>(
  session: Session,
  sample: boolean,
  work: (access: Access) => Promise<Value>,
): Promise<Value> {
  const keychain = openKeychain(session.env);
  if (sample) return withSandbox(await dataKeyFor(session, keychain), work);
  const { account } = await loadAccount(session.env, keychain);
  return work({ account, dataKey: await dataKeyFor(session, keychain) });
}

export async function withSandbox<Value>(
  dataKey: DataKey,
  work: (access: Access) => Promise<Value>,
): Promise<Value> {
  const sandbox = await (await import('../sandbox/server.ts')).startSandbox();
  try {
    return await work({ account: sandbox.account, dataKey });
  } finally {
    await sandbox.close();
  }
}
