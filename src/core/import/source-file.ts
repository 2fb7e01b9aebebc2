import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { systemCode, UserError } from '../../shared/errors.ts';
import type { LiveRead } from '../../shared/origin.ts';
import { LIMITS, MEGABYTE } from './limits.ts';

/** An input, on disk or in memory. It can be read any number of times. */
export interface SourceFile {
  /** The file's name, without its folder. It is the user's text, so it may hold a card number: keep it out of errors. */
  name: string;
  size: number;
  /** The user's word on the encoding of its text. */
  encoding?: string;
  /** The input came through a pipe, so there is no file to delete. */
  piped?: boolean;
  /** Set when the input came from a password manager's own program. */
  live?: { read: LiveRead; accountId: string };
  /** What gpg has already decrypted in this process, by the SHA-256 of the message. */
  decrypted?: Map<string, Buffer>;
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

export function sourceFromPipe(name: string, bytes: Buffer): SourceFile {
  return { ...sourceFromBytes(name, bytes), piped: true };
}

export async function openSourceFile(path: string): Promise<SourceFile> {
  try {
    const info = await stat(path);
    if (info.isDirectory()) return await openBundle(path);
    const file = info.isFile()
      ? sourceOnDisk(path, info.size)
      : sourceFromPipe(basename(path), await readPipe(createReadStream(path)));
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

export async function collectBytes(
  chunks: AsyncIterable<Buffer>,
  maxBytes: number,
  tooLarge: () => UserError,
): Promise<Buffer> {
  const collected: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    if ((size += chunk.length) > maxBytes) throw tooLarge();
    collected.push(chunk);
  }
  return Buffer.concat(collected);
}

export async function sha256Of(chunks: AsyncIterable<Buffer>): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

/** A pipe can be read only once, so it is held in memory. */
export function readPipe(pipe: AsyncIterable<Buffer>): Promise<Buffer> {
  return collectBytes(
    pipe,
    LIMITS.pipeBytes,
    () =>
      new UserError(
        'too-large',
        `The pipe holds more data than the limit of ${LIMITS.pipeBytes / MEGABYTE} MB.`,
        'Pipe it in several parts, or name the file itself, which may be compressed or encrypted.',
      ),
  );
}

/** 1Password writes a 1PIF export as a folder that macOS shows as a file. */
async function openBundle(folder: string): Promise<SourceFile> {
  const member = join(folder, 'data.1pif');
  const info = await stat(member).catch(() => undefined);
  if (!info?.isFile())
    throw new UserError('not-a-file', 'That is a folder, not a file.', 'Choose the file inside it.');
  return { ...(await openSourceFile(member)), name: basename(folder) };
}

export function sourceOnDisk(path: string, size: number): SourceFile {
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
