// A shard is one file with the records of 256 neighbouring ranges: a table of 257 offsets, and then the records.
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../../../../shared/errors.ts';
import { prefixText, RANGE_COUNT } from '../../hash-list.ts';
import { FEWEST_TO_JUDGE, hasLostLines } from '../../spread.ts';
import { readBytes } from '../single-file.ts';
import { replaceFile, type Manifest } from './folder.ts';
import {
  asIncomplete,
  checksumSeed,
  etagOf,
  hashCount,
  haveSameHashes,
  isIntact,
  widestGapOf,
} from './record.ts';

export const RANGES_PER_SHARD = 256;
export const SHARD_COUNT = RANGE_COUNT / RANGES_PER_SHARD;

const TABLE_BYTES = 4 * (RANGES_PER_SHARD + 1);
/** A real record has 9 KB. This limit bounds what a damaged table can make us read. */
const LARGEST_RECORD = 16 * 1024 * 1024;

/** A range's intact record, or why there is none. */
export type Slot = Buffer | 'missing' | 'damaged';

type Read = (start: number, end: number) => Buffer;
type Corpus = Pick<Manifest, 'demo' | 'totals'>;

export function shardPath(folder: string, shard: number): string {
  return join(folder, `${prefixText(shard * RANGES_PER_SHARD).slice(0, 3)}.bin`);
}

function slotAt(read: Read, table: Buffer, prefix: number, demo: boolean): Slot {
  const entry = 4 * (prefix % RANGES_PER_SHARD);
  const [start, end] = [table.readUInt32LE(entry), table.readUInt32LE(entry + 4)];
  if (start < TABLE_BYTES || end < start || end - start > LARGEST_RECORD) return 'damaged';
  if (start === end) return 'missing';
  const record = read(start, end);
  return isIntact(record, checksumSeed(prefix, demo)) ? record : 'damaged';
}

/** Which of the shard's records has the median length. */
function medianIndex(table: Buffer): number {
  const lengths = new Float64Array(RANGES_PER_SHARD);
  for (let index = 0; index < RANGES_PER_SHARD; index++)
    lengths[index] = table.readUInt32LE(4 * index + 4) - table.readUInt32LE(4 * index);
  const present = lengths.filter((length) => length > 0).sort();
  return Math.max(0, lengths.indexOf(present[present.length >> 1] ?? 0));
}

/**
 * Reads a shard's ranges by prefix. A checksum shows only that a record is as it arrived, and older releases kept any
 * reply. So one is given as incomplete if it is thin beside the shard's median or the corpus's mean, or repeats its neighbour.
 */
function rangeReader(read: Read, shard: number, { demo, totals }: Corpus): (prefix: number) => Slot {
  const table = read(0, TABLE_BYTES);
  if (table.length < TABLE_BYTES) return () => 'damaged';
  const median = slotAt(read, table, shard * RANGES_PER_SHARD + medianIndex(table), demo);
  const usualSize = Math.max(totals.hashes / RANGE_COUNT, typeof median === 'string' ? 0 : hashCount(median));

  function isThin(record: Buffer, prefix: number): boolean {
    const [size, gap] = [hashCount(record), widestGapOf(record)];
    // A record without an ETag may have been built from a short list, whose ranges are rightly small.
    if (!etagOf(record)) return hasLostLines(size, gap, usualSize);
    if (size < FEWEST_TO_JUDGE || hasLostLines(size, gap, Math.max(usualSize, size / (1 - gap)))) return true;
    const neighbour = slotAt(read, table, prefix ^ 1, demo);
    return typeof neighbour !== 'string' && haveSameHashes(record, neighbour);
  }

  return (prefix) => {
    const record = slotAt(read, table, prefix, demo);
    return typeof record !== 'string' && isThin(record, prefix)
      ? asIncomplete(record, checksumSeed(prefix, demo))
      : record;
  };
}

function unreadable(error: unknown): Slot {
  return systemCode(error) === 'ENOENT' ? 'missing' : 'damaged';
}

/** Reads one range in a few small reads. The file is opened afresh, so that an update can replace it at any time. */
export function readRange(folder: string, prefix: number, corpus: Corpus): Slot {
  const shard = Math.floor(prefix / RANGES_PER_SHARD);
  let file: number | undefined;
  try {
    const opened = (file = openSync(shardPath(folder, shard), 'r'));
    return rangeReader((start, end) => readBytes(opened, start, end), shard, corpus)(prefix);
  } catch (error) {
    return unreadable(error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function readShard(folder: string, shard: number, corpus: Corpus): Slot[] {
  try {
    const bytes = readFileSync(shardPath(folder, shard));
    const rangeAt = rangeReader((start, end) => bytes.subarray(start, end), shard, corpus);
    return Array.from({ length: RANGES_PER_SHARD }, (_, index) => rangeAt(shard * RANGES_PER_SHARD + index));
  } catch (error) {
    return Array<Slot>(RANGES_PER_SHARD).fill(unreadable(error));
  }
}

export function writeShard(folder: string, shard: number, slots: Slot[]): void {
  const table = Buffer.alloc(TABLE_BYTES);
  let end = TABLE_BYTES;
  table.writeUInt32LE(end);
  slots.forEach((slot, index) => {
    if (typeof slot !== 'string') end += slot.length;
    table.writeUInt32LE(end, 4 * (index + 1));
  });
  replaceFile(
    shardPath(folder, shard),
    Buffer.concat([table, ...slots.filter((slot) => typeof slot !== 'string')]),
  );
}
