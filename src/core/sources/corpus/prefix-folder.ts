import { opendirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../../../shared/totals.ts';
import { HashList, PREFIX_DIGITS, prefixText, RANGE_COUNT } from '../hash-list.ts';
import { median, provesMiss } from '../spread.ts';
import { refusal } from './messages.ts';
import type { LayoutReader, Search } from './corpus.ts';

/** How many names are read from the folder. One of a million files is never listed to its end. */
const MOST_LISTED = 2000;
const PROBES = 256;
export const SAMPLES = 32;
/** A real prefix file has about 80 KB. */
const LARGEST_PREFIX_FILE = 16 * 1024 * 1024;

export function openPrefixFolder(folder: string): LayoutReader {
  const { prefixes, seen } = listPrefixes(folder);
  if (prefixes.length === 0) throw refusal(seen === 0 ? 'corpus-empty' : 'corpus-no-prefix-files');
  const read = (prefix: string): HashList =>
    readPrefixFile(findPrefixFile(folder, prefix), Number.parseInt(prefix, 16));
  const { usualCount, meanCount } = summarisePrefixFiles(prefixes.slice(0, SAMPLES).map(read));
  const fileCount =
    seen < MOST_LISTED ? prefixes.length : Math.max(prefixes.length, estimateFileCount(folder));
  return {
    estimatedHashes: Math.round(meanCount * fileCount),
    faults: fileCount < RANGE_COUNT ? ['corpus-files-missing'] : [],
    search: (hash) => searchPrefixFile(read(hash.slice(0, PREFIX_DIGITS)), hash, usualCount),
    close() {},
  };
}

/** How many hashes a file has. Refuses files that do not list SHA-1 hashes. */
export function summarisePrefixFiles(samples: HashList[]): { usualCount: number; meanCount: number } {
  const counts = samples.map(({ size }) => size);
  const listedCount = sum(counts);
  if (sum(samples.map(({ ntlmCount }) => ntlmCount)) > listedCount) throw refusal('corpus-ntlm');
  if (listedCount === 0) {
    throw refusal(samples.some(({ damagedAt }) => damagedAt.length > 0) ? 'not-a-corpus' : 'corpus-empty');
  }
  return { usualCount: median(counts), meanCount: listedCount / samples.length };
}

function listPrefixes(folder: string): { prefixes: string[]; seen: number } {
  const directory = opendirSync(folder);
  try {
    const prefixes: string[] = [];
    let seen = 0;
    for (let entry; seen < MOST_LISTED && (entry = directory.readSync()); seen++) {
      if (/^[\da-f]{5}(?:\.txt)?$/i.test(entry.name))
        prefixes.push(entry.name.slice(0, PREFIX_DIGITS).toUpperCase());
    }
    return { prefixes, seen };
  } finally {
    directory.closeSync();
  }
}

function estimateFileCount(folder: string): number {
  const present = Array.from({ length: PROBES }, (_, index) =>
    Math.round(((RANGE_COUNT - 1) * index) / (PROBES - 1)),
  )
    .map(prefixText)
    .filter((prefix) => findPrefixFile(folder, prefix));
  return (present.length / PROBES) * RANGE_COUNT;
}

function findPrefixFile(folder: string, prefix: string): string | undefined {
  return [`${prefix}.txt`, `${prefix.toLowerCase()}.txt`, prefix, prefix.toLowerCase()]
    .map((name) => join(folder, name))
    .find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
}

/** A file that is missing or far too large has no lines. `hashes` is filled and given back. */
export function readPrefixFile(path: string | undefined, prefix: number, hashes = new HashList()): HashList {
  const isReadable = path !== undefined && statSync(path).size <= LARGEST_PREFIX_FILE;
  return hashes.read(isReadable ? readFileSync(path) : Buffer.alloc(0), prefix);
}

/** The file is read whole, so its order does not matter. */
function searchPrefixFile(hashes: HashList, hash: string, usualCount: number): Search {
  const count = hashes.countOf(hash);
  if (count) return count;
  if (hashes.damagedAt.length > 0) return 'corpus-damaged';
  if (hashes.size === 0) return 'corpus-files-missing';
  return provesMiss(hashes, hash, usualCount) ? 0 : 'corpus-hole';
}
