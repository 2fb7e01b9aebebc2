import type { VaultEntry } from '../../import/vault/vault.ts';
import { holdsCardNumber } from '../../scrub.ts';

/** A shorter password turns up inside ordinary words, so only a field that equals it is withheld. */
const SHORTEST_CONTAINED = 4;
/** A shorter password of another entry is as likely to be a coincidence, such as "admin". */
const SHORTEST_BORROWED = 8;
const SHORTEST_CARD = 12;
const LONGEST_STORED = 300;

export interface Withholding {
  /** Whether the text would give away a secret of the entry, or of the vault. */
  givesAway(entry: VaultEntry, text: string): boolean;
  isPassword(text: string): boolean;
}

function folded(text: string): string {
  return text.trim().toLowerCase();
}

function readingsOf(entry: VaultEntry): string[] {
  return entry.passwords.flatMap(({ readings }) => readings.map(folded));
}

export function withholdingFor(entries: VaultEntry[]): Withholding {
  const passwords = new Set(entries.flatMap(readingsOf));
  return {
    isPassword: (text) => passwords.has(folded(text)),
    givesAway(entry, text) {
      const field = folded(text);
      if (field === '') return false;
      if (field.length >= SHORTEST_BORROWED && passwords.has(field)) return true;
      const holdsPassword = readingsOf(entry).some((password) =>
        password.length >= SHORTEST_CONTAINED ? field.includes(password) : field === password,
      );
      return holdsPassword || holdsCardNumber(text) || holdsOwnCard(entry, field);
    },
  };
}

/** Also finds a number that fails its check digit, which is one slip away from a real one. */
function holdsOwnCard(entry: VaultEntry, field: string): boolean {
  return entry.cards.some(({ number }) => {
    const digits = number.replace(/\D/g, '');
    return digits.length >= SHORTEST_CARD && field.replace(/\D/g, '').includes(digits.slice(0, 8));
  });
}

/** Only after the whole text has been checked for secrets, since half of one would not be recognised. */
export function shortened(text: string): string {
  return text.length > LONGEST_STORED ? `${text.slice(0, LONGEST_STORED).toWellFormed()}…` : text;
}
