// The settings that belong to the computer or the service account. Workspaces have different keys, so these are in a
// plain file of the data folder, and name nobody. No backup holds them.
//
// The file always says which corpus is in use, or that none is. One that does not has lost that setting.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode, UserError } from '../../shared/errors.ts';
import { settingsSchema, type Settings } from '../../shared/settings.ts';
import { homeOf } from '../workspaces/workspace.ts';
import { DATABASE_FILE, openAsItIs, type Db } from './database.ts';
import { tryLock } from './locks.ts';
import { writePrivateFile } from './private-file.ts';

export const SHARED_SETTINGS_FILE = 'settings.json';
const LOCK_WAIT_MS = 60_000;

export const SHARED_SETTINGS: (keyof Settings)[] = [
  'corpusPath',
  'corpusDownloadPath',
  'concurrency',
  'theme',
  'welcomed',
  'accountChangedAt',
];

export type Setting = [name: string, value: unknown];

export const isShared = ([name]: Setting): boolean => SHARED_SETTINGS.some((shared) => shared === name);

const fileFor = (folder: string): string => join(homeOf(folder), SHARED_SETTINGS_FILE);

/** The shared settings that can be read. `folder` is any workspace's. */
export function readSharedSettings(folder: string): Partial<Settings> {
  try {
    const saved = Object.entries(JSON.parse(readFileSync(fileFor(folder), 'utf8')) as object);
    const isValid = ([name, value]: Setting): boolean =>
      settingsSchema.shape[name as keyof Settings].safeParse(value).success;
    return Object.fromEntries(saved.filter(isShared).filter(isValid));
  } catch {
    return {};
  }
}

export function writeSharedSettings(folder: string, changes: Setting[]): void {
  if (changes.length > 0) update(folder, (saved) => ({ ...saved, ...Object.fromEntries(changes) }));
}

function update(folder: string, change: (saved: Partial<Settings>) => Partial<Settings>): void {
  using _lock = tryLock(homeOf(folder), 'settings', LOCK_WAIT_MS);
  writePrivateFile(fileFor(folder), `${JSON.stringify(change(readSharedSettings(folder)), null, 2)}\n`);
}

const knowsCorpus = (folder: string): boolean => readSharedSettings(folder).corpusPath !== undefined;

/** An audit that went without the user's corpus could clear a password that the corpus holds. */
export function requireCorpusSetting(folder: string): void {
  if (knowsCorpus(folder)) return;
  throw new UserError(
    'settings-unreadable',
    'The settings that all workspaces share cannot be read, so it is not known which corpus to look passwords up in.',
    'Choose the corpus again in Settings, or run "exposure-audit settings" with --corpus PATH or --no-corpus.',
  );
}

/**
 * Makes the file from the default workspace's database, where earlier releases kept these settings. Call it before
 * that database is encrypted or moved. `db` is the database in `folder`, if that is open.
 */
export function carryOverSettings(folder: string, db?: Db): void {
  if (knowsCorpus(folder)) return;
  const home = homeOf(folder);
  const isOpen = db !== undefined && folder === home;
  const isNew = !statSync(join(home, DATABASE_FILE), { throwIfNoEntry: false })?.size;
  const released = isOpen || isNew ? undefined : releasedSettings(home);
  if (!released && existsSync(fileFor(folder))) return;
  // While the default database was damaged, an earlier release let each workspace keep them in its own.
  const found = released ?? (db ? storedSettings(db).filter(isShared) : []);
  const known = released || isOpen || isNew ? { corpusPath: null } : {};
  update(folder, (saved) => ({ ...known, ...Object.fromEntries(found), ...saved }));
}

/** Undefined when the database is damaged, or already encrypted. */
function releasedSettings(home: string): Setting[] | undefined {
  try {
    using db = openAsItIs(home, null);
    return db.pragma('user_version', { simple: true }) === 0 ? [] : storedSettings(db).filter(isShared);
  } catch (error) {
    if (/^SQLITE_(NOTADB|CORRUPT)/.test(systemCode(error) ?? '')) return undefined;
    throw error;
  }
}

export function storedSettings(db: Db): Setting[] {
  const rows = db.prepare<[], { name: string; value: string }>('SELECT name, value FROM settings').all();
  return rows.map(({ name, value }) => [name, JSON.parse(value)]);
}
