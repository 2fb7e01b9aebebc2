// Have I Been Pwned divides SHA-1 hashes into ranges by their first five hex digits, the prefix, and lists each as a
// line of hex digits, a colon and a count. Two billion such lines are read here, so no string is made of any.

export const PREFIX_DIGITS = 5;
export const RANGE_COUNT = 16 ** PREFIX_DIGITS;
export const SUFFIX_DIGITS = 35;
/** A head is five hex digits. */
export const HEAD_BITS = 20;

const SHORTEST_LINE = SUFFIX_DIGITS + ':1'.length;
const MOST_COUNT_DIGITS = 15;
const [LF, CR, SPACE, ZERO, COLON] = [10, 13, 32, 48, 58];
const COLUMNS = ['prefixes', 'heads', 'tails', 'counts', 'offsets'] as const;
/** A line of the NTLM list, with or without its prefix. */
const NTLM_LINE = /^(?:[\da-f]{5})?[\da-f]{27}:\d+\s*$/i;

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
function fiveDigits(view: DataView, at: number): number {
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

/** The lines of a text, in columns. Padding lines, whose count is 0, are left out. */
export class HashList {
  size = 0;
  prefixes = new Uint32Array(0);
  /** The five hex digits after the prefix, and the eight after those. */
  heads = new Uint32Array(0);
  tails = new Uint32Array(0);
  counts = new Uint32Array(0);
  /** Where each suffix starts in `text`. */
  offsets = new Uint32Array(0);
  text: Buffer = Buffer.alloc(0);
  ntlmCount = 0;
  /** Where each line starts that is neither blank nor a hash and a count. */
  damagedAt: number[] = [];
  /** Every line is a suffix and a count and no more, as the range API writes them. */
  isPlain = true;

  /**
   * Replaces the list with the lines of `text`, passing over the byte-order marks, spaces and blank lines that editors
   * add. With `prefix`, the text is that range, and its lines may leave the prefix out.
   */
  read(text: Buffer, prefix?: number): this {
    Object.assign(this, { size: 0, text, ntlmCount: 0, damagedAt: [], isPlain: true });
    this.#reserve(Math.ceil(text.length / SHORTEST_LINE));
    const view = viewOf(text);
    for (let line = 0, next; line < text.length; line = next) {
      let start = line;
      while (text[start] === 0xef && text[start + 1] === 0xbb && text[start + 2] === 0xbf) start += 3;
      next = this.#readLine(view, start, prefix);
      if (start > line || next < 0) this.isPlain = false;
      if (next >= 0) continue;
      next = text.indexOf(LF, start) + 1 || text.length;
      const other = text.toString('latin1', start, next);
      if (NTLM_LINE.test(other)) this.ntlmCount++;
      else if (/[^ \r\n]/.test(other)) this.damagedAt.push(line);
    }
    return this;
  }

  /** Gives where the next line starts, or -1 unless this one is a SHA-1 hash and a count. */
  #readLine(view: DataView, start: number, given: number | undefined): number {
    const { text } = this;
    const hasPrefix = given === undefined || text[start + SUFFIX_DIGITS] !== COLON;
    const suffix = hasPrefix ? start + PREFIX_DIGITS : start;
    if (text[suffix + SUFFIX_DIGITS] !== COLON) return -1;
    const prefix = hasPrefix ? fiveDigits(view, start) : given;
    const head = fiveDigits(view, suffix);
    const upper = (twoDigits(view, suffix + 5) << 8) | twoDigits(view, suffix + 7);
    const lower = (twoDigits(view, suffix + 9) << 8) | twoDigits(view, suffix + 11);
    let valid = prefix | head | upper | lower;
    let at = suffix + 13;
    for (; at < suffix + SUFFIX_DIGITS; at += 2) valid |= twoDigits(view, at);
    if (valid < 0 || prefix !== (given ?? prefix)) return -1;

    const countStart = ++at;
    let count = 0;
    for (let digit; (digit = (text[at] ?? LF) - ZERO) >= 0 && digit <= 9; at++) count = count * 10 + digit;
    if (at === countStart || at - countStart > MOST_COUNT_DIGITS) return -1;
    for (; text[at] === CR || text[at] === SPACE; at++) if (text[at] === SPACE) this.isPlain = false;
    if ((text[at] ?? LF) !== LF) return -1;
    if (hasPrefix) this.isPlain = false;
    if (count > 0) {
      this.prefixes[this.size] = prefix;
      this.heads[this.size] = head;
      this.tails[this.size] = (upper << 16) | lower;
      this.counts[this.size] = Math.min(count, 2 ** 32 - 1);
      this.offsets[this.size++] = suffix;
    }
    return at + 1;
  }

  /** Adds one of another list's hashes, without its text. */
  addFrom({ heads, tails, counts }: HashList, index: number): void {
    this.#reserve(1);
    this.heads[this.size] = heads[index] ?? 0;
    this.tails[this.size] = tails[index] ?? 0;
    this.counts[this.size++] = counts[index] ?? 0;
  }

  /** All 40 digits, in upper case. */
  hashAt(index: number): string {
    const start = this.offsets[index] ?? 0;
    const suffix = this.text.toString('latin1', start, start + SUFFIX_DIGITS);
    return prefixText(this.prefixes[index] ?? 0) + suffix.toUpperCase();
  }

  /** How often the hash was seen, or 0 when it is not among the lines. */
  countOf(sha1: string): number {
    const { tail } = splitHash(sha1);
    const tails = this.tails.subarray(0, this.size);
    for (let index = tails.indexOf(tail); index >= 0; index = tails.indexOf(tail, index + 1))
      if (this.hashAt(index) === sha1.toUpperCase()) return this.counts[index] ?? 0;
    return 0;
  }

  /** Puts one range's hashes in order of head. A list that is in order already, as nearly all are, costs one pass. */
  sort(): void {
    const { heads, size } = this;
    let index = 1;
    while (index < size && (heads[index - 1] ?? 0) <= (heads[index] ?? 0)) index++;
    if (index >= size) return;
    const order = Array.from({ length: size }, (_, place) => place).sort(
      (first, second) => (heads[first] ?? 0) - (heads[second] ?? 0),
    );
    for (const name of COLUMNS) this[name].set(order.map((place) => this[name][place] ?? 0));
  }

  #reserve(more: number): void {
    if (this.size + more <= this.heads.length) return;
    for (const name of COLUMNS) {
      const longer = new Uint32Array(2 * this.size + more);
      longer.set(this[name].subarray(0, this.size));
      this[name] = longer;
    }
  }
}
