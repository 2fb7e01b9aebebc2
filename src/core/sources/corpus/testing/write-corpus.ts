import { createHash } from 'node:crypto';
import { closeSync, openSync, writeSync } from 'node:fs';

export interface CorpusPlan {
  /** Invented hashes, of 44 bytes a line: 32 million make 1.4 GB. */
  hashes: number;
  /** Planted among them, each with a count of `PLANTED_COUNT`. */
  passwords?: string[];
  seed?: number;
}

export const PLANTED_COUNT = 1234;

const HEX = Buffer.from('0123456789ABCDEF');
const PLACES = 2 ** 48;
const BUFFER_BYTES = 1024 * 1024;

export function sha1(text: string): string {
  return createHash('sha1').update(text).digest('hex').toUpperCase();
}

/** Writes an ordered SHA-1 file whose hashes are spread as real ones are. The same plan gives the same file. */
export function writeCorpus(path: string, { hashes, passwords = [], seed = 1 }: CorpusPlan): void {
  const planted = [...new Set(passwords.map(sha1))].sort();
  const plantedPlaces = planted.map((hash) => Number.parseInt(hash.slice(0, 12), 16));
  const random = randomWords(seed);
  const buffer = Buffer.allocUnsafe(BUFFER_BYTES + 64);
  const file = openSync(path, 'w');
  let used = 0;
  let nextPlanted = 0;

  const flush = (): void => {
    for (let written = 0; written < used;) written += writeSync(file, buffer, written, used - written);
    used = 0;
  };
  const putHex = (word: number, digits: number): void => {
    for (let shift = digits * 4 - 4; shift >= 0; shift -= 4) buffer[used++] = HEX[(word >>> shift) & 15] ?? 0;
  };
  const plantUpTo = (place: number): void => {
    while (nextPlanted < planted.length && (plantedPlaces[nextPlanted] ?? 0) <= place) {
      used += buffer.write(`${planted[nextPlanted++]}:${PLANTED_COUNT}\r\n`, used, 'latin1');
      if (used >= BUFFER_BYTES) flush();
    }
  };

  try {
    for (let left = hashes, place = 0; left > 0; left--) {
      // The least of the `left` even draws that remain, so that nothing needs sorting.
      place += Math.max(
        1,
        Math.floor((PLACES - left - place) * -Math.expm1(Math.log((random() + 1) / 2 ** 32) / left)),
      );
      if (plantedPlaces.length > nextPlanted && plantedPlaces[nextPlanted] === place) place++;
      plantUpTo(place);
      putHex(Math.floor(place / 2 ** 24), 6);
      putHex(place % 2 ** 24, 6);
      for (let word = 0; word < 4; word++) putHex(random(), 7);
      buffer[used++] = 58;
      buffer[used++] = 49 + (random() % 9);
      buffer[used++] = 13;
      buffer[used++] = 10;
      if (used >= BUFFER_BYTES) flush();
    }
    plantUpTo(PLACES);
    flush();
  } finally {
    closeSync(file);
  }
}

/** A counter through a 32-bit mixing function. */
function randomWords(seed: number): () => number {
  const state = Int32Array.of(Math.imul(seed, 0x2c1b3c6d));
  return () => {
    let word = (state[0] = ((state[0] ?? 0) + 0x9e3779b9) | 0);
    word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
    word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
    return (word ^ (word >>> 16)) >>> 0;
  };
}
