import { randomUUID } from 'node:crypto';
import { UserError } from '../../shared/errors.ts';
import type { AccessStatus } from '../../shared/settings.ts';

type Keytar = typeof import('keytar');
type KeychainState = AccessStatus['keychain'];

/** Time for a person to answer the system's unlock prompt. */
const PATIENCE_MS = 60_000;
const PROBE_ENTRY = 'probe';

let callsInFlight = 0;

/** The system's keychain. Its calls reject with `keychain-locked` or `keychain-missing`. */
export interface Keychain {
  /** Null does not prove that there is none: a locked keyring on Linux can answer so too. */
  get(name: string): Promise<string | null>;
  set(name: string, value: string): Promise<void>;
  remove(name: string): Promise<boolean>;
  /** What the calls so far have met. */
  state(): KeychainState;
  /** Finds out by writing an entry and reading it back, which only an unlocked keychain allows. */
  probe(): Promise<KeychainState>;
}

export function openKeychain(env: NodeJS.ProcessEnv = process.env): Keychain {
  const service = env.EXPOSURE_AUDIT_KEYCHAIN_SERVICE || 'Exposure Audit';
  let state: KeychainState = 'unused';

  async function call<Value>(action: (keytar: Keytar) => Promise<Value>): Promise<Value> {
    // Loaded late, because it needs libsecret and many commands need no keychain.
    const loaded = await import('keytar').catch(() => undefined);
    try {
      if (!loaded) throw new Error('keytar did not load');
      const value = await withinPatience(whileBusy(action(loaded.default)));
      // Only an unlocked keychain gives up a secret.
      if (state === 'unused' || typeof value === 'string') state = 'available';
      return value;
    } catch (error) {
      state = loaded && (await isRefusal(error, loaded.default, service)) ? 'locked' : 'missing';
      throw keychainError(state);
    }
  }

  return {
    get: (name) => call((keytar) => keytar.getPassword(service, name)),
    set: (name, value) => call((keytar) => keytar.setPassword(service, name, value)),
    remove: (name) => call((keytar) => keytar.deletePassword(service, name)),
    state: () => state,
    async probe() {
      const name = `${PROBE_ENTRY}-${randomUUID()}`;
      await call(async (keytar) => {
        await keytar.setPassword(service, name, name);
        const readBack = await keytar.getPassword(service, name);
        await keytar.deletePassword(service, name);
        state = readBack === name ? 'available' : 'locked';
      }).catch(() => undefined);
      return state;
    },
  };
}

/** Whether a keychain refused the call, or there is none. The system words its errors in the user's language. */
async function isRefusal(error: unknown, keytar: Keytar, service: string): Promise<boolean> {
  // The other systems always have one.
  if (process.platform !== 'linux') return true;
  const message = error instanceof Error ? error.message : '';
  if (/lock|prompt/i.test(message)) return true;
  // A service with no keyring in it, as after a remote login, names the path that it lacks.
  if (/\/org\/freedesktop\/secrets\/(collection|aliases)\//.test(message)) return false;
  // Even a locked keyring answers that it has no such entry.
  const answer = withinPatience(whileBusy(keytar.getPassword(service, PROBE_ENTRY)));
  return answer.then(
    () => true,
    () => false,
  );
}

/** Whether there was such an entry. */
export async function removeEntry(keychain: Keychain, name: string): Promise<boolean> {
  if (await keychain.remove(name)) return true;
  // A locked keyring also says that it removed nothing, and then the entry is still in it.
  if ((await keychain.probe()) === 'locked') throw keychainError('locked');
  return keychain.remove(name);
}

/** Stands in for a keychain that must not be asked. */
export function closedKeychain(state: 'locked' | 'missing'): Keychain {
  const refuse = (): Promise<never> => Promise.reject(keychainError(state));
  return { get: refuse, set: refuse, remove: refuse, state: () => state, probe: async () => state };
}

export function keychainError(state: KeychainState): UserError {
  return state === 'locked'
    ? new UserError(
        'keychain-locked',
        "The system's keychain is locked.",
        'Unlock it and try again. Nothing in it was changed.',
      )
    : new UserError(
        'keychain-missing',
        'No system keychain is available.',
        'On Linux, start one such as GNOME Keyring. Or set EXPOSURE_AUDIT_BASE_URL, EXPOSURE_AUDIT_API_KEY, EXPOSURE_AUDIT_API_SECRET and EXPOSURE_AUDIT_DATA_KEY.',
      );
}

/**
 * A call that waits on an unlock prompt holds a thread, and an ordinary exit waits for that thread.
 * So, only then, the process is replaced by one that exits at once with the same status.
 */
export function exitIfPrompting(status: number): void {
  if (callsInFlight === 0 || process.platform === 'win32') return;
  process.execve?.('/bin/sh', ['sh', '-c', `exit ${status}`], {});
}

function whileBusy<Value>(work: Promise<Value>): Promise<Value> {
  callsInFlight++;
  return work.finally(() => callsInFlight--);
}

function withinPatience<Value>(work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The unlock prompt went unanswered')), PATIENCE_MS);
    work.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}
