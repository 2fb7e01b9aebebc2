// Reads a text corpus from start to end, a range at a time, and notes where lines are missing or damaged.
import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { HashList, HEAD_BITS, PREFIX_DIGITS, RANGE_COUNT } from '../../hash-list.ts';
import { isHole, isWholeRange, widestGap } from '../../spread.ts';
import { refusal, unreadableCorpus } from '../messages.ts';
import { readPrefixFile, SAMPLES, summarisePrefixFiles } from '../prefix-folder.ts';
import { openSingleFile } from '../single-file.ts';
import { isCompactCorpus, SYSTEM_ENTRY } from './folder.ts';

const CHUNK_BYTES = 1024 * 1024;
const LF = 10;
const HEADS = 2 ** HEAD_BITS;
/** A folder for each digit of the prefix, and a few around those. */
const DEEPEST_FOLDER = 8;

export interface TextRange {
  /** Valid until the next range is read. */
  hashes: HashList;
  incomplete: boolean;
}

export interface TextCorpus {
  estimatedHashes: number;
  /** When the text was last changed. */
  date: string;
  /** Every range, in order. */
  ranges: Generator<TextRange, void>;
}

export function readTextCorpus(path: string): TextCorpus {
  try {
    const info = statSync(path);
    if (info.isDirectory()) return readFolder(path);
    if (!info.isFile()) throw refusal('not-a-corpus');
    const sample = openSingleFile(path, info.size);
    sample.close();
    const ranges = rangesOfFile(path, sample.density);
    return { estimatedHashes: sample.estimatedHashes, date: info.mtime.toISOString(), ranges };
  } catch (error) {
    throw unreadableCorpus(error);
  }
}

/** The file in chunks of whole lines. Only a line that is longer than a chunk is cut. */
function* chunksOf(path: string): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const file = openSync(path, 'r');
  try {
    let kept = 0;
    for (let read; (read = readSync(file, buffer, kept, CHUNK_BYTES - kept, null)) > 0;) {
      const filled = kept + read;
      const end = buffer.lastIndexOf(LF, filled - 1) + 1 || (filled === CHUNK_BYTES ? filled : 0);
      yield buffer.subarray(0, end);
      kept = buffer.copy(buffer, 0, end, filled);
    }
    yield buffer.subarray(0, kept);
  } catch (error) {
    throw unreadableCorpus(error);
  } finally {
    closeSync(file);
  }
}

/** A range is incomplete when any part of it lies between two lines that have a hole or a damaged line between them. */
function* rangesOfFile(path: string, density: number): Generator<TextRange, void> {
  const [lines, hashes] = [new HashList(), new HashList()];
  const isTooWide = (ranges: number): boolean => isHole(ranges / RANGE_COUNT, density);
  let prefix = 0;
  let incomplete = false;
  /** How many hashes the range had when a damaged line was last met. */
  let damagedAt = -1;

  /** Gives the ranges up to the one whose first hash is `head`. */
  function* moveTo(nextPrefix: number, head: number): Generator<TextRange> {
    incomplete ||= damagedAt >= 0 || isTooWide(widestGap(hashes, prefix === 0 ? 0 : undefined));
    const last = hashes.size > 0 ? (hashes.heads[hashes.size - 1] ?? 0) : 0;
    const isLost = damagedAt === hashes.size || isTooWide(nextPrefix - prefix + (head - last) / HEADS);
    for (; prefix < nextPrefix; prefix++) {
      yield { hashes, incomplete: incomplete || isLost };
      hashes.size = 0;
      incomplete = isLost;
    }
    damagedAt = -1;
  }

  for (const chunk of chunksOf(path)) {
    const { size, prefixes, heads, offsets, damagedAt: damaged } = lines.read(chunk);
    let damagedSeen = 0;
    for (let index = 0; index < size; index++) {
      for (
        ;
        damagedSeen < damaged.length && (damaged[damagedSeen] ?? 0) < (offsets[index] ?? 0);
        damagedSeen++
      )
        damagedAt = hashes.size;
      const linePrefix = prefixes[index] ?? 0;
      // The ranges before this one are written already, so the line could only be lost.
      if (linePrefix < prefix) throw refusal('corpus-unordered');
      if (linePrefix > prefix) yield* moveTo(linePrefix, heads[index] ?? 0);
      hashes.addFrom(lines, index);
    }
    if (damagedSeen < damaged.length) damagedAt = hashes.size;
  }
  yield* moveTo(RANGE_COUNT, 0);
}

/** Each prefix's file. Its prefix is its name, after as many folders' names as make five digits, as in 0A/1B2.txt. */
function findPrefixFiles(folder: string, found: string[], digits = '', depth = 0): string[] {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    const name = /^([\da-f]{1,5})(?:\.txt)?$/i.exec(entry.name)?.[1];
    if (entry.isDirectory()) {
      if (depth < DEEPEST_FOLDER && !SYSTEM_ENTRY.test(entry.name))
        findPrefixFiles(path, found, name ? digits + name : '', depth + 1);
    } else if (name && digits.length + name.length >= PREFIX_DIGITS) {
      const prefix = Number.parseInt((digits + name).slice(-PREFIX_DIGITS), 16);
      if (found[prefix]) throw refusal('corpus-prefix-twice');
      found[prefix] = path;
    }
  }
  return found;
}

function readFolder(folder: string): TextCorpus {
  if (isCompactCorpus(folder)) throw refusal('corpus-already-compact');
  const paths = findPrefixFiles(folder, Array<string>(RANGE_COUNT));
  const present = paths.flatMap((_, prefix) => prefix);
  const first = paths[present[0] ?? 0];
  if (!first) throw refusal('corpus-no-prefix-files');
  const { usualCount, meanCount } = summarisePrefixFiles(
    present.slice(0, SAMPLES).map((prefix) => readPrefixFile(paths[prefix], prefix)),
  );

  function* ranges(): Generator<TextRange, void> {
    const hashes = new HashList();
    for (let prefix = 0; prefix < RANGE_COUNT; prefix++) {
      try {
        readPrefixFile(paths[prefix], prefix, hashes);
      } catch (error) {
        throw unreadableCorpus(error);
      }
      yield { hashes, incomplete: !isWholeRange(hashes, usualCount) };
    }
  }
  return {
    estimatedHashes: meanCount * present.length,
    date: statSync(first).mtime.toISOString(),
    ranges: ranges(),
  };
}
