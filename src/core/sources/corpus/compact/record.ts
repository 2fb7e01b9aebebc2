// One range of the compact corpus as bytes, little-endian: a CRC-32 of the rest, the number of hashes, whether the range
// is incomplete, the ETag's length, the ETag, and then the tails, bands and buckets. The CRC catches
// accidents, not tampering.
//
// Each hash keeps its 32-bit tail (hex digits 11 to 18), 2 bits for how common it is, and its bucket: the
// leading bits of its head, in
// Elias-Fano coding. That is a bitmap in which the nth hash, in order, sets bit number bucket + n.
import { crc32 } from 'node:zlib';
import { HEAD_BITS, viewOf, type HashList } from '../../hash-list.ts';

/** At most this many hashes a bucket on average, so a false match has a chance of at most 4 in 2^32. */
const HASHES_PER_BUCKET = 4;
/** The least count of each band of commonness. */
const [RARE, COMMON, VERY_COMMON] = [1, 10, 1000];
const BAND_COUNTS = [RARE, COMMON, VERY_COMMON];
const [CHECKSUM, SIZE, INCOMPLETE, ETAG_LENGTH, ETAG] = [0, 4, 8, 9, 10];

/** Goes into the checksum, so that a record counts only in its own place, and the sandbox's only in a demo corpus. */
export function checksumSeed(prefix: number, demo: boolean): number {
  return 2 * prefix + Number(demo);
}

function bucketBits(size: number): number {
  return Math.min(HEAD_BITS, 32 - Math.clz32(Math.max(0, Math.ceil(size / HASHES_PER_BUCKET) - 1)));
}

/** Where the parts after the ETag start, and where the record ends. */
function layout(size: number, etagLength: number): Record<'tails' | 'bands' | 'buckets' | 'end', number> {
  const tails = ETAG + etagLength;
  const bands = tails + 4 * size;
  const buckets = bands + Math.ceil(size / 4);
  return { tails, bands, buckets, end: buckets + Math.ceil((size + (1 << bucketBits(size))) / 8) };
}

/** Records are cut from shared blocks of zeros, since allocating a million of them one by one doubles a build's time. */
const BLOCK_BYTES = 256 * 1024;
let block = { bytes: Buffer.alloc(0), view: viewOf(Buffer.alloc(0)), used: 0 };

export function encodeRecord(
  hashes: HashList,
  seed: number,
  { etag = '', incomplete = false }: { etag?: string; incomplete?: boolean },
): Buffer {
  hashes.sort();
  const { size, heads, tails, counts } = hashes;
  const keptEtag = etag.length < 256 ? etag : '';
  const at = layout(size, keptEtag.length);
  if (block.used + at.end > block.bytes.length) {
    const bytes = Buffer.alloc(Math.max(BLOCK_BYTES, at.end));
    block = { bytes, view: viewOf(bytes), used: 0 };
  }
  const { bytes, view, used: start } = block;
  block.used += at.end;

  view.setUint32(start + SIZE, size, true);
  view.setUint8(start + INCOMPLETE, Number(incomplete));
  view.setUint8(start + ETAG_LENGTH, keptEtag.length);
  if (keptEtag) bytes.write(keptEtag, start + ETAG, 'latin1');
  const shift = HEAD_BITS - bucketBits(size);
  for (let index = 0; index < size; index++) {
    view.setUint32(start + at.tails + 4 * index, tails[index] ?? 0, true);
    const count = counts[index] ?? 0;
    if (count >= COMMON) setBits(view, start + at.bands, 2 * index, count >= VERY_COMMON ? 2 : 1);
    setBits(view, start + at.buckets, ((heads[index] ?? 0) >>> shift) + index, 1);
  }
  view.setUint32(start + CHECKSUM, crc32(bytes.subarray(start + SIZE, block.used), seed), true);
  return bytes.subarray(start, block.used);
}

function setBits(view: DataView, start: number, bit: number, value: number): void {
  const at = start + (bit >>> 3);
  view.setUint8(at, view.getUint8(at) | (value << (bit & 7)));
}

function bitsFrom(bytes: Buffer, start: number, bit: number): number {
  return (bytes[start + (bit >>> 3)] ?? 0) >>> (bit & 7);
}

/** Whether a record matches its checksum. The functions below take only one that does. */
export function isIntact(record: Buffer, seed: number): boolean {
  return record.length > ETAG && record.readUInt32LE(CHECKSUM) === crc32(record.subarray(SIZE), seed);
}

export function hashCount(record: Buffer): number {
  return record.readUInt32LE(SIZE);
}

/** Some of the range's lines were missing from the text that it was built from. */
export function isIncomplete(record: Buffer): boolean {
  return record[INCOMPLETE] !== 0;
}

/** A copy that can show a match, and nothing else. */
export function asIncomplete(record: Buffer, seed: number): Buffer {
  const copy = Buffer.from(record);
  copy[INCOMPLETE] = 1;
  copy.writeUInt32LE(crc32(copy.subarray(SIZE), seed), CHECKSUM);
  return copy;
}

/** Whether two records hold the same hashes, and at least one. */
export function haveSameHashes(first: Buffer, second: Buffer): boolean {
  const body = (record: Buffer): Buffer => record.subarray(ETAG + record.readUInt8(ETAG_LENGTH));
  return hashCount(first) > 0 && body(first).equals(body(second));
}

/** The longest stretch of empty buckets, as a share of the range. Those of under a byte are too short to matter. */
export function widestGapOf(record: Buffer): number {
  const size = hashCount(record);
  const at = layout(size, record.readUInt8(ETAG_LENGTH));
  const buckets = 1 << bucketBits(size);
  let [zeros, most] = [0, 0];
  for (let index = at.buckets; index < at.end; index++) {
    const byte = record[index] ?? 0;
    if (byte === 0) zeros += 8;
    else {
      most = Math.max(most, zeros + 31 - Math.clz32(byte & -byte));
      zeros = Math.clz32(byte) - 24;
    }
  }
  const spareBits = 8 * (at.end - at.buckets) - size - buckets;
  return size === 0 ? 1 : (Math.max(most, zeros - spareBits) - 1) / buckets;
}

export function etagOf(record: Buffer): string {
  return record.toString('latin1', ETAG, ETAG + record.readUInt8(ETAG_LENGTH));
}

export function falseMatchRate(record: Buffer): number {
  const size = hashCount(record);
  return size / (1 << bucketBits(size)) / 2 ** 32;
}

/** The least count of the hash's band, or 0 when it is not listed. */
export function searchRecord(record: Buffer, head: number, tail: number): number {
  const size = hashCount(record);
  const at = layout(size, record.readUInt8(ETAG_LENGTH));
  const bucket = head >>> (HEAD_BITS - bucketBits(size));
  const view = viewOf(record);
  let count = 0;
  for (let index = 0; index < size; index++) {
    if (view.getUint32(at.tails + 4 * index, true) !== tail) continue;
    let hashesBefore = 0;
    for (let bit = 0; bit < bucket + index; bit++) hashesBefore += bitsFrom(record, at.buckets, bit) & 1;
    if (hashesBefore === index && bitsFrom(record, at.buckets, bucket + index) & 1)
      count = Math.max(count, BAND_COUNTS[bitsFrom(record, at.bands, 2 * index) & 3] ?? RARE);
  }
  return count;
}
