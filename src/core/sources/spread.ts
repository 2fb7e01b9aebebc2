import { sum } from '../../../shared/totals.ts';

/** With fewer hashes, a whole list cannot be told from a scrap of one. */
export const FEWEST_TO_JUDGE = 16;

/** A whole list has a gap that counts as a hole with a chance of about e to the minus this. */
const HOLE_MARGIN = 14;

/** Where hex digits fall between 0 and 1. SHA-1 spreads hashes evenly over that range. */
export function placeOf(hex: string): number {
  return Number.parseInt(hex.slice(0, 13), 16) / 2 ** 52;
}

export function gapsBetween(places: number[]): number[] {
  return places.slice(1).map((place, index) => place - (places[index] ?? 0));
}

export function median(values: number[]): number {
  return values.toSorted((first, second) => first - second)[values.length >> 1] ?? 0;
}

/** How many hashes the whole range would hold at the spacing of `gaps`, holes aside. */
export function densityOf(gaps: number[]): number {
  const widestUsual = 20 * median(gaps.filter((gap) => gap > 0));
  const usual = gaps.filter((gap) => gap > 0 && gap <= widestUsual);
  return usual.length === 0 ? Infinity : usual.length / sum(usual);
}

/** Gaps are exponential, so the widest of n is close to ln n times the mean. */
export function isHole(gap: number, density: number): boolean {
  return density === Infinity || gap * density > Math.log(density) + HOLE_MARGIN;
}
