// A mirror, cache or proxy can answer 200 with part of a range, or with another prefix's. Neither may clear a password.
import { hash } from 'node:crypto';
import { PREFIX_DIGITS, type HashList } from '../hash-list.ts';
import { ServiceFailure } from '../http/api.ts';
import { FEWEST_TO_JUDGE, isWholeRange } from '../spread.ts';

/** Hashes that every true list has. Asking gives away nothing. Two, since a cache can spoil one prefix for hours. */
const FAMOUS_HASHES = ['password', '123456'].map((password) => hash('sha1', password));

export function famousPrefix(turn: number): string {
  return FAMOUS_HASHES[turn % FAMOUS_HASHES.length]?.slice(0, PREFIX_DIGITS) ?? '';
}

/** What a server has shown of itself, by listing a famous password in a whole range. */
export interface Proof {
  /** How many hashes that range had. */
  usualSize: number;
  /** The reply is long enough to be judged, and is not one that the server has given for another prefix. */
  isCredible(range: HashList): boolean;
}

/** Undefined when the server lists no famous password. Rejects once the server has been given up on. */
export async function proveServer(
  ask: (prefix: string) => Promise<HashList | null>,
): Promise<Proof | undefined> {
  const prefixesSeen = new Map<number, number | undefined>();

  function isCredible(range: HashList): boolean {
    range.sort();
    const { size, tails, prefixes } = range;
    if (size < FEWEST_TO_JUDGE) return false;
    // 52 bits of its first and last hashes, which two true ranges do not share.
    const ends = (tails[0] ?? 0) * 2 ** 20 + ((tails[size - 1] ?? 0) >>> 12);
    if (!prefixesSeen.has(ends)) prefixesSeen.set(ends, prefixes[0]);
    return prefixesSeen.get(ends) === prefixes[0];
  }

  for (const [turn, famous] of FAMOUS_HASHES.entries()) {
    const range = await ask(famousPrefix(turn)).catch((error: unknown) => {
      if (error instanceof ServiceFailure && error.scope === 'request') return null;
      throw error;
    });
    if (range && isCredible(range) && isWholeRange(range, 0) && range.countOf(famous) > 0)
      return { usualSize: range.size, isCredible };
  }
  return undefined;
}
