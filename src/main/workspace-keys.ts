import { statSync } from 'node:fs';
import { join } from 'node:path';
import { unlockTools, type KeyStores, type UnlockOptions, type WorkspaceKeys } from '../core/index.ts';

/** A restore, or a key that is restored, here or on the command line, replaces one of these. */
const KEY_BEARING_FILES = ['audits.db', 'workspace.json'];

export interface HeldKeys {
  /** The keys as they were last found, or the reason why they were not. A locked keychain is not asked again. */
  current(): Promise<WorkspaceKeys>;
  /** Looks again unless the data key is known and lasts. A locked keychain may prompt the user. */
  retry(options?: UnlockOptions): Promise<WorkspaceKeys>;
}

export function holdKeys(stores: KeyStores, folder: string, unlocking: UnlockOptions): HeldKeys {
  let latest: Promise<WorkspaceKeys> | undefined;
  let known: WorkspaceKeys | undefined;
  /** The identity of the key-bearing files when the last look ended. Undefined during one. */
  let seen: string | undefined;

  async function look(options?: UnlockOptions): Promise<WorkspaceKeys> {
    const { unlockWorkspace } = await unlockTools();
    const before = known;
    known = undefined;
    const found = await unlockWorkspace(stores, folder, { ...unlocking, ...options });
    // One key in memory serves until the app quits or a lasting one can be had.
    const keepsMemoryKey = before?.origin === 'memory' && found.origin === 'memory';
    return (known = keepsMemoryKey ? { ...found, dataKey: before.dataKey } : found);
  }

  /** Looks for the keys take turns, so that two never prompt at once. */
  function lookAgain(options?: UnlockOptions): Promise<WorkspaceKeys> {
    seen = undefined;
    const next: Promise<WorkspaceKeys> = Promise.allSettled([latest])
      .then(() => look(options))
      .finally(() => {
        if (latest === next) seen = identity(folder);
      });
    return (latest = next);
  }

  const current = (): Promise<WorkspaceKeys> =>
    latest && (seen === undefined || seen === identity(folder)) ? latest : lookAgain();

  return {
    current,
    retry: (options) => (known?.dataKey.lasting && !options ? current() : lookAgain(options)),
  };
}

function identity(folder: string): string {
  return KEY_BEARING_FILES.map((name) => {
    try {
      const { ino, birthtimeNs } = statSync(join(folder, name), { bigint: true });
      return `${ino}:${birthtimeNs}`;
    } catch {
      return 'none';
    }
  }).join();
}
