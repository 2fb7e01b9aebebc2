import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { UserError } from '../../../shared/errors.ts';
import { formatCount } from '../../../shared/format.ts';
import type { SourceFile } from '../source-file.ts';
import { damagedArchive, pipeItIn } from './refusals.ts';

export interface ZipMember {
  /** With `/` between folders. It is the user's text: keep it out of errors. */
  path: string;
  /** After inflation. A member that inflates to any other size is damaged. */
  size: number;
  /** The zip format's older cipher is broken, and so does not count as encryption. */
  isAes: boolean;
  /** Fails at the end if the checksum is wrong. */
  chunks(): AsyncIterable<Buffer>;
  read(): Promise<Buffer>;
}

const MAX_MEMBERS = 100_000;
const WINDOW_BYTES = 256 * 1024;
const [STORED, DEFLATED, AES] = [0, 8, 99];
/** Folders, and what macOS and Windows add when they make an archive. */
const CLUTTER = /\/$|(?:^|\/)(?:__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i;

/** Lists an archive's files without inflating any. Nothing is ever written to disk. */
export async function listZip(file: SourceFile, password?: string): Promise<ZipMember[]> {
  try {
    const zip = await yauzl.fromRandomAccessReaderPromise(readerFor(file), file.size, {
      autoClose: false,
      decodeStrings: false,
    });
    if (zip.entryCount > MAX_MEMBERS) throw tooManyMembers();
    const members: ZipMember[] = [];
    for await (const entry of zip.eachEntry()) {
      const path = entry.fileNameRaw.toString().replaceAll('\\', '/');
      if (CLUTTER.test(path)) continue;
      const chunks = (): AsyncIterable<Buffer> =>
        entry.isEncrypted() ? decrypted(file, entry, password) : inflated(zip, entry);
      members.push({
        path,
        size: entry.uncompressedSize,
        isAes: entry.compressionMethod === AES,
        chunks,
        read: async () => Buffer.concat(await Array.fromAsync(chunks())),
      });
    }
    return members;
  } catch (error) {
    throw error instanceof UserError ? error : damagedArchive();
  }
}

async function* inflated(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncIterable<Buffer> {
  if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED) {
    throw new UserError(
      'unsupported-archive',
      'The zip file uses a compression method that cannot be opened here.',
      pipeItIn('7z x -so FILE'),
    );
  }
  let checksum = 0;
  try {
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch (error) {
    throw error instanceof UserError ? error : damagedArchive();
  }
  // yauzl leaves the checksum to its caller, and a changed byte may be part of a password.
  if (checksum !== entry.crc32) throw damagedArchive();
}

async function* decrypted(
  file: SourceFile,
  entry: yauzl.Entry,
  password: string | undefined,
): AsyncIterable<Buffer> {
  const { decryptZipMember } = await import('./encrypted-zip.ts');
  yield* await decryptZipMember(file, entry.relativeOffsetOfLocalHeader, password);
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

function tooManyMembers(): UserError {
  return new UserError(
    'too-large',
    `The zip file holds more than the limit of ${formatCount(MAX_MEMBERS)} files.`,
    'Export it again without attachments.',
  );
}
