import { toEntry } from '../entries.ts';
import type { VaultEntry } from '../vault.ts';
import type { JsonItem } from './format.ts';

const PASSWORD_KEY = /^(?:login_?)?(?:password|passwd|pwd|passphrase)$/i;
const NEVER_CHECKED = /history|custom/i;

/**
 * A later release or a converter may put the password where the format's reader does not look. Such an entry
 * is reported as unreadable, because passing for one without a password would be a false all-clear.
 */
export function toGuardedEntry(item: JsonItem): VaultEntry {
  const entry = toEntry(item);
  if (entry.passwords.length === 0 && holdsPassword(item.source)) entry.problem ??= 'unreadable';
  return entry;
}

function holdsPassword(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(([key, inner]: [string, unknown]) =>
    typeof inner === 'string'
      ? inner !== '' && PASSWORD_KEY.test(key)
      : !NEVER_CHECKED.test(key) && holdsPassword(inner),
  );
}
