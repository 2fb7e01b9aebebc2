import { randomBytes } from 'node:crypto';
import { loadAccount } from '../core/index.ts';
import type { Access, DataKey } from '../core/engine-api.ts';
import { MEMORY_KEY_COST } from '../shared/settings.ts';
import type { Session } from './session.ts';

/** A random key, for work that must not touch the keychain and has no use for a lasting one. */
export function throwawayKey(): DataKey {
  return { hex: randomBytes(32).toString('hex'), lasting: false };
}

/** Says why, and at what cost, when the key will not last. */
export async function dataKeyFor(session: Session): Promise<DataKey> {
  const { dataKey } = await session.keys();
  if (!dataKey.lasting) {
    const { variable, keychain } = session.keyStores();
    const cause = keychain.state() === 'locked' ? 'The keychain is locked' : 'No keychain is available';
    const why = variable
      ? 'EXPOSURE_AUDIT_DATA_KEY holds only the database key'
      : `${cause}, and EXPOSURE_AUDIT_DATA_KEY is not set`;
    session.output.note(`${why}. ${MEMORY_KEY_COST}`);
  }
  return dataKey;
}

/** Runs work with the user's account, or for a sample with a sandbox of its own. */
export async function withAccess<Value>(
  session: Session,
  sample: boolean,
  work: (access: Access) => Promise<Value>,
): Promise<Value> {
  if (sample) return withSandbox(await dataKeyFor(session), work);
  const { account } = await loadAccount(session.env, session.keyStores().keychain);
  return work({ account, dataKey: await dataKeyFor(session) });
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
