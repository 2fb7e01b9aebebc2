import type { DataKey } from '../core/engine-api.ts';
import {
  type Account,
  checkedAccount,
  forgetAccount,
  loadAccount,
  type Keychain,
  saveAccount,
  toProblem,
  type WorkspaceKeys,
} from '../core/index.ts';
import type { AccessStatus } from '../shared/settings.ts';
import type { HeldKeys } from './workspace-keys.ts';

interface HeldAccount {
  account: Account | null;
  baseUrl: string | null;
  origin: AccessStatus['credentials'];
  /** `SharedSecrets.typed` when this was read. Signing in from another workspace changes it. */
  typed: Account | null;
}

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

/** The account is the same for all workspaces, and each has its own data key. */
export interface SharedSecrets {
  keychain: Keychain;
  /** An account that was typed in while no keychain was available. */
  typed: Account | null;
}

export function holdSecrets(env: NodeJS.ProcessEnv, shared: SharedSecrets, keys: HeldKeys): Secrets {
  const { keychain } = shared;
  let latest: Promise<HeldAccount> | undefined;

  async function readAccount(): Promise<HeldAccount> {
    const stored = await loadAccount(env, keychain);
    const { typed } = shared;
    return typed && stored.origin !== 'environment'
      ? { account: typed, baseUrl: typed.baseUrl, origin: 'memory', typed }
      : { ...stored, typed };
  }

  /** Readings of the keychain take turns, so that two never prompt at once. */
  function reloadAccount(): Promise<HeldAccount> {
    latest = latest ? latest.then(readAccount, readAccount) : readAccount();
    return latest;
  }

  function held({ dataKey, origin, keyFile }: WorkspaceKeys, signedIn: HeldAccount): Held {
    const { account, baseUrl, origin: credentials } = signedIn;
    return {
      account,
      dataKey,
      status: { baseUrl, credentials, dataKey: origin, keyFile, keychain: keychain.state() },
    };
  }

  const reload = async (): Promise<Held> => held(await keys.retry(), await reloadAccount());

  return {
    reload,
    async current() {
      const found = await keys.current();
      const last = await latest?.catch(() => undefined);
      return held(
        found,
        keychain.state() === 'locked' && last?.typed === shared.typed ? last : await reloadAccount(),
      );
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
