import creditCardType from 'credit-card-type';
import { prefixOf } from '../../../shared/card-numbers.ts';

export type BrandOf = (digits: string) => string;

const MOST_REMEMBERED = 200_000;

/**
 * The numbers that brands issue. This is wider than the library's list, which lacks several national
 * schemes and is too slow to ask about every cell.
 */
const BRAND_RANGES = [
  /3[47]\d{13}/, // American Express
  /3[0689]\d{12}/, // Diners Club
  /(?:2[2-7]|3[05689]|[4-6]\d|8[12])\d{14,17}/, // Visa, Mastercard, Mir, JCB, Discover, UnionPay, RuPay
  /4\d{12}/, // Older Visa
  /(?:50|5[6-9]|6\d)\d{10,13}/, // Shorter Maestro
  /(?:8600|9704|9792|9860)\d{12}/, // Uzcard, Napas, Troy, Humo
  /1\d{14}/, // UATP
];
const IN_BRAND_RANGE = new RegExp(`^(?:${BRAND_RANGES.map(({ source }) => source).join('|')})$`);

/** Whether a brand issues numbers of this length with these leading digits. */
export function isInBrandRange(digits: string): boolean {
  return IN_BRAND_RANGE.test(digits);
}

/** A label for the leading digits. No check depends on a brand being known. */
export function brandOf(digits: string): string {
  const [only, ...others] = creditCardType(digits.slice(0, 8));
  return only && others.length === 0 ? only.niceType : 'Other';
}

/** `brandOf` for long lists, where the library would take longer than the parsing. */
export function rememberingBrandOf(): BrandOf {
  const known = new Map<number, string>();
  return (digits) => {
    const prefix = prefixOf(digits);
    let brand = known.get(prefix);
    if (brand === undefined) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      brand = brandOf(digits);
      known.set(prefix, brand);
    }
    return brand;
  };
}
