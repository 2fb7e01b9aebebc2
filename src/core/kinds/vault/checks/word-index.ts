// Finds the words of ranked lists in a password, as they are or in l33t.
//
// The estimator can do this itself, but with every language it takes a second to sort the words, and five times as long
// over each password. This keeps only hashes, and a word's best rank in any list.
import { Options } from '@zxcvbn-ts/core';

export interface WordList {
  /** In lower case, commonest first. */
  words: readonly string[];
  firstRank?: number;
}

export interface FoundWord {
  start: number;
  end: number;
  rank: number;
  /** What stood in for its letters. */
  subs: Substitution[];
}

export interface Substitution {
  letter: string;
  substitution: string;
}

/** `text` is in lower case. */
export type WordIndex = (text: string, isL33tRead: boolean) => FoundWord[];

/** By the code of their first character. */
const SUBSTITUTIONS = Map.groupBy(
  Object.entries(new Options().l33tTable).flatMap(([letter, forms]) =>
    forms.map((substitution) => ({ letter, substitution })),
  ),
  ({ substitution }) => substitution.charCodeAt(0),
);

/** Two hashes, one for a word's place and one to confirm it, so that chance matches are out of the question. */
function extendPlace(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x9e3779b1) + 1;
}

function extendCheck(hash: number, code: number): number {
  return Math.imul(hash + code, 0x01000193) ^ (hash >>> 15);
}

export function wordIndex(lists: WordList[]): WordIndex {
  let [count, letters] = [1, 64];
  for (const { words } of lists) {
    count += words.length;
    for (const word of words) letters += word.length;
  }
  const slotShift = Math.clz32(count + (count >> 2));
  /** For each slot, a word's check and its rank. */
  const slots = new Int32Array(2 ** (33 - slotShift));
  const startShift = Math.clz32(letters >> 2);
  /** A bit for each start of a word. At most one in eight is set, so that every search soon ends, however it branches. */
  const starts = new Int32Array(2 ** (32 - startShift));

  function slotOf(place: number, check: number): number {
    let slot = (place >>> slotShift) * 2;
    while (slots[slot + 1] !== 0 && slots[slot] !== check) slot = (slot + 2) & (slots.length - 1);
    return slot;
  }

  function add(word: string, rank: number): void {
    let place = 0;
    let check = 0;
    for (let at = 0; at < word.length; at++) {
      place = extendPlace(place, word.charCodeAt(at));
      check = extendCheck(check, word.charCodeAt(at));
      starts[place >>> startShift] = (starts[place >>> startShift] ?? 0) | (1 << check);
    }
    const slot = slotOf(place, check);
    slots[slot] = check;
    slots[slot + 1] = Math.min(rank, slots[slot + 1] || rank);
  }

  for (const { words, firstRank = 1 } of lists) words.forEach((word, index) => add(word, firstRank + index));

  return (text, isL33tRead) => {
    const found: FoundWord[] = [];
    const subs: Substitution[] = [];
    let start = 0;

    /** Takes the text up to `end` as one more letter of the word. */
    function take(code: number, end: number, placeSoFar: number, checkSoFar: number): void {
      const place = extendPlace(placeSoFar, code);
      const check = extendCheck(checkSoFar, code);
      if (((starts[place >>> startShift] ?? 0) & (1 << check)) === 0) return;
      const rank = slots[slotOf(place, check) + 1];
      if (rank && end - start > 1) found.push({ start, end, rank, subs: [...new Set(subs)] });
      goOn(end, place, check);
    }

    function goOn(at: number, place: number, check: number): void {
      if (at >= text.length) return;
      take(text.charCodeAt(at), at + 1, place, check);
      for (const sub of (isL33tRead && SUBSTITUTIONS.get(text.charCodeAt(at))) || []) {
        if (!text.startsWith(sub.substitution, at)) continue;
        subs.push(sub);
        take(sub.letter.charCodeAt(0), at + sub.substitution.length, place, check);
        subs.pop();
      }
    }

    for (; start < text.length; start++) goOn(start, 0, 0);
    return found;
  };
}

/** The words of a password in any case, read forwards and backwards. Places count from its start either way. */
export function wordsIn(index: WordIndex, password: string): (FoundWord & { reversed?: true })[] {
  // No other letter grows longer in lower case.
  const text = password.replaceAll('İ', 'i').toLowerCase();
  const backwards = index(text.split('').reverse().join(''), false).map(({ start, end, rank, subs }) => ({
    start: text.length - end,
    end: text.length - start,
    rank,
    subs,
    reversed: true as const,
  }));
  return [...index(text, true), ...backwards];
}
