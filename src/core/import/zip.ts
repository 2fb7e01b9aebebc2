import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { UserError } from '../../shared/errors.ts';
import type { SourceFile } from './source-file.ts';
import { damagedArchive, tooLarge } from './vault/refusals.ts';

export interface ZipMember {
  /** With `/` between folders. It is the user's text: keep it out of errors. */
  path: string;
  /** After inflation. A member that inflates to any other size is damaged. */
  size: number;
  read(): Promise<Buffer>;
  /** The first few thousand bytes. */
  head(): Promise<Buffer>;
}

const MAX_MEMBERS = 100_000;
const WINDOW_BYTES = 256 * 1024;
const HEAD_BYTES = 4096;
const [STORED, DEFLATED] = [0, 8];
/** Folders, and what macOS and Windows add when they make an archive. */
const CLUTTER = /\/$|(?:^|\/)(?:__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i;

/** Lists an archive's files without inflating any. Nothing is ever written to disk. */
export async function listZip(file: SourceFile): Promise<ZipMember[]> {
  return asArchive(async () => {
    const zip = await yauzl.fromRandomAccessReaderPromise(readerFor(file), file.size, {
      autoClose: false,
      decodeStrings: false,
    });
    if (zip.entryCount > MAX_MEMBERS) throw tooLarge();
    const members: ZipMember[] = [];
    for await (const entry of zip.eachEntry()) {
      const path = entry.fileNameRaw.toString().replaceAll('\\', '/');
      if (CLUTTER.test(path)) continue;
      members.push({
        path,
        size: entry.uncompressedSize,
        read: () => asArchive(() => readWhole(zip, entry)),
        head: () => asArchive(() => readStart(zip, entry, HEAD_BYTES)),
      });
    }
    return members;
  });
}

async function readWhole(zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<Buffer> {
  const bytes = await readStart(zip, entry, entry.uncompressedSize);
  // yauzl leaves the checksum to its caller, and a changed byte may be part of a password.
  if (crc32(bytes) !== entry.crc32) throw damagedArchive();
  return bytes;
}

async function readStart(zip: yauzl.ZipFile, entry: yauzl.Entry, length: number): Promise<Buffer> {
  if (entry.isEncrypted()) {
    throw new UserError(
      'encrypted-archive',
      'The zip file is protected by a password, which cannot be opened here.',
      'Unpack it and choose the file inside.',
    );
  }
  if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED) {
    throw new UserError(
      'unsupported-archive',
      'The zip file uses a compression method that cannot be opened here.',
      'Unpack it and choose the file inside.',
    );
  }
  const bytes = Buffer.alloc(Math.min(length, entry.uncompressedSize));
  let filled = 0;
  for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
    filled += chunk.copy(bytes, filled);
    if (filled === length && length < entry.uncompressedSize) break;
  }
  return bytes;
}

function readerFor(file: SourceFile): yauzl.RandomAccessReader {
  // The directory is read in thousands of small pieces, so the latest window of the file is kept.
  let window: { start: number; bytes: Buffer } = { start: 0, bytes: Buffer.alloc(0) };

  async function* range(start: number, end: number): AsyncGenerator<Buffer> {
    for (let position = start; position < end;) {
      if (position < window.start || position >= window.start + window.bytes.length) {
        window = { start: position, bytes: await file.slice(position, WINDOW_BYTES) };
      }
      const piece = window.bytes.subarray(position - window.start, end - window.start);
      if (piece.length === 0) throw damagedArchive();
      position += piece.length;
      yield piece;
    }
  }

  // The typings call the class abstract, though supplying this one method is how yauzl is meant to be used.
  const reader = Reflect.construct(yauzl.RandomAccessReader, []) as yauzl.RandomAccessReader;
  reader._readStreamForRange = (start, end) => Readable.from(range(start, end), { objectMode: false });
  return reader;
}

async function asArchive<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof UserError ? error : damagedArchive();
  }
}
