import { createHash, createHmac } from 'node:crypto';
import { LIMITS } from '../../limits.ts';
import type { SourceFile } from '../../source-file.ts';
import { gunzip } from '../../containers/gunzip.ts';
import { sha256 } from '../key-derivation.ts';
import { tooLarge } from '../../refusals.ts';
import { byteReader, damagedDatabase, type ByteReader } from './byte-reader.ts';
import { decipher } from './decipher.ts';
import type { KdbxHeader } from './kdbx-header.ts';
import { innerStream, type Keystream } from './keystream.ts';
import { MAX_ATTACHMENT_BYTES } from './size-check.ts';

export interface KdbxKeys {
  cipher: Buffer;
  hmac: Buffer;
}

const HASH_BYTES = 32;
const HEADER_BLOCK = 2n ** 64n - 1n;
const INNER_FIELD = { end: 0, streamId: 1, streamKey: 2 } as const;
/** Each attachment is a field of the inner header. */
const MAX_INNER_FIELDS = LIMITS.vaultEntries;

/** The file's keys, or nothing if `compositeKey` does not open it. */
export async function unlock(
  file: SourceFile,
  header: KdbxHeader,
  compositeKey: Buffer,
): Promise<KdbxKeys | undefined> {
  const afterHeader = await file.slice(header.bytes.length, 2 * HASH_BYTES);
  if (afterHeader.length < 2 * HASH_BYTES) throw damagedDatabase();
  const transformed = await header.transformKey(compositeKey);
  const keys = {
    cipher: sha256(header.masterSeed, transformed),
    hmac: createHash('sha512').update(header.masterSeed).update(transformed).update('\x01').digest(),
  };
  const opens = header.version3
    ? decipher(header, keys.cipher)(afterHeader).subarray(0, HASH_BYTES).equals(header.version3.startBytes)
    : blockHmac(keys, HEADER_BLOCK, header.bytes).equals(afterHeader.subarray(HASH_BYTES));
  return opens ? keys : undefined;
}

/** Streams the XML to `consume`, verified block by block. Attachments pass by without being kept. */
export async function withPayload<T>(
  file: SourceFile,
  header: KdbxHeader,
  keys: KdbxKeys,
  consume: (xml: AsyncIterable<Buffer>, stream: Keystream) => Promise<T>,
): Promise<T> {
  const outer = byteReader(file.chunks());
  try {
    const { version3 } = header;
    await outer.skip(header.bytes.length + (version3 ? 0 : 2 * HASH_BYTES));
    const packed = version3
      ? hashedBlocks(byteReader(decrypt(outer.rest(), header, keys)))
      : decrypt(hmacBlocks(outer, keys), header, keys);
    const inner = byteReader(header.compressed ? gunzip(packed, damagedDatabase) : packed);
    try {
      const stream = version3
        ? innerStream(version3.streamId, version3.streamKey)
        : await readInnerHeader(inner);
      return await consume(inner.rest(), stream);
    } finally {
      await inner.close();
    }
  } finally {
    await outer.close();
  }
}

async function* decrypt(
  chunks: AsyncIterable<Buffer>,
  header: KdbxHeader,
  keys: KdbxKeys,
): AsyncGenerator<Buffer> {
  const next = decipher(header, keys.cipher);
  for await (const chunk of chunks) yield next(chunk);
  yield next();
}

async function* hashedBlocks(reader: ByteReader): AsyncGenerator<Buffer> {
  await reader.skip(HASH_BYTES);
  for (let index = 0; ; index++) {
    const head = await reader.read(4 + HASH_BYTES + 4);
    const block = await readBlock(reader, head);
    if (head.readUInt32LE() !== index) throw damagedDatabase();
    if (block.length === 0) return;
    if (!sha256(block).equals(head.subarray(4, 4 + HASH_BYTES))) throw damagedDatabase();
    yield block;
  }
}

async function* hmacBlocks(reader: ByteReader, keys: KdbxKeys): AsyncGenerator<Buffer> {
  for (let index = 0n; ; index++) {
    const head = await reader.read(HASH_BYTES + 4);
    const block = await readBlock(reader, head);
    const hmac = blockHmac(keys, index, uint64(index), head.subarray(HASH_BYTES), block);
    if (!hmac.equals(head.subarray(0, HASH_BYTES))) throw damagedDatabase();
    if (block.length === 0) return;
    yield block;
  }
}

/** In every kind of block, the length is the last four bytes of the head. */
function readBlock(reader: ByteReader, head: Buffer): Promise<Buffer> {
  const length = head.readUInt32LE(head.length - 4);
  if (length > LIMITS.vaultBytes) throw damagedDatabase();
  return reader.read(length);
}

function blockHmac(keys: KdbxKeys, index: bigint, ...parts: Buffer[]): Buffer {
  const hmac = createHmac('sha256', createHash('sha512').update(uint64(index)).update(keys.hmac).digest());
  for (const part of parts) hmac.update(part);
  return hmac.digest();
}

function uint64(value: bigint): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(value);
  return bytes;
}

async function readInnerHeader(reader: ByteReader): Promise<Keystream> {
  let streamId: Buffer | undefined;
  let streamKey: Buffer | undefined;
  let skipped = 0;
  for (let count = 0; count < MAX_INNER_FIELDS; count++) {
    const head = await reader.read(5);
    if (head[0] === INNER_FIELD.streamId) streamId = await readBlock(reader, head);
    else if (head[0] === INNER_FIELD.streamKey) streamKey = await readBlock(reader, head);
    else {
      skipped += head.readUInt32LE(1);
      if (skipped > MAX_ATTACHMENT_BYTES) break;
      await reader.skip(head.readUInt32LE(1));
    }
    if (head[0] === INNER_FIELD.end) {
      if (streamId?.length !== 4 || !streamKey) throw damagedDatabase();
      return innerStream(streamId.readUInt32LE(), streamKey);
    }
  }
  throw tooLarge();
}
