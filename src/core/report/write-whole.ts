import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { link, lstat, mkdir, open, stat, writeFile, type FileHandle } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { systemCode, UserError } from '../../shared/errors.ts';
import type { Engine, SaveTarget } from '../engine-api.ts';
import { renameOver } from '../rename-over.ts';
import { isOwnFile } from '../store/own-files.ts';
import { reservePart } from '../store/parts.ts';

export type Content = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

const OWNER_ONLY = 0o600;
/** Windows reports a longer name as a missing folder. */
const LONGEST_NAME = 255;
const BYTES_PER_WRITE = 256 * 1024;
const WRITES_PER_SYNC = 100;

/** The file appears only once it is complete. `produce` runs after the target is known to be writable. Gives its SHA-256. */
export async function writeWhole(
  { folder }: Pick<Engine, 'folder'>,
  target: SaveTarget,
  produce: () => Content | Promise<Content>,
): Promise<string> {
  const measure = measured();
  using part = reservePart(folder, dirname(target.path));
  const partial = part.path;
  const discard = (): void => rmSync(partial, { force: true });
  try {
    await checkTarget(folder, target);
    const file = await open(partial, 'wx', OWNER_ONLY);
    process.once('exit', discard);
    try {
      try {
        await writeAll(file, measure.pass(await produce()));
      } finally {
        await file.close();
      }
      if (target.overwrite) renameOver(partial, target.path);
      else await placeWithoutReplacing(partial, target.path);
    } finally {
      process.off('exit', discard);
      discard();
    }
    return measure.result().sha256;
  } catch (error) {
    throw explain(error);
  }
}

/** The disk works while the next pieces are made, so that a huge file has little left to wait for at its end. */
async function writeAll(file: FileHandle, content: AsyncIterable<Uint8Array>): Promise<void> {
  const [writes, syncs] = [inBackground(), inBackground()];
  let pieces: Uint8Array[] = [];
  let [bytes, written] = [0, 0];
  for await (const piece of content) {
    pieces.push(piece);
    if ((bytes += piece.length) < BYTES_PER_WRITE) continue;
    const block = Buffer.concat(pieces);
    [pieces, bytes] = [[], 0];
    await writes(() => file.writeFile(block));
    if (++written % WRITES_PER_SYNC === 0) await syncs(() => file.datasync());
  }
  await writes();
  await file.writeFile(Buffer.concat(pieces));
  await syncs();
  await file.sync();
}

/** Each call waits for the work of the call before, throwing its failure, and then starts its own. */
function inBackground(): (work?: () => Promise<void>) => Promise<void> {
  let running: Promise<void> | undefined;
  return async (work) => {
    await running;
    running = work?.();
    running?.catch(() => undefined);
  };
}

/** Measures what passes through it. */
export function measured(): {
  pass(content: Content): AsyncIterable<Uint8Array>;
  result(): { bytes: number; sha256: string };
} {
  const hash = createHash('sha256');
  let bytes = 0;
  return {
    async *pass(content) {
      for await (const piece of content) {
        const chunk = typeof piece === 'string' ? Buffer.from(piece) : piece;
        hash.update(chunk);
        bytes += chunk.length;
        yield chunk;
      }
    },
    result: () => ({ bytes, sha256: hash.digest('hex') }),
  };
}

/** Makes the target, a folder, if need be, and checks that each of these files may be written in it. */
export async function prepareFolder(
  { folder }: Pick<Engine, 'folder'>,
  target: SaveTarget,
  names: string[],
): Promise<void> {
  try {
    // Windows refuses to make a drive's root, although it is there.
    if (!(await stat(target.path).catch(() => null))?.isDirectory())
      await mkdir(target.path, { recursive: true, mode: 0o700 });
  } catch (error) {
    if (systemCode(error) !== 'EEXIST') throw explain(error);
    throw new UserError(
      'not-a-folder',
      'The place to save to is a file, not a folder.',
      'Give the name of a folder.',
    );
  }
  for (const name of names) await checkTarget(folder, { ...target, path: join(target.path, name) });
}

async function checkTarget(folder: string, { path, overwrite }: SaveTarget): Promise<void> {
  if (basename(path).length > LONGEST_NAME) throw nameTooLong();
  const existing = await stat(path).catch(() => null);
  if (path === '' || /[\\/]$/.test(path) || (existing && !existing.isFile())) {
    throw new UserError(
      'not-a-file',
      'The place to save to is a folder or a device, not a file.',
      'Give the name of a file.',
    );
  }
  if (await isOwnFile(folder, path)) {
    throw new UserError(
      'own-file',
      "That is one of Exposure Audit's own files, which hold its audits. It is never replaced.",
      'Choose another name.',
    );
  }
  if (!overwrite && (await lstat(path).catch(() => null))) throw fileExists();
}

/** Unlike a rename, a link fails if a file has appeared meanwhile. */
async function placeWithoutReplacing(partial: string, path: string): Promise<void> {
  try {
    await link(partial, path);
  } catch (error) {
    if (systemCode(error) === 'EEXIST') throw error;
    // Memory sticks and some network drives have no links, so claim the name and then replace the claim.
    await writeFile(path, '', { flag: 'wx', mode: OWNER_ONLY });
    renameOver(partial, path);
  }
}

function fileExists(): UserError {
  return new UserError(
    'file-exists',
    'A file of that name already exists.',
    'Choose another name, or say that it may be replaced (--force on the command line).',
  );
}

function nameTooLong(): UserError {
  return new UserError('name-too-long', "The file's name is too long.", 'Choose a shorter name.');
}

function explain(error: unknown): unknown {
  switch (systemCode(error)) {
    case 'EEXIST':
      return fileExists();
    case 'ENOENT':
    case 'ENOTDIR':
      return new UserError(
        'folder-missing',
        'The folder to save in does not exist.',
        'Create it, or choose another folder.',
      );
    case 'ENOSPC':
    case 'EDQUOT':
    case 'EFBIG':
      return new UserError(
        'disk-full',
        'The disk is full, so the file was not saved.',
        'Free some space, or choose another disk.',
      );
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
    case 'EBUSY':
      return new UserError(
        'not-writable',
        'The file could not be saved there.',
        'Choose a folder that you may write to, and close the file if another program has it open.',
      );
    case 'ENAMETOOLONG':
      return nameTooLong();
    default:
      return error;
  }
}
