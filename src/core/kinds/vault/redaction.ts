// Decides which of an entry's names may be stored, since people type passwords and card numbers into them.
import { dictionary } from '@zxcvbn-ts/language-common';
import { labelsPassword } from '../../import/vault/fields.ts';
import type { VaultEntry } from '../../import/vault/vault.ts';
import { holdsCardNumber } from '../../scrub.ts';
import { loginHost, siteOf } from './sites.ts';

/** A shorter password turns up inside ordinary text by chance. Other entries' passwords have more chances. */
const SHORTEST_INSIDE = { own: 4, other: 6 };
/** A shorter plain word that is also another entry's password, such as "admin", is a coincidence. */
const SHORTEST_PLAIN_WORD = 7;
/**
 * How many of a password's first characters are searched for. They give it away, and the bound keeps the search
 * linear.
 */
const LONGEST_COMPARED = 32;
const SHORTEST_CARD = 12;
const LONGEST_STORED = 300;
/** The word after "pw" or "password:", with and without the punctuation that closes the remark. */
const LABELLED = /\b(?:pwd?|pin|pass|pass(?:word|wort)(?= *[:=]))[ :=]+((\S+?)[.,;)\]]*)(?!\S)/g;

/** Tests whether the fields of one entry hold secrets. */
export interface EntrySecrets {
  /** Whether the text would give away a password of the vault, or a card number. */
  areIn(text: string): boolean;
  /** Whether the URL's host is made of a password, as `ss.word` is of `P@ss.word#1`. */
  areInHost(url: string): boolean;
}

export interface Redaction {
  secretsOf(entry: VaultEntry): EntrySecrets;
  isPassword(text: string): boolean;
}

export function redactionFor(entries: VaultEntry[]): Redaction {
  const passwords = foldedPasswords(entries);
  let secretsOf: Redaction['secretsOf'] | undefined;
  return {
    isPassword: (text) => passwords.has(folded(text)),
    // Set up on first use, since a vault that a thread judges seldom needs it here.
    secretsOf: (entry) => (secretsOf ??= secretFinder(passwords, entries))(entry),
  };
}

function secretFinder(passwords: Set<string>, entries: VaultEntry[]): Redaction['secretsOf'] {
  const plain = plainWords(passwords, entries);
  const othersIn = finder(passwords.difference(plain), SHORTEST_INSIDE.other);
  const isOther = (field: string): boolean =>
    passwords.has(field) &&
    (field.length >= SHORTEST_PLAIN_WORD || !(plain.has(field) || isShortName(field)));
  const labelsOther = (field: string): boolean =>
    field.search(LABELLED) >= 0 &&
    field.matchAll(LABELLED).some(([, whole = '', bare = '']) => passwords.has(whole) || passwords.has(bare));

  return (entry) => {
    const own = foldedPasswords([entry]);
    const ownIn = finder(own, SHORTEST_INSIDE.own);
    const passwordsIn = (field: string): string[] => [...ownIn(field), ...othersIn(field)];
    return {
      areIn(text) {
        const field = searched(text);
        if (field === '') return false;
        if (own.has(field) || isOther(field) || labelsOther(field) || labelsPassword(text)) return true;
        return passwordsIn(field).length > 0 || holdsCardNumber(text) || holdsOwnCard(entry, field);
      },
      areInHost(url) {
        const field = searched(url);
        return passwordsIn(field).some((found) => siteOf(field.replace(found, '')) !== siteOf(field));
      },
    };
  };
}

/** Cuts text to the length that is stored. Check it for secrets first, since half of one would not be recognised. */
export function shortened(text: string): string {
  return text.length > LONGEST_STORED ? `${text.slice(0, LONGEST_STORED).toWellFormed()}…` : text;
}

/** A folder's backslashes are stored as slashes. */
function folded(text: string): string {
  return text.trim().normalize('NFC').toLowerCase().replaceAll('\\', '/');
}

/** The part that would be stored, and room for a password that begins in it. */
function searched(text: string): string {
  return folded(text.trim().slice(0, LONGEST_STORED + LONGEST_COMPARED));
}

function foldedPasswords(entries: VaultEntry[]): Set<string> {
  const all = new Set<string>();
  for (const { passwords } of entries)
    for (const { readings } of passwords) for (const reading of readings) all.add(folded(reading));
  return all;
}

/** The passwords that are also ordinary words, or the name in one of the vault's sites. */
function plainWords(passwords: Set<string>, entries: VaultEntry[]): Set<string> {
  const words = new Set(passwords.values().filter((password) => /^\p{L}+$/u.test(password)));
  if (words.size === 0) return words;
  const hosts = entries.map(({ urls }) => loginHost(siteOf(urls[0] ?? '')));
  const names = hosts.flatMap((host) => host.split('.').slice(0, -1));
  return new Set(
    [...Object.values(dictionary), names].flatMap((list) => list.filter((word) => words.has(word))),
  );
}

function isShortName(field: string): boolean {
  return /^\p{L}{1,5}$/u.test(field);
}

/** Finds the passwords of at least `shortest` characters inside a text, in time that their number does not affect. */
function finder(passwords: Set<string>, shortest: number): (text: string) => string[] {
  const compared = new Set<string>();
  // For each hash of a password's start, the lengths that begin so, as bits. Most places in a text have none.
  // Starts that share a slot cost only a comparison, and a typed array is many times quicker than a large `Map`.
  const slotBits = 35 - Math.clz32(passwords.size);
  const lengthsByStart = new Int32Array(2 ** slotBits);
  const slotOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> (32 - slotBits);
  const rolled = (hash: number, text: string, at: number): number =>
    ((hash << 5) ^ text.charCodeAt(at)) & ((1 << (5 * shortest)) - 1);
  for (const password of passwords) {
    if (password.length < shortest) continue;
    const part = password.slice(0, LONGEST_COMPARED);
    let hash = 0;
    for (let at = 0; at < shortest; at++) hash = rolled(hash, part, at);
    lengthsByStart[slotOf(hash)] = (lengthsByStart[slotOf(hash)] ?? 0) | (1 << (part.length - shortest));
    compared.add(part);
  }
  return (text) => {
    const found: string[] = [];
    for (let last = 0, hash = 0; last < text.length; last++) {
      hash = rolled(hash, text, last);
      const start = last + 1 - shortest;
      let lengths = start < 0 ? 0 : (lengthsByStart[slotOf(hash)] ?? 0);
      for (let end = last + 1; lengths > 0 && end <= text.length; end++, lengths >>= 1) {
        const part = lengths & 1 ? text.slice(start, end) : '';
        if (compared.has(part) && !found.includes(part)) found.push(part);
      }
    }
    return found;
  };
}

/** Also finds a number that fails its check digit, which is one slip away from a real one. */
function holdsOwnCard(entry: VaultEntry, field: string): boolean {
  return entry.cards.some(({ number }) => {
    const digits = number.replace(/\D/g, '');
    return digits.length >= SHORTEST_CARD && field.replace(/\D/g, '').includes(digits.slice(0, 8));
  });
}
