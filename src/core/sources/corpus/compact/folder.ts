// The folder of a compact corpus: its manifest, and what comes before writing to it.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { systemCode, UserError } from '../../../../shared/errors.ts';
import { formatBytes } from '../../../../shared/format.ts';
import { isInUse, renameOver } from '../../../rename-over.ts';
import { LOCKS_FOLDER, tryLock } from '../../../store/locks.ts';
import { refusal, unreadableCorpus } from '../messages.ts';

const MANIFEST = 'corpus.json';
const FORMAT = 1;
/** Where a build keeps its shards until it has read the whole text. */
export const STAGING_FOLDER = '.building';
/** What systems leave in a folder or on a drive that is otherwise empty. Some of it cannot be read. */
export const SYSTEM_ENTRY =
  /^(\..*|lost\+found|desktop\.ini|Thumbs\.db|System Volume Information|\$RECYCLE\.BIN)$/i;
const OWN_ENTRY = new RegExp(String.raw`^(${LOCKS_FOLDER}|[\dA-F]{3}\.bin|.*\.part)$`);

const manifestSchema = z.object({
  format: z.literal(FORMAT),
  demo: z.boolean(),
  date: z.iso.datetime(),
  totals: z.object({
    hashes: z.number(),
    bytes: z.number(),
    soundRanges: z.number(),
    falseMatches: z.number(),
  }),
  /** Set until a folder's first build ends, since only the end of the text shows that the earlier ranges were whole. */
  building: z.boolean().optional(),
  /** An unfinished download or update, and the shards that it has yet to bring up to date. */
  download: z.object({ startedAt: z.iso.datetime(), shards: z.array(z.int()) }).optional(),
});
export type Manifest = Omit<z.infer<typeof manifestSchema>, 'format'>;

export function isCompactCorpus(folder: string): boolean {
  return existsSync(join(folder, MANIFEST));
}

export function readManifest(folder: string): Manifest {
  let value: unknown;
  try {
    value = JSON.parse(readFileSync(join(folder, MANIFEST), 'utf8'));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw unreadableCorpus(error);
  }
  const parsed = manifestSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const isNewer = z.object({ format: z.int().gt(FORMAT) }).safeParse(value).success;
  throw refusal(isNewer ? 'corpus-newer' : 'corpus-manifest-damaged');
}

/** The manifest of a corpus whose ranges may be read, which a half-built one's may not. */
export function usableManifest(folder: string): Manifest {
  const manifest = readManifest(folder);
  if (manifest.building) throw refusal('corpus-half-built');
  return manifest;
}

export function writeManifest(folder: string, manifest: Manifest, { skipIfInUse = false } = {}): void {
  const content = JSON.stringify({ format: FORMAT, ...manifest });
  replaceFile(join(folder, MANIFEST), content, { flush: true, skipIfInUse });
}

/** A kill leaves the old file or the new one. Shards need no flush, as their checksums show what a power cut lost. */
export function replaceFile(
  path: string,
  content: Buffer | string,
  { flush = false, skipIfInUse = false } = {},
): void {
  try {
    writeFileSync(`${path}.part`, content, { flush });
  } catch (error) {
    throw unwritable(error);
  }
  moveFile(`${path}.part`, path, skipIfInUse);
}

export function moveFile(from: string, to: string, skipIfInUse = false): void {
  try {
    renameOver(from, to, skipIfInUse ? 0 : undefined);
  } catch (error) {
    if (!isInUse(error)) throw unwritable(error);
    if (!skipIfInUse) throw refusal('corpus-file-in-use');
  }
}

function unwritable(error: unknown): UserError {
  return new UserError(
    'corpus-unwritable',
    `The corpus could not be written (${systemCode(error) ?? 'unknown cause'}).`,
    'Check that its disk is connected and not full, and that you may write there. A download keeps what it has.',
  );
}

/** The folder is new, empty or a compact corpus already. */
export function canHoldCorpus(folder: string): boolean {
  return (
    !existsSync(folder) ||
    isCompactCorpus(folder) ||
    readdirSync(folder).every((name) => OWN_ENTRY.test(name) || SYSTEM_ENTRY.test(name))
  );
}

/** Makes the folder if need be, and keeps other downloads and builds out of it. */
export function lockFolder(folder: string): Disposable {
  try {
    // Windows refuses to make a drive's root, although it is there.
    if (!existsSync(folder)) mkdirSync(folder, { recursive: true });
    if (!canHoldCorpus(folder)) throw refusal('corpus-folder-in-use');
    const lock = tryLock(folder, 'corpus');
    if (!lock) throw refusal('corpus-busy');
    return lock;
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw systemCode(error) === 'ENOTDIR' ? refusal('corpus-not-a-folder') : unwritable(error);
  }
}

/** The caller holds the folder's lock. */
export function discardStaging(folder: string): void {
  rmSync(join(folder, STAGING_FOLDER), { recursive: true, force: true, maxRetries: 5 });
}

export function ensureSpace(folder: string, bytes: number): void {
  const { bavail, bsize } = statfsSync(folder);
  if (bytes <= bavail * bsize) return;
  throw new UserError(
    'corpus-no-space',
    `The corpus needs about ${formatBytes(bytes)} more, and its disk has ${formatBytes(bavail * bsize)} free.`,
    'Free some space, or choose a folder on another disk.',
  );
}
