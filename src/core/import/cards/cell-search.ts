// Looks through a cell of any column for what PCI DSS restricts: whole card numbers, and authentication data.
import { isTestNumber } from '../../../shared/card-numbers.ts';
import { holdsWholeNumber } from '../../scrub.ts';
import { isInBrandRange } from './brand.ts';
import type { CardValue } from './card-list.ts';
import { isOtherPayment, trackNumber } from './card-text.ts';

export type SensitiveKind = 'code' | 'pin' | 'track';

const CODE_LABEL = String.raw`c[va]v2?|cvc2?|cv2|(?:cvn2?|csc|cid)(?=[ :=#"])|(?:sec(?:urity)?|card(?:.?verification)?)[ _-]?(?:code|value)|pr(?:ü|ue?)f(?:nummer|ziffer)|sicherheitscode|cryptogramme|c[oó]digo de segur(?:idad|an[cç]a)`;
const AFTER_LABEL = String.raw`(?:[\s_]?(?:code|number|no|is|was)){0,2}[^\p{L}\d]{0,5}\d{3,4}(?![\p{L}\d]|[./-]\d)`;
/** Such as "CVV 588" or "pin: 1234". The group is set for a PIN. */
const LABELLED = new RegExp(String.raw`(?<![a-z])(?:${CODE_LABEL}|(pin)(?=[ :=#"]))${AFTER_LABEL}`, 'iu');
/** An expiry and a code straight after a number, as in "… 1111 12/25 123". */
const AFTER_NUMBER = /\d{4}[ |,;]+(?:0[1-9]|1[0-2])[/|](?:20)?\d\d[ |,;]+\d{3,4}(?![\d./-])/;
/** These two patterns are quick, and spare nearly every cell the slower searches. */
const SHORT_NUMBER = /\D\d{3,4}(?![\d@]|[./-]\d)/;
const LONG_NUMBER = /\d{4}\D{0,8}\d{4,6}\D{0,8}\d{4}/;

/** Authentication data that the text itself shows to be such, with no header to say so. */
export function sensitiveDataIn(cell: string): SensitiveKind | undefined {
  if (cell.length < 6) return undefined;
  const labelled = SHORT_NUMBER.test(cell) && LABELLED.exec(cell);
  if (labelled) return labelled[1] ? 'pin' : 'code';
  if (cell.length <= 16 || !(cell.includes('^') || LONG_NUMBER.test(cell))) return undefined;
  if (trackNumber(cell) !== undefined) return 'track';
  return AFTER_NUMBER.test(cell) && holdsWholeNumber(cell, isLikelyCard) ? 'code' : undefined;
}

/**
 * Whether the cell shows a whole number that the row's `card` does not already stand for. Among other long
 * numbers, such as tokens, one in ten passes for a card, so there only the whole of the row's own card counts.
 */
export function holdsStrayNumber(cell: string, card?: CardValue, amongOtherNumbers = false): boolean {
  if (cell.length < 12 || !LONG_NUMBER.test(cell)) return false;
  if (card?.form === 'full' && (amongOtherNumbers || cell === card.digits)) return false;
  return holdsWholeNumber(cell, (digits, groups) => {
    if (isTestNumber(digits) || (card?.form === 'full' && digits === card.digits)) return false;
    if (card?.form === 'truncated' && digits.startsWith(card.first8) && digits.endsWith(card.last4))
      return true;
    return !amongOtherNumbers && isLikelyCard(digits, groups) && !isOtherPayment(cell.slice(0, 100));
  });
}

export function holdsCardData(cell: string): boolean {
  return holdsStrayNumber(cell) || sensitiveDataIn(cell) !== undefined;
}

/** Whether digits are in a brand's range, and solid or grouped as a card's are. Telephone numbers are not. */
function isLikelyCard(digits: string, groups: string[]): boolean {
  const isGroupedAsCard = groups.slice(0, -1).every(({ length }) => length >= 4);
  return isGroupedAsCard && isInBrandRange(digits);
}
