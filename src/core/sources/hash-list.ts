// Have I Been Pwned divides SHA-1 hashes into ranges by their first five hex digits, the prefix, and lists each as a
// line of hex digits, a colon and a count. Two billion such lines are read here, so no string is made of any.

export const PREFIX_DIGITS = 5;
export const RANGE_COUNT = 16 ** PREFIX_DIGITS;
export const SUFFIX_DIGITS = 35;
/** A head is five hex digits. */
export const HEAD_BITS = 20;

const SHORTEST_LINE = SUFFIX_DIGITS + ':1'.length;
const MOST_COUNT_DIGITS = 15;
const [LF, CR, ZERO, COLON] = [10, 13, 48, 58];

/** The value of two bytes read as hex digits, or -1. */
const HEX_PAIRS = new Int16Array(2 ** 16).fill(-1);
for (const high of '0123456789abcdefABCDEF') {
  for (const low of '0123456789abcdefABCDEF')
    HEX_PAIRS[(high.charCodeAt(0) << 8) | low.charCodeAt(0)] = Number.parseInt(high + low, 16);
}

function twoDigits(view: DataView, at: number): number {
  return HEX_PAIRS[view.getUint16(at)] ?? -1;
}

/** Negative unless all five are hex digits. */
export function fiveDigits(view: DataView, at: number): number {
  return (twoDigits(view, at) << 12) | (twoDigits(view, at + 2) << 4) | twoDigits(view, at + 3);
}

export function prefixText(prefix: number): string {
  return prefix.toString(16).toUpperCase().padStart(PREFIX_DIGITS, '0');
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** A hash's first 18 hex digits, as the three numbers that lists and the compact corpus go by. */
export function splitHash(sha1: string): { prefix: number; head: number; tail: number } {
  const digits = (start: number, end: number): number => Number.parseInt(sha1.slice(start, end), 16);
  return { prefix: digits(0, 5), head: digits(5, 10), tail: digits(10, 18) };
}

/** The hashes of one range, in columns. */
export class HashList {
  size = 0;
  /** The five hex digits after the prefix, and the eight after those. */
  heads = new Uint32Array(0);
  tails = new Uint32Array(0);
  counts = new Uint32Array(0);
  /** Where each suffix starts in the text that it was read from. */
  offsets = new Uint32Array(0);

  /**
   * Adds lines until `end` or one that is not exactly a hash and a count, and gives the offset where it stopped.
   * With `prefix`, lines must start with it. Padding lines, whose count is 0, are passed over.
   */
  addLines(view: DataView, start: number, end: number, prefix?: number): number {
    const skip = prefix === undefined ? 0 : PREFIX_DIGITS;
    this.#reserve(Math.ceil((end - start) / SHORTEST_LINE));
    const { heads, tails, counts, offsets } = this;
    let line = start;
    while (line + skip + SHORTEST_LINE <= end && (skip === 0 || fiveDigits(view, line) === prefix)) {
      const suffix = line + skip;
      const head = fiveDigits(view, suffix);
      const upper = (twoDigits(view, suffix + 5) << 8) | twoDigits(view, suffix + 7);
      const lower = (twoDigits(view, suffix + 9) << 8) | twoDigits(view, suffix + 11);
      let valid = head | upper | lower;
      let at = suffix + 13;
      for (; at < suffix + SUFFIX_DIGITS; at += 2) valid |= twoDigits(view, at);
      if (valid < 0 || view.getUint8(at++) !== COLON) break;

      const countStart = at;
      let count = 0;
      for (let digit; at < end && (digit = view.getUint8(at) - ZERO) >= 0 && digit <= 9; at++)
        count = count * 10 + digit;
      if (at === countStart || at - countStart > MOST_COUNT_DIGITS) break;
      if (at < end && view.getUint8(at) === CR) at++;
      if (at < end && view.getUint8(at++) !== LF) break;

      line = at;
      if (count === 0) continue;
      heads[this.size] = head;
      tails[this.size] = (upper << 16) | lower;
      counts[this.size] = Math.min(count, 2 ** 32 - 1);
      offsets[this.size++] = suffix;
    }
    return line;
  }

  /** By head. A list that is in order already, as nearly all are, costs one pass. */
  sort(): void {
    const { heads, size } = this;
    let index = 1;
    while (index < size && (heads[index - 1] ?? 0) <= (heads[index] ?? 0)) index++;
    if (index >= size) return;
    const order = Array.from({ length: size }, (_, place) => place).sort(
      (first, second) => (heads[first] ?? 0) - (heads[second] ?? 0),
    );
    for (const column of [heads, this.tails, this.counts, this.offsets])
      column.set(order.map((place) => column[place] ?? 0));
  }

  #reserve(more: number): void {
    if (this.size + more <= this.heads.length) return;
    for (const name of ['heads', 'tails', 'counts', 'offsets'] as const) {
      const longer = new Uint32Array(2 * this.size + more);
      longer.set(this[name].subarray(0, this.size));
      this[name] = longer;
    }
  }
}
