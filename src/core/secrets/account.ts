import { UserError } from '../../shared/errors.ts';
import { normaliseBaseUrl } from '../sources/service/client/base-url.ts';
import type { Account } from '../sources/service/client/service.ts';
import { removeEntry, type Keychain } from './keychain.ts';

/** One entry for all three, so that a crash cannot pair a secret with another service's address. */
const ACCOUNT_ENTRY = 'account';

export interface LoadedAccount {
  account: Account | null;
  baseUrl: string | null;
  origin: 'environment' | 'keychain' | null;
}

/** The environment comes ahead of the keychain, which is left alone when the environment has it all. */
export async function loadAccount(env: NodeJS.ProcessEnv, keychain: Keychain): Promise<LoadedAccount> {
  const {
    EXPOSURE_AUDIT_BASE_URL: url,
    EXPOSURE_AUDIT_API_KEY: key,
    EXPOSURE_AUDIT_API_SECRET: secret,
  } = env;
  const saved = url && key && secret ? undefined : await savedAccount(keychain);
  const baseUrl = url ? normaliseBaseUrl(url) : (saved?.baseUrl ?? null);
  const apiKey = key || saved?.apiKey;
  const apiSecret = secret || saved?.apiSecret;
  if (!baseUrl || !apiKey || !apiSecret) return { account: null, baseUrl, origin: null };
  return {
    account: checkedAccount({ baseUrl, apiKey, apiSecret }),
    baseUrl,
    origin: secret ? 'environment' : 'keychain',
  };
}

async function savedAccount(keychain: Keychain): Promise<Account | undefined> {
  try {
    return (JSON.parse((await keychain.get(ACCOUNT_ENTRY)) ?? 'null') as Account | null) ?? undefined;
  } catch {
    // Audits work without an account, and `keychain.state()` tells why there is none.
    return undefined;
  }
}

export function checkedAccount(account: Account): Account {
  const apiKey = account.apiKey.trim();
  const apiSecret = account.apiSecret.trim();
  if (!apiKey || !apiSecret) {
    throw new UserError(
      'bad-credentials',
      'The API key and the API secret are both needed.',
      'Copy them from your account at the service.',
    );
  }
  if (apiKey.includes(':') || /\p{Cc}/u.test(apiKey + apiSecret)) {
    throw new UserError(
      'bad-credentials',
      'The API key cannot hold a colon, and neither it nor the secret a line break.',
      'Copy the key and the secret again, one at a time.',
    );
  }
  return { baseUrl: normaliseBaseUrl(account.baseUrl), apiKey, apiSecret };
}

export function saveAccount(keychain: Keychain, account: Account): Promise<void> {
  return keychain.set(ACCOUNT_ENTRY, JSON.stringify(checkedAccount(account)));
}

/** Whether there was one. The data key stays. */
export function forgetAccount(keychain: Keychain): Promise<boolean> {
  return removeEntry(keychain, ACCOUNT_ENTRY);
}
