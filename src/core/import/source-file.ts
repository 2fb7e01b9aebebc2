import { createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { systemCode, UserError } from '../../shared/errors.ts';
import { LIMITS } from './limits.ts';

/** An input, on disk or in memory. It can be read any number of times. */
export interface SourceFile {
  /** Without its folder. It is the user's text, so it may hold a card number: keep it out of errors. */
  name: string;
  size: number;
  /** Up to `length` bytes from `start`. */
  slice(start: number, length: number): Promise<Buffer>;
  chunks(): AsyncIterable<Buffer>;
}

const CHUNK_BYTES = 256 * 1024;

export function sourceFromBytes(name: string, bytes: Buffer): SourceFile {
  return {
    name,
    size: bytes.length,
    slice: (start, length) => Promise.resolve(bytes.subarray(start, start + length)),
    async *chunks() {
      for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
        yield bytes.subarray(start, start + CHUNK_BYTES);
      }
    },
  };
}

export async function openSourceFile(path: string): Promise<SourceFile> {
  try {
    const info = await stat(path);
    if (info.isDirectory()) return await openBundle(path);
    // A pipe can be read only once. It lets a file be decrypted into us without touching the disk.
    const file = info.isFile()
      ? sourceOnDisk(path, info.size)
      : sourceFromBytes(basename(path), await readPipe(path));
    if ((await file.slice(0, 1)).length === 0) throw emptyFile();
    return file;
  } catch (error) {
    throw error instanceof UserError ? error : unreadable(error);
  }
}

export function emptyFile(): UserError {
  return new UserError(
    'empty-file',
    'The file is empty.',
    'Export it again, and let the export finish first.',
  );
}

async function readPipe(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((size += chunk.length) > LIMITS.pipeBytes) {
      throw new UserError(
        'too-large',
        `The pipe holds more data than the limit of ${LIMITS.pipeBytes / 2 ** 20} MB.`,
        'Save the data to a file, and choose that.',
      );
    }
  }
  return Buffer.concat(chunks);
}

/** 1Password writes a 1PIF export as a folder that macOS shows as a file. */
async function openBundle(folder: string): Promise<SourceFile> {
  const member = join(folder, 'data.1pif');
  const info = await stat(member).catch(() => undefined);
  if (!info?.isFile())
    throw new UserError('not-a-file', 'That is a folder, not a file.', 'Choose the file inside it.');
  return { ...(await openSourceFile(member)), name: basename(folder) };
}

function sourceOnDisk(path: string, size: number): SourceFile {
  return {
    name: basename(path),
    size,
    async slice(start, length) {
      const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - start)));
      try {
        await using handle = await open(path);
        const { bytesRead } = await handle.read(buffer, 0, buffer.length, start);
        return buffer.subarray(0, bytesRead);
      } catch (error) {
        throw unreadable(error);
      }
    },
    async *chunks() {
      try {
        yield* createReadStream(path, { highWaterMark: CHUNK_BYTES }) as AsyncIterable<Buffer>;
      } catch (error) {
        throw unreadable(error);
      }
    },
  };
}

function unreadable(error: unknown): UserError {
  const code = systemCode(error);
  if (code === 'ENOENT' || code === 'ENOTDIR') {
    return new UserError('file-not-found', 'The file does not exist.', 'Check its name and folder.');
  }
  if (code === 'EACCES' || code === 'EPERM') {
    return new UserError(
      'file-unreadable',
      'You do not have permission to read the file.',
      'Ask its owner for access, or export it again as yourself.',
    );
  }
  return new UserError(
    'file-unreadable',
    `The file could not be read (${code ?? 'unknown cause'}).`,
    'Close any program that has it open, copy it to a local disk and try again.',
  );
}
