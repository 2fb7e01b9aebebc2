export interface WrittenNumber {
  digits: string;
  /** The notation has dropped or rounded digits, so `digits` is not the number that was meant. */
  lossy: boolean;
}

/**
 * Cells are cut to this length, longer than any card number with its track data, to bound the work of every
 * pattern here.
 */
const LONGEST_VALUE = 300;
const BRAND_WORDS =
  'visa|master ?card|mc|amex|american express|discover|diners(?: club)?|jcb|union ?pay|maestro';
const BRAND_LABEL = new RegExp(`^(?:${BRAND_WORDS})[ :-]+(?=[\\d*x•])| \\(?(?:${BRAND_WORDS})\\)?$`, 'i');
const TRACK_1 = /(?:^|%)B? ?(\d[\d *]{10,23})\^[^^]{0,40}\^/i;
const TRACK_2 = /(?:^|;)(\d[\d*]{11,18})=\d{4}|^(\d{12,19})D\d{7,20}F?$/;
const UNQUOTED = /^[\w*/.-]{0,64}$/;
/** A whole number with a counter or a security code beside it. One in ten would pass as a longer number. */
const NUMBER_AND_MORE = /\d{14}[\s\p{Pd}]+\d\d|\d[\s\p{Pd}]+\d{14}/u;
const IBAN = /^[A-Z]{2}\d{2}[A-Z\d]{11,30}$/;

/** A cell without the invisible characters, quotes and formula that keep a spreadsheet from changing a value. */
export function stripSpreadsheetQuoting(text: string): string {
  if (UNQUOTED.test(text)) return text;
  return text
    .trim()
    .slice(0, LONGEST_VALUE)
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^=?"(.*)"$|^['‘’`](.*?)['’]?$/s, '$1$2')
    .trim();
}

/** Empty, or what databases and people write for "nothing". */
export function meansNothing(text: string): boolean {
  return /^(?:|-+|null|nil|none|nan|n\/a|na|\\N|undefined)$/i.test(text);
}

/** A bank account or a wallet's address. */
export function isOtherPayment(text: string): boolean {
  return IBAN.test(text.replaceAll(' ', '')) || /^[^\s@]+@[^\s@]+\.\p{L}+$/u.test(text);
}

/** The number in a magnetic stripe's track 1 or 2, or in a chip's equivalent. */
export function trackNumber(text: string): string | undefined {
  const match = TRACK_1.exec(text) ?? TRACK_2.exec(text);
  return match?.[1] ?? match?.[2];
}

/** The digits of a number in any notation that people and spreadsheets use. */
export function numberIn(text: string, stored: boolean): WrittenNumber | undefined {
  if (NUMBER_AND_MORE.test(text)) return undefined;
  const compact = text.replace(BRAND_LABEL, '').replace(/(?<![eE])[\s\p{Pd}−]/gu, '');
  if (/^\d+$/.test(compact)) return stored ? fromFloat(compact) : { digits: compact, lossy: false };
  if (/^\d{4}(?:[./]\d{3,6}){2,4}$/.test(compact))
    return { digits: compact.replace(/\D/g, ''), lossy: false };

  const whole = /^(\d{12,}|\d{1,3}(?:[,.'’]\d{3}){3,}|\d{1,2}(?:,\d\d)+,\d{3})(?:[.,]0{1,2})?$/.exec(
    compact,
  )?.[1];
  if (whole) return fromFloat(whole.replace(/\D/g, ''));

  const [, unit, fraction = '', exponent] = /^(\d)(?:[.,](\d+))?e\+?(\d{1,3})$/i.exec(compact) ?? [];
  if (unit === undefined) return undefined;
  const length = Number(exponent) + 1;
  const written = unit + fraction;
  if (/[1-9]/.test(written.slice(length))) return { digits: written, lossy: true };
  const digits = written.slice(0, length).padEnd(length, '0');
  return { digits, lossy: length > 16 || (!stored && written.length < length) };
}

/** A short number, such as a month or the last four, without the number format of a spreadsheet. */
export function plainNumber(text: string): string {
  if (/^\d*$/.test(text)) return text;
  const bare = stripSpreadsheetQuoting(text);
  const [, whole] = /^(\d+|\d{1,3}(?:[\s,.'’]\d{3})+)(?:[.,]0{1,2})?$/.exec(bare) ?? [];
  if (whole) return whole.replace(/\D/g, '');
  const number = /e/i.test(bare) ? numberIn(bare, false) : undefined;
  return number && !number.lossy ? number.digits : bare;
}

/** Past 16 digits, a value that a floating-point number can hold has almost surely been rounded to one. */
function fromFloat(digits: string): WrittenNumber {
  if (digits.length <= 16 || digits.length > 19) return { digits, lossy: false };
  const float = Number(digits);
  return { digits, lossy: String(float) === digits || BigInt(float) === BigInt(digits) };
}
