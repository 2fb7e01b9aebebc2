import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { KEY_FILE_NAME } from '../secrets/key-files.ts';
import { homeOf, WORKSPACE_FILE } from '../workspaces/workspace.ts';
import { DATABASE_FILE, SIDE_FILE_ENDINGS } from './database.ts';
import { LOCKS_FOLDER } from './locks.ts';
import { SHARED_SETTINGS_FILE } from './shared-settings.ts';

const DATABASE_ENDINGS = ['', ...SIDE_FILE_ENDINGS];

/** Names the file itself, whatever links or letter case lead to it. Undefined when there is none. */
async function inode(path: string): Promise<string | undefined> {
  const info = await stat(path, { bigint: true }).catch(() => undefined);
  return info && `${info.dev}:${info.ino}`;
}

/**
 * Whether `path` is, or would become, the database of this data folder or of any other, one of its side
 * files, one of its locks, the shared settings, the file that names its workspace or a key file.
 */
export async function isOwnFile(folder: string, path: string): Promise<boolean> {
  const real = await realpath(path).catch(async () => join(await realpath(dirname(path)), basename(path)));
  const parent = dirname(real);
  const isDataFolder = async (place: string): Promise<boolean> =>
    homeOf(place) !== place || (await inode(join(place, DATABASE_FILE))) !== undefined;
  const name = basename(real).toLowerCase();
  const ownNames = [
    WORKSPACE_FILE,
    SHARED_SETTINGS_FILE,
    ...DATABASE_ENDINGS.map((ending) => DATABASE_FILE + ending),
  ];
  if (ownNames.includes(name) && (await isDataFolder(parent))) return true;
  if (KEY_FILE_NAME.test(name)) return true;
  if (basename(parent) === LOCKS_FOLDER && (await isDataFolder(dirname(parent)))) return true;

  // A hard link has a real path of its own, and so has a database that was moved and linked back.
  const database = await realpath(join(folder, DATABASE_FILE));
  const locks = await readdir(join(folder, LOCKS_FOLDER)).catch(() => []);
  const own = [
    ...DATABASE_ENDINGS.map((ending) => database + ending),
    ...locks.map((lock) => join(folder, LOCKS_FOLDER, lock)),
  ];
  const target = await inode(real);
  return target !== undefined && (await Promise.all(own.map(inode))).includes(target);
}
