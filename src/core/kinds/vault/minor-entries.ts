// Entries that are checked like any other, but that matter less than their reasons would say.
import type { VaultEntry } from '../../import/vault/vault.ts';
import type { Minor } from '../../store/entries.ts';
import { firstLink } from './sites.ts';

const NAMES_CODE =
  /\b(?:pins?|puk|sim|(?:pass)?code|combination|(?:pad)?lock|door|gate|safe|alarm|voicemail)\b/i;

export function minorKind(entry: VaultEntry, today: Date): Minor | null {
  // A card can be charged whatever is said of its entry.
  if (entry.passwords.length === 0 || entry.cards.length > 0) return null;
  if (isCode(entry)) return 'code';
  if (entry.expiresAt && new Date(entry.expiresAt) < today) return 'lapsed';
  return entry.isExcluded ? 'excluded' : null;
}

/** Digits beside a username are more likely an account's bad password, as is a long run of them, unless the title says otherwise. */
function isCode({ title, urls, usernames, passwords }: VaultEntry): boolean {
  const fits = (digits: RegExp): boolean => passwords.every(({ readings }) => digits.test(readings[0]));
  if (!fits(/^\d{3,8}$/) || title.trim() === '' || firstLink([...urls, title]).site) return false;
  return NAMES_CODE.test(title) || (usernames.length === 0 && fits(/^\d{3,6}$/));
}
