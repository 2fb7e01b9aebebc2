// Finds card numbers in free text, so that they can be kept out of what is stored and shown.
import { passesLuhn } from '../shared/card-numbers.ts';

export const WITHHELD = '[withheld]';

/** Twelve or more digits, whatever spaces, punctuation or invisible characters split them. */
const DIGIT_RUN = /[\d０-９](?:[[^\p{L}\p{N}]\p{Default_Ignorable_Code_Point}]*[\d０-９]){11,}/gv;
/** Dates and IPv4 addresses. With a time or a port they have a card number's length. */
const OTHER_NUMBERS =
  /(?<!\d)(?:\d\d?[./-]\d\d?[./-](?:19|20)\d\d|(?:19|20)\d\d[./-]\d\d[./-]\d\d|(?<!\.)\d{1,3}(?:\.\d{1,3}){3}(?!\.\d))(?!\d)/;
const GAP = String.raw`[\s\p{Pd}/:\p{Default_Ignorable_Code_Point}]{0,3}`;
/** Six or more leading digits, a mask and the last four: more of a card than we may keep. */
const TRUNCATED_CARD = new RegExp(String.raw`\d(?:${GAP}\d){5,7}${GAP}(?:[*xX•#.]${GAP}){2,9}\d{4}`, 'gu');

/** Narrows what counts as a card, among the numbers that pass the Luhn check. `groups` are its digits as written. */
export type CardTest = (digits: string, groups: string[]) => boolean;

/** For text that is of use without the number, such as a file's name. */
export function scrubCardNumbers(text: string): string {
  return text
    .replace(DIGIT_RUN, (run) => (runHoldsCard(run, mayBeIssued) ? WITHHELD : run))
    .replace(TRUNCATED_CARD, WITHHELD);
}

/** Whole or truncated. */
export function holdsCardNumber(text: string, isCard: CardTest = mayBeIssued): boolean {
  if (text.length < 12) return false;
  return holdsWholeNumber(text, isCard) || (/[*xX•#.]/.test(text) && text.search(TRUNCATED_CARD) >= 0);
}

export function holdsWholeNumber(text: string, isCard: CardTest): boolean {
  // The quick way for a column of numeric IDs, which may have a million rows.
  if (/^\d{12,19}$/.test(text)) return passesLuhn(text) && isCard(text, [text]);
  return text.match(DIGIT_RUN)?.some((run) => runHoldsCard(run, isCard)) ?? false;
}

/** One in ten of all long numbers passes Luhn, so those that no issuer's range can hold, such as timestamps, are let be. */
export function mayBeIssued(digits: string): boolean {
  return !/^(?:0|20|1)/.test(digits) || /^1\d{14}$/.test(digits);
}

/** Whole groups of digits are tried together, so a number is found beside a counter or a security code. */
function runHoldsCard(run: string, isCard: CardTest): boolean {
  const passes: CardTest = (digits, groups) =>
    digits.length >= 12 && digits.length <= 19 && passesLuhn(digits) && isCard(digits, groups);
  const startsCard = (first: string, start: number, groups: string[]): boolean => {
    if (first.length > 19) {
      const ends = [15, 16].flatMap((length) => [first.slice(0, length), first.slice(-length)]);
      return ends.some((end) => passes(end, [first]));
    }
    let digits = '';
    for (let next = start; next < groups.length && digits.length < 19; next++) {
      digits += groups[next];
      if (digits.length >= 12 && passes(digits, groups.slice(start, next + 1))) return true;
    }
    return false;
  };
  return run
    .normalize('NFKC')
    .split(OTHER_NUMBERS)
    .some((part) => part.length >= 12 && part.match(/\d+/g)?.some(startsCard));
}
