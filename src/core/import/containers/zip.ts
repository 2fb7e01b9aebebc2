import {
  ERR_INVALID_PASSWORD,
  ERR_UNSUPPORTED_COMPRESSION,
  Reader,
  ZipReader,
  type FileEntry,
  type ZipReaderConstructorOptions,
} from '@zip.js/zip.js';
import { UserError } from '../../../shared/errors.ts';
import { formatCount } from '../../../shared/format.ts';
import { LIMITS } from '../limits.ts';
import type { SourceFile } from '../source-file.ts';
import { alteredFile, damagedArchive, passwordRefusal, pipeItIn, tooLargeInside } from '../refusals.ts';

export interface ZipMember {
  /** The member's path, with `/` between folders. It is the user's text: keep it out of errors. */
  path: string;
  /** The member's size after inflation. One that inflates to any other size is damaged. */
  size: number;
  /** The zip format's older cipher is broken, and so does not count as encryption. */
  isAes: boolean;
  /** Fails at the end if the checksum is wrong. */
  chunks(): AsyncIterable<Buffer>;
  read(): Promise<Buffer>;
}

const MAX_MEMBERS = 100_000;
/** Folders, and what macOS and Windows add when they make an archive. */
const CLUTTER = /\/$|(?:^|\/)(?:__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i;

class SourceReader extends Reader<SourceFile> {
  readonly #file: SourceFile;

  constructor(file: SourceFile) {
    super(file);
    this.#file = file;
    this.size = file.size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array> {
    return new Uint8Array(await this.#file.slice(start, length));
  }
}

/** Nothing is ever written to disk, so no name is unsafe. */
export function zipReader(file: SourceFile, options?: ZipReaderConstructorOptions): ZipReader<SourceFile> {
  const usual = { checkCrc32: true, filenameValidation: 'tolerant', useWebWorkers: false } as const;
  return new ZipReader(new SourceReader(file), { ...usual, ...options });
}

/** Lists an archive's files without inflating any. */
export async function listZip(file: SourceFile, password?: string): Promise<ZipMember[]> {
  const zip = zipReader(file, { checkLocalDirectory: false });
  const members: ZipMember[] = [];
  let count = 0;
  try {
    for await (const entry of zip.getEntriesGenerator()) {
      if (++count > MAX_MEMBERS) throw tooManyMembers();
      const path = entry.filename.replaceAll('\\', '/');
      if (entry.directory || CLUTTER.test(path)) continue;
      const chunks = (): AsyncIterable<Buffer> =>
        entry.encrypted ? decrypted(entry, password) : contentOf(entry);
      members.push({
        path,
        size: entry.uncompressedSize,
        isAes: entry.encrypted && !entry.zipCrypto,
        chunks,
        read: async () => Buffer.concat(await Array.fromAsync(chunks())),
      });
    }
  } catch (error) {
    throw error instanceof UserError ? error : damagedArchive();
  }
  return members;
}

/** An encrypted member is read whole, so that none of it is used before it has passed its integrity check. */
async function* decrypted(entry: FileEntry, password: string | undefined): AsyncIterable<Buffer> {
  if (!password) throw passwordRefusal('zip file', password);
  if (entry.uncompressedSize > LIMITS.unpackedBytes) throw tooLargeInside(LIMITS.unpackedBytes);
  yield* await Array.fromAsync(contentOf(entry, password));
}

export async function* contentOf(entry: FileEntry, password?: string): AsyncIterable<Buffer> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  // A failure shows in the stream, in the promise or in both. Aborting ends a stream that was never written to.
  const done = entry.getData(writable, { password });
  done.catch((error: unknown) => writable.abort(error)).catch(() => {});
  try {
    for await (const chunk of readable) yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    await done;
  } catch (error) {
    throw refusalOf(error, entry, password);
  }
}

function refusalOf(error: unknown, entry: FileEntry, password: string | undefined): UserError {
  if (error instanceof UserError) return error;
  const { message } = error as Error;
  if (message === ERR_INVALID_PASSWORD) return passwordRefusal('zip file', password);
  if (message !== ERR_UNSUPPORTED_COMPRESSION)
    return entry.encrypted ? alteredFile('zip file') : damagedArchive();
  return new UserError(
    'unsupported-archive',
    'The zip file uses a compression method that cannot be opened here.',
    pipeItIn('7z x -so FILE'),
  );
}

function tooManyMembers(): UserError {
  return new UserError(
    'too-large',
    `The zip file holds more than the limit of ${formatCount(MAX_MEMBERS)} files.`,
    'Export it again without attachments.',
  );
}
