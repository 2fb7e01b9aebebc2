import creditCardType from 'credit-card-type';
import { prefixOf } from './card-text.ts';

export type BrandOf = (digits: string) => string;

const MOST_REMEMBERED = 200_000;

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
