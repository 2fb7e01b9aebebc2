import { hash } from 'node:crypto';

export const REAL_SIZE = 1900;

/** Tests ask for the same few hundred ranges again and again. */
const invented = new Map<string, string[]>();

const lineOf = (sha1: string) => `${sha1.slice(5).toUpperCase()}:7`;

/** A range's lines in order, spread by chance as real ones are, with those of any of `passwords` that fall in it. */
export function rangeLines(prefix: string, size = REAL_SIZE, passwords: string[] = []): string[] {
  const key = `${prefix} ${size}`;
  if (!invented.has(key))
    invented.set(
      key,
      Array.from({ length: size }, (_, line) => lineOf(hash('sha1', `${prefix} ${line}`))).sort(),
    );
  const listed = passwords
    .map((text) => hash('sha1', text))
    .filter((sha1) => sha1.startsWith(prefix.toLowerCase()));
  return [...invented.get(key)!, ...listed.map(lineOf)].sort();
}

/** What a broken mirror, cache or proxy can make of a range's lines, while each line stays well formed. */
export const PARTIAL_RANGES: Record<string, (lines: string[]) => string[]> = {
  'padding alone': (lines) => lines.map((line) => line.replace(/:.*/, ':0')),
  'one line': (lines) => lines.slice(900, 901),
  'the first 20 lines': (lines) => lines.slice(0, 20),
  'the first 100 lines': (lines) => lines.slice(0, 100),
  'all but the last 100 lines': (lines) => lines.slice(0, -100),
  'all but the first 100 lines': (lines) => lines.slice(100),
  'all but 100 lines in the middle': (lines) => lines.toSpliced(1000, 100),
  'the first half, padded to the end': (lines) =>
    lines.map((line, at) => (at < 950 ? line : line.replace(/:.*/, ':0'))),
  'every other line': (lines) => lines.filter((_, at) => at % 2 === 0),
};
