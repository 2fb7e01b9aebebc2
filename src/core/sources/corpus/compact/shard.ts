// A shard is one file with the records of 256 neighbouring ranges: a table of 257 offsets, and then the records.
import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../../../../shared/errors.ts';
import { prefixText, RANGE_COUNT } from '../../hash-list.ts';
import { replaceFile } from './folder.ts';
import { checksumSeed, isIntact } from './record.ts';

export const RANGES_PER_SHARD = 256;
export const SHARD_COUNT = RANGE_COUNT / RANGES_PER_SHARD;

const TABLE_BYTES = 4 * (RANGES_PER_SHARD + 1);
/** A real one has 9 KB. This bounds what a damaged table can make us read. */
const LARGEST_RECORD = 16 * 1024 * 1024;

/** A range's intact record, or why there is none. */
export type Slot = Buffer | 'missing' | 'damaged';

function shardPath(folder: string, shard: number): string {
  return join(folder, `${prefixText(shard * RANGES_PER_SHARD).slice(0, 3)}.bin`);
}

function slotAt(read: (start: number, end: number) => Buffer, prefix: number, demo: boolean): Slot {
  const entry = 4 * (prefix % RANGES_PER_SHARD);
  const offsets = read(entry, entry + 8);
  if (offsets.length < 8) return 'damaged';
  const [start, end] = [offsets.readUInt32LE(0), offsets.readUInt32LE(4)];
  if (start < TABLE_BYTES || end < start || end - start > LARGEST_RECORD) return 'damaged';
  if (start === end) return 'missing';
  const record = read(start, end);
  return isIntact(record, checksumSeed(prefix, demo)) ? record : 'damaged';
}

function unreadable(error: unknown): Slot {
  return systemCode(error) === 'ENOENT' ? 'missing' : 'damaged';
}

/** In two reads. The file is opened afresh, so that an update can replace it at any time. */
export function readRange(folder: string, prefix: number, demo: boolean): Slot {
  let file: number | undefined;
  try {
    const opened = (file = openSync(shardPath(folder, Math.floor(prefix / RANGES_PER_SHARD)), 'r'));
    const read = (start: number, end: number): Buffer => {
      const bytes = Buffer.allocUnsafe(end - start);
      return bytes.subarray(0, readSync(opened, bytes, 0, bytes.length, start));
    };
    return slotAt(read, prefix, demo);
  } catch (error) {
    return unreadable(error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function readShard(folder: string, shard: number, demo: boolean): Slot[] {
  try {
    const bytes = readFileSync(shardPath(folder, shard));
    const read = (start: number, end: number): Buffer => bytes.subarray(start, end);
    return Array.from({ length: RANGES_PER_SHARD }, (_, index) =>
      slotAt(read, shard * RANGES_PER_SHARD + index, demo),
    );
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
