import { passesLuhn } from '../shared/card-numbers.ts';

export const WITHHELD = '[withheld]';

/** Twelve or more digits, perhaps in groups. */
const DIGIT_RUN = /\d(?:[\s._\-\u2010-\u2015]?\d){11,}/g;
/** Six or more leading digits, a mask and the last four: more of a card than we may keep. */
const TRUNCATED_CARD = /\d(?:[ -]?\d){5,7}[ -]?(?:[*xX•#.][ -]?){2,9}\d{4}/g;

export function holdsCardNumber(text: string): boolean {
  return text.length >= 12 && scrubCardNumbers(text) !== text;
}

/** For text that is of use without the number, such as a file's name. */
export function scrubCardNumbers(text: string): string {
  return text
    .replace(DIGIT_RUN, (run) => (hidesCardNumber(run) ? WITHHELD : run))
    .replace(TRUNCATED_CARD, WITHHELD);
}

/** Whole groups of digits are tried together, so a number is found beside a date or a counter. */
function hidesCardNumber(run: string): boolean {
  const groups = run.split(/\D/);
  return groups.some((group, start) => {
    if (group.length > 19) return endsHoldCardNumber(group);
    let digits = '';
    for (let next = start; next < groups.length && digits.length < 19; next++) {
      digits += groups[next];
      if (isCardNumber(digits)) return true;
    }
    return false;
  });
}

function endsHoldCardNumber(digits: string): boolean {
  return [15, 16].some(
    (length) => isCardNumber(digits.slice(0, length)) || isCardNumber(digits.slice(-length)),
  );
}

/** One in ten of all long numbers passes Luhn, so those that no issuer's range can hold, such as timestamps, are let be. */
function isCardNumber(digits: string): boolean {
  if (digits.length < 12 || digits.length > 19) return false;
  if (/^(0|20|1)/.test(digits) && !(digits.startsWith('1') && digits.length === 15)) return false;
  return passesLuhn(digits);
}
