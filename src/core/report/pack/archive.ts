import { createHash } from 'node:crypto';
import { open, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { getFileNameLowLevel, openPromise, type Entry, type ZipFile } from 'yauzl';
import { UserError } from '../../../shared/errors.ts';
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

/** Nothing is extracted. `inspect` gets null for what is not a zip, is damaged, or has too many members. */
export async function withArchive<Result>(
  path: string,
  inspect: (archive: Archive | null) => Promise<Result>,
): Promise<Result> {
  await checkReadable(path);
  // Names are decoded here, because the library refuses the very names that must be reported.
  const zip = await openPromise(path, { autoClose: false, decodeStrings: false }).catch(() => null);
  try {
    return await inspect(zip && zip.entryCount <= MAX_MEMBERS ? await index(zip).catch(() => null) : null);
  } finally {
    zip?.close();
  }
}

async function checkReadable(path: string): Promise<void> {
  try {
    if ((await stat(path)).isFile()) return await (await open(path)).close();
  } catch {
    // Reported below, in our own words.
  }
  throw new UserError(
    'pack-unreadable',
    'There is no file there that can be read.',
    "Give the path of the evidence pack's zip file.",
  );
}

async function index(zip: ZipFile): Promise<Archive> {
  // The library's types call this offset a boolean.
  const indexStart = Number(zip.readEntryCursor);
  const entries = await Array.fromAsync(zip.eachEntry());
  const endsWithIndex = zip.fileSize - Number(zip.readEntryCursor) <= MAX_CLOSING_BYTES;
  const members = entries.map((entry): Member => {
    const bytes = entry.uncompressedSize;
    return {
      name: getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, true),
      bytes,
      read: async () =>
        bytes > MAX_SMALL_MEMBER_BYTES
          ? null
          : zip
              .openReadStreamPromise(entry)
              .then(buffer)
              .catch(() => null),
      sha256: () => digest(zip, entry).catch(() => null),
    };
  });
  const plainNames = entries.every((entry, at) => entry.fileNameRaw.toString() === members[at]?.name);
  const tiled = await tiles(zip, entries, indexStart).catch(() => false);
  return { members, unambiguous: plainNames && tiled && endsWithIndex };
}

async function digest(zip: ZipFile, entry: Entry): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of await zip.openReadStreamPromise(entry)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

/** Whether the members fill the file from its start to its index, each as the index describes it. */
async function tiles(zip: ZipFile, entries: Entry[], indexStart: number): Promise<boolean> {
  let end = 0;
  const follows = (start: number): boolean => start >= end && start - end <= MAX_DESCRIPTOR_BYTES;
  const inOrder = entries.toSorted((a, b) => a.relativeOffsetOfLocalHeader - b.relativeOffsetOfLocalHeader);
  for (const entry of inOrder) {
    const header = await zip.readLocalFileHeaderPromise(entry, { minimal: false });
    const agrees =
      header.fileName.equals(entry.fileNameRaw) && header.compressionMethod === entry.compressionMethod;
    if (!agrees || !follows(entry.relativeOffsetOfLocalHeader)) return false;
    end = header.fileDataStart + entry.compressedSize;
  }
  return follows(indexStart);
}
