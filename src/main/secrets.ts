import type { DataKey } from '../core/engine-api.ts';
import {
  type Account,
  checkedAccount,
  forgetAccount,
  loadAccount,
  loadDataKey,
  type Keychain,
  saveAccount,
  toProblem,
  workspaceAt,
} from '../core/index.ts';
import type { AccessStatus } from '../shared/settings.ts';

interface Held {
  account: Account | null;
  dataKey: DataKey;
  status: AccessStatus;
  /** `SharedSecrets.typed` when this was read. Signing in from another workspace changes it. */
  typed: Account | null;
}

export interface Secrets {
  /** Reads the keychain again, which the command line may have changed. A locked one may prompt the user. */
  reload(): Promise<Held>;
  /** Like `reload`, but does not prompt again once the keychain has been found locked. */
  current(): Promise<Held>;
  signIn(account: Account): Promise<void>;
  signOut(): Promise<void>;
}

/** The account is the same for all workspaces, and each has its own data key. */
export interface SharedSecrets {
  keychain: Keychain;
  /** An account that was typed in while no keychain was available. */
  typed: Account | null;
}

export function holdSecrets(env: NodeJS.ProcessEnv, shared: SharedSecrets, folder: string): Secrets {
  const { keychain } = shared;
  let dataKey: Awaited<ReturnType<typeof loadDataKey>> | undefined;
  let keyPlace = '';
  let latest: Promise<Held> | undefined;

  async function read(): Promise<Held> {
    const stored = await loadAccount(env, keychain);
    const { typed } = shared;
    const { keyEntry, keySalt } = workspaceAt(folder);
    // A restore, here or on the command line, gives the workspace another key.
    if (keyPlace !== `${keyEntry} ${keySalt}`) dataKey = undefined;
    keyPlace = `${keyEntry} ${keySalt}`;
    if (!dataKey?.lasting) {
      const found = await loadDataKey(env, keychain, folder);
      // One key in memory serves until the app quits or a lasting one can be had.
      dataKey = found.lasting ? found : (dataKey ?? found);
    }
    const { account, baseUrl, origin } =
      typed && stored.origin !== 'environment'
        ? { account: typed, baseUrl: typed.baseUrl, origin: 'memory' as const }
        : stored;
    return {
      account,
      typed,
      dataKey: { hex: dataKey.hex, lasting: dataKey.lasting },
      status: { baseUrl, credentials: origin, dataKey: dataKey.origin, keychain: keychain.state() },
    };
  }

  /** In turn, so that two readings never prompt at once or each make a key. */
  function reload(): Promise<Held> {
    latest = latest ? latest.then(read, read) : read();
    return latest;
  }

  return {
    reload,
    async current() {
      const held = await latest?.catch(() => undefined);
      return held?.status.keychain === 'locked' && held.typed === shared.typed ? held : reload();
    },
    async signIn(given) {
      const account = checkedAccount(given);
      try {
        await saveAccount(keychain, account);
        shared.typed = null;
      } catch (error) {
        if (!isKeychainOutOfReach(error)) throw error;
        shared.typed = account;
      }
      await reload();
    },
    async signOut() {
      const wasTyped = shared.typed !== null;
      shared.typed = null;
      try {
        await forgetAccount(keychain);
      } catch (error) {
        if (!wasTyped || !isKeychainOutOfReach(error)) throw error;
      }
      await reload();
    },
  };
}

function isKeychainOutOfReach(error: unknown): boolean {
  return ['keychain-locked', 'keychain-missing'].includes(toProblem(error).code);
}
