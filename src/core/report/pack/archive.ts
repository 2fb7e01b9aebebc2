import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { Entry, FileEntry } from '@zip.js/zip.js';
import { UserError } from '../../../shared/errors.ts';
import { contentOf, zipReader } from '../../import/containers/zip.ts';
import { sha256Of, sourceOnDisk, type SourceFile } from '../../import/source-file.ts';
import { MAX_MEMBERS } from './manifest.ts';

const MAX_SMALL_MEMBER_BYTES = 2 * 2 ** 20;
/** The longest record of sizes that may follow a member's data. No member can hide in so little. */
const MAX_DESCRIPTOR_BYTES = 24;
/** The records that close a zip, in their 64-bit form. */
const MAX_CLOSING_BYTES = 98;

export interface Member {
  name: string;
  bytes: number;
  /** Null when it is damaged, or too big to be a manifest, a signature or a key. */
  read(): Promise<Buffer | null>;
  /** Null when it is damaged. Reads no further than `bytes`. */
  sha256(): Promise<string | null>;
}

export interface Archive {
  members: Member[];
  /** Its index tells the whole story, so that every zip tool finds the same members. */
  unambiguous: boolean;
}

/** Nothing is extracted. Null for what is not a zip, is damaged, or has too many members. */
export async function openArchive(path: string): Promise<Archive | null> {
  const file = await readableFile(path);
  const members: Member[] = [];
  try {
    for await (const entry of zipReader(file, { strictness: 'tolerant' }).getEntriesGenerator())
      if (members.push(memberOf(entry)) > MAX_MEMBERS) return null;
  } catch {
    return null;
  }
  return { members, unambiguous: await isUnambiguous(file).catch(() => false) };
}

async function readableFile(path: string): Promise<SourceFile> {
  try {
    const info = await stat(path);
    const file = sourceOnDisk(path, info.size);
    if (info.isFile()) return await file.slice(0, 1).then(() => file);
  } catch {
    // Reported below, in our own words.
  }
  throw new UserError(
    'pack-unreadable',
    'There is no file there that can be read.',
    "Give the path of the evidence pack's zip file.",
  );
}

function memberOf(entry: Entry): Member {
  const bytes = entry.uncompressedSize;
  const chunks = (): AsyncIterable<Buffer> => contentOf(entry as FileEntry);
  return {
    name: entry.filename,
    bytes,
    read: async () => (bytes > MAX_SMALL_MEMBER_BYTES ? null : buffer(chunks()).catch(() => null)),
    sha256: () => sha256Of(chunks()).catch(() => null),
  };
}

/**
 * The strict reader throws for data round the zip, and for a member that is not as the index describes it. It does
 * not look between the members, so they must also fill the file from its start to its index.
 */
async function isUnambiguous(file: SourceFile): Promise<boolean> {
  const zip = zipReader(file, { strictness: 'strict', checkOverlappingEntryOnly: true });
  let end = 0;
  const follows = (start = -1): boolean => start >= end && start - end <= MAX_DESCRIPTOR_BYTES;
  for (const entry of (await zip.getEntries()).toSorted((a, b) => a.offset - b.offset)) {
    // This reads the member's own header, and none of its data.
    await (entry as FileEntry).getData(new WritableStream());
    if (!follows(entry.offset) || Buffer.from(entry.rawFilename).toString() !== entry.filename) return false;
    end = (entry.localDirectory?.dataOffset ?? Infinity) + entry.compressedSize;
  }
  const indexEnd = (zip.directoryOffset ?? 0) + (zip.directoryLength ?? 0);
  return follows(zip.directoryOffset) && file.size - indexEnd <= MAX_CLOSING_BYTES;
}
