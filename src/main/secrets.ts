import type { DataKey } from '../core/engine-api.ts';
import {
  type Account,
  checkedAccount,
  forgetAccount,
  loadAccount,
  loadDataKey,
  openKeychain,
  saveAccount,
  toProblem,
} from '../core/index.ts';
import type { AccessStatus } from '../shared/settings.ts';

interface Held {
  account: Account | null;
  dataKey: DataKey;
  status: AccessStatus;
}

export interface Secrets {
  /** Reads the keychain again, which the command line may have changed. A locked one may prompt the user. */
  reload(): Promise<Held>;
  /** Like `reload`, but does not prompt again once the keychain has been found locked. */
  current(): Promise<Held>;
  signIn(account: Account): Promise<void>;
  signOut(): Promise<void>;
}

export function holdSecrets(env: NodeJS.ProcessEnv, folder: string): Secrets {
  const keychain = openKeychain();
  let typed: Account | null = null;
  let dataKey: Awaited<ReturnType<typeof loadDataKey>> | undefined;
  let latest: Promise<Held> | undefined;

  async function read(): Promise<Held> {
    const stored = await loadAccount(env, keychain);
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
      return held?.status.keychain === 'locked' ? held : reload();
    },
    async signIn(given) {
      const account = checkedAccount(given);
      try {
        await saveAccount(keychain, account);
        typed = null;
      } catch (error) {
        if (!isKeychainOutOfReach(error)) throw error;
        typed = account;
      }
      await reload();
    },
    async signOut() {
      const wasTyped = typed !== null;
      typed = null;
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
