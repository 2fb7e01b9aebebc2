import { isTestNumber, luhnCheckDigit, passesLuhn } from '../../../shared/card-numbers.ts';
import type { SkipReason, UncheckableReason } from '../../../shared/reasons.ts';
import { brandOf, type BrandOf } from './brand.ts';
import type { CardValue } from './card-list.ts';
import {
  meansNothing,
  isOtherPayment,
  numberIn,
  trackNumber,
  stripSpreadsheetQuoting,
  type WrittenNumber,
} from './card-text.ts';

/** What is known about a value beyond its text. */
export interface ValueContext {
  brandOf: BrandOf;
  /** Whether the rest of its column shows that a spreadsheet zeroed every digit after the 15th. */
  precision: 'zeroed' | 'intact' | 'unknown';
  /** A workbook stores it as a number, so an exponent is only a way to write the stored value. */
  stored: boolean;
}

export interface CardReading {
  value: CardValue;
  /** Its last digit was worked out from the others. */
  isReconstructed?: boolean;
  isFromTrack?: boolean;
  /** How many digits a truncated number shows. */
  digitsShown?: number;
}

const ON_ITS_OWN: ValueContext = { brandOf, precision: 'unknown', stored: false };
const PLAIN = /^\d{12,19}$/;
const GROUPED = /^\d{4}[ -](?:\d{4}[ -]\d{4}[ -]\d{4}|\d{6}[ -]\d{5})$/;
const MASKED = /^(\d*)([*x•●·∙#_?.]+)(\d*)$/i;
const LAST_FOUR_IN_WORDS = /^\p{L}[\p{L} ]*(?:[ :(-]|[*•●.])+(\d{4})\)?$/u;
/** What is left when a number is saved as 4.11111E+15 and formatted as digits again. */
const ROUNDED = /^\d{1,6}0+$|0{8}$/;

export function readCardValue(text: string, context: ValueContext = ON_ITS_OWN): CardReading {
  if (!context.stored && PLAIN.test(text)) return readDigits(text, context);
  if (GROUPED.test(text)) return readDigits(text.replace(/[ -]/g, ''), context);

  const bare = stripSpreadsheetQuoting(text);
  if (meansNothing(bare)) return uncheckable('no-card');
  const fromTrack = trackNumber(bare);
  if (fromTrack !== undefined) {
    const { value } = readCardValue(fromTrack, { ...context, precision: 'intact', stored: false });
    return { value, isFromTrack: true };
  }
  const number = numberIn(bare, context.stored);
  return number ? readNumber(number, context) : readOtherText(bare, context);
}

export function uncheckable(reason: UncheckableReason | SkipReason, last4?: string): CardReading {
  return { value: last4 ? { form: 'none', reason, last4 } : { form: 'none', reason } };
}

export function truncated(lead: string, tail: string, brand: string): CardReading {
  return {
    value: { form: 'truncated', first8: lead.slice(0, 8), last4: tail.slice(-4), brand },
    digitsShown: lead.length + tail.length,
  };
}

function readNumber({ digits, lossy }: WrittenNumber, context: ValueContext): CardReading {
  if (lossy) return uncheckable('spreadsheet-damage');
  if (PLAIN.test(digits)) return readDigits(digits, context);
  // Four digits alone may as well be a PIN or a security code, so they are not kept as the last four.
  return uncheckable(digits.length === 4 ? 'masked' : 'invalid-number');
}

function readDigits(digits: string, context: ValueContext): CardReading {
  const valid = passesLuhn(digits);
  const endsInZero = digits.endsWith('0');
  if (endsInZero && isBeyondRepair(digits, valid, context)) return uncheckable('spreadsheet-damage');

  const brand = context.brandOf(digits);
  const whole: CardReading = { value: { form: 'full', digits, brand } };
  if (valid) return whole;
  if (endsInZero && digits.length === 16 && context.precision === 'zeroed') {
    if (mayFailLuhn(digits, brand)) return uncheckable('spreadsheet-damage');
    const body = digits.slice(0, 15);
    return { value: { form: 'full', digits: body + luhnCheckDigit(body), brand }, isReconstructed: true };
  }
  if (mayFailLuhn(digits, brand)) return whole;
  return uncheckable('invalid-number', digits.slice(-4));
}

function mayFailLuhn(digits: string, brand: string): boolean {
  return digits.length >= 14 && (brand === 'UnionPay' || digits.startsWith('62'));
}

/**
 * Whether a spreadsheet has zeroed too much of a number. One such in ten still passes the Luhn check, and
 * would be reported as not found.
 */
function isBeyondRepair(digits: string, valid: boolean, { precision }: ValueContext): boolean {
  const looksCut = ROUNDED.test(digits) || (digits.length > 16 && Number(digits.slice(15)) === 0);
  if (!looksCut) return false;
  if (precision === 'zeroed' || !valid) return true;
  return precision === 'unknown' && !isTestNumber(digits);
}

function readOtherText(text: string, context: ValueContext): CardReading {
  if (/^#+$|^#[A-Z/0]+[!?]$/.test(text)) return uncheckable('spreadsheet-damage');
  const [, lead = '', mask, tail = ''] = MASKED.exec(text.replace(/[\s\p{Pd}]/gu, '')) ?? [];
  if (mask !== undefined && text.length > 3) return readMasked(lead, mask, tail, context);
  const last4 = LAST_FOUR_IN_WORDS.exec(text)?.[1];
  if (last4) return uncheckable('masked', last4);
  if (isOtherPayment(text)) return uncheckable('not-a-card');
  const isToken = /^[\w+/=:.-]{5,}$/.test(text) && /[a-z]/i.test(text) && /[\d_]/.test(text);
  // A letter O typed for a zero does not make a token.
  if (isToken && /^\d{0,19}[a-z]\d{0,19}$/i.test(text) && text.length > 12)
    return uncheckable('invalid-number');
  return uncheckable(isToken ? 'token' : 'unreadable');
}

function readMasked(lead: string, mask: string, tail: string, context: ValueContext): CardReading {
  const last4 = tail.length >= 4 ? tail.slice(-4) : undefined;
  if (lead.length < 8 || !last4) return uncheckable('masked', last4);
  if (lead.length + tail.length > 18 || mask === '.') return uncheckable('invalid-number');
  // Many masks have a fixed width, so the length is not kept: a wrong one would hide a match.
  return truncated(lead, tail, context.brandOf(lead));
}
