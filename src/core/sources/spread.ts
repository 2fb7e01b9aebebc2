// SHA-1 spreads hashes evenly, so the gaps between them show where a list, or a range of it, has lost lines.
// In a real range of 1,900, that is about 36 in a row or a third in all. Fewer, or a list thinned evenly throughout,
// cannot be told from a whole one.
import { sum } from '../../shared/totals.ts';
import { HEAD_BITS, RANGE_COUNT, splitHash, type HashList } from './hash-list.ts';

/** With fewer hashes, a whole list cannot be told from a scrap of one. */
export const FEWEST_TO_JUDGE = 16;

/** A whole list has a gap that counts as a hole with a chance of about e to the minus this. */
const HOLE_MARGIN = 14;
/** A sound range may be this many times smaller than others, if it was copied before the list last grew. */
const MOST_GROWTH = 1.5;
const HEADS = 2 ** HEAD_BITS;

/** Where hex digits fall between 0 and 1. */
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

/**
 * A range of `size` hashes, where `expected` are usual, has lost some: in one place, or here and there. `gap` is its
 * widest, as a share of the range. Chance is reckoned over the whole list, so that none of a million sound ranges fails.
 */
export function hasLostLines(size: number, gap: number, expected: number): boolean {
  const lostShare = Math.max(gap, 1 - (MOST_GROWTH * size) / expected);
  return expected > 0 && isHole(lostShare / RANGE_COUNT, expected * RANGE_COUNT);
}

/** The widest gap in a range, from `start` to `end` or else between its own hashes. All are shares of the range. */
export function widestGap(hashes: HashList, start?: number, end?: number): number {
  hashes.sort();
  const { heads, size } = hashes;
  let previous = start === undefined ? (heads[0] ?? 0) : start * HEADS;
  let widest = 0;
  for (let index = 0; index < size; index++) {
    const head = heads[index] ?? 0;
    widest = Math.max(widest, head - previous);
    previous = head;
  }
  return Math.max(widest / HEADS, end === undefined ? 0 : end - previous / HEADS);
}

/** How many hashes the range should have: as many as others, or more if its own lie closer together. */
function expectedSize(hashes: HashList, usualSize: number): number {
  hashes.sort();
  const { heads, size } = hashes;
  const span = ((heads[size - 1] ?? 0) - (heads[0] ?? 0)) / HEADS;
  return Math.max(usualSize, size, size < FEWEST_TO_JUDGE ? 0 : (size - 1) / span);
}

export function isWholeRange(hashes: HashList, usualSize: number): boolean {
  const { size, damagedAt } = hashes;
  if (size === 0 || damagedAt.length > 0) return false;
  return !hasLostLines(size, widestGap(hashes, 0, 1), expectedSize(hashes, usualSize));
}

/** A miss counts only in a whole range, between two lines that are no further apart than chance allows. */
export function provesMiss(hashes: HashList, sha1: string, usualSize: number): boolean {
  if (!isWholeRange(hashes, usualSize)) return false;
  const { head } = splitHash(sha1);
  const heads = hashes.heads.subarray(0, hashes.size);
  const last = heads.findLastIndex((other) => other < head);
  const gap = ((heads[last + 1] ?? HEADS) - (heads[last] ?? 0)) / HEADS;
  return !isHole(gap, expectedSize(hashes, usualSize));
}
