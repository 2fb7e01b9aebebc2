// Finds the words of ranked lists in a password, as they are or in l33t.
//
// The estimator can do this itself, but with every language it takes a second to sort the words, and five times as long
// over each password. This keeps only hashes, and a word's best rank in any list.
import { Options } from '@zxcvbn-ts/core';
import { sum } from '../../../../shared/totals.ts';

export interface WordList {
  /** In lower case, commonest first. */
  words: readonly string[];
  firstRank?: number;
}

export interface FoundWord {
  start: number;
  end: number;
  rank: number;
  reversed: boolean;
  /** What stood in for its letters. */
  subs: Substitution[];
}

export interface Substitution {
  letter: string;
  substitution: string;
}

export interface WordIndex {
  /** For each slot, a word's check and its rank. */
  slots: Int32Array;
  /** A bit for each start of a word. Few are set, so that every search soon ends, however it branches. */
  starts: Int32Array;
}

/** Hashes are kept this short because a larger number is allocated each time that it is passed. */
const HASH_BITS = 30;
/** Room for two million starts, and small enough for the processor's cache. */
const LARGEST_STARTS = 2 ** 19;

/** By the code of their first character. */
const SUBSTITUTIONS: Substitution[][] = Array.from({ length: 128 }, () => []);
for (const [letter, forms] of Object.entries(new Options().l33tTable))
  for (const substitution of forms) SUBSTITUTIONS[substitution.charCodeAt(0)]?.push({ letter, substitution });

/** Without accents, which people often leave out, and with full-width letters as ordinary ones. */
export function plainForm(text: string): string {
  return /[^ -~]/.test(text) ? text.normalize('NFKD').replace(/\p{M}/gu, '') : text;
}

/** A word has two hashes: one for its place, and one to confirm it. */
function extendPlace(hash: number, code: number): number {
  return Math.imul(hash + code, 0x9e3779b1) >>> (32 - HASH_BITS);
}

function extendCheck(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x85ebca6b) >>> (32 - HASH_BITS);
}

function slotOf(slots: Int32Array, place: number, check: number): number {
  let slot = (place << 1) & (slots.length - 1);
  while (slots[slot + 1] !== 0 && slots[slot] !== check) slot = (slot + 2) & (slots.length - 1);
  return slot;
}

function powerOfTwoAbove(count: number): number {
  return 2 ** (32 - Math.clz32(count));
}

export function wordIndex(lists: WordList[]): WordIndex {
  const count = sum(lists.map(({ words }) => words.length));
  const letters = sum(lists.flatMap(({ words }) => words.map(({ length }) => length)));
  const slots = new Int32Array(powerOfTwoAbove(count * 1.25 + 1) * 2);
  const starts = new Int32Array(Math.min(powerOfTwoAbove(letters / 4 + 8), LARGEST_STARTS));
  for (const { words, firstRank = 1 } of lists) {
    words.forEach((word, position) => {
      let place = 0;
      let check = 0;
      for (let at = 0; at < word.length; at++) {
        place = extendPlace(place, word.charCodeAt(at));
        check = extendCheck(check, word.charCodeAt(at));
        starts[place & (starts.length - 1)] = (starts[place & (starts.length - 1)] ?? 0) | (1 << check);
      }
      const slot = slotOf(slots, place, check);
      slots[slot] = check;
      slots[slot + 1] = Math.min(firstRank + position, slots[slot + 1] || Infinity);
    });
  }
  return { slots, starts };
}

/** The words of a password, in any case: forwards, also in l33t, and backwards. */
export function wordsIn({ slots, starts }: WordIndex, password: string): FoundWord[] {
  // No other letter grows longer in lower case.
  const text = password.replaceAll('İ', 'i').toLowerCase();
  const found: FoundWord[] = [];
  const subs: Substitution[] = [];
  const isStart = (place: number, check: number): boolean =>
    ((starts[place & (starts.length - 1)] ?? 0) & (1 << check)) !== 0;

  function note(start: number, end: number, place: number, check: number, reversed: boolean): void {
    const rank = end - start > 1 && slots[slotOf(slots, place, check) + 1];
    if (rank) found.push({ start, end, rank, reversed, subs: subs.length > 0 ? [...new Set(subs)] : [] });
  }

  function readOn(start: number, from: number, place: number, check: number): void {
    for (let at = from; at < text.length; at++) {
      const code = text.charCodeAt(at);
      for (const sub of SUBSTITUTIONS[code] ?? []) {
        const letter = sub.letter.charCodeAt(0);
        const subPlace = extendPlace(place, letter);
        const subCheck = extendCheck(check, letter);
        if (!text.startsWith(sub.substitution, at) || !isStart(subPlace, subCheck)) continue;
        subs.push(sub);
        note(start, at + sub.substitution.length, subPlace, subCheck, false);
        readOn(start, at + sub.substitution.length, subPlace, subCheck);
        subs.pop();
      }
      place = extendPlace(place, code);
      check = extendCheck(check, code);
      if (!isStart(place, check)) return;
      note(start, at + 1, place, check, false);
    }
  }

  function readBack(end: number): void {
    for (let at = end - 1, place = 0, check = 0; at >= 0; at--) {
      place = extendPlace(place, text.charCodeAt(at));
      check = extendCheck(check, text.charCodeAt(at));
      if (!isStart(place, check)) return;
      note(at, end, place, check, true);
    }
  }

  for (let at = 0; at < text.length; at++) {
    readOn(at, at, 0, 0);
    readBack(at + 1);
  }
  return found;
}
