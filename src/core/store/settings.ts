import { dirname } from 'node:path';
import { DEFAULT_SETTINGS, type Settings } from '../../shared/settings.ts';
import { homeOf } from '../workspaces/workspace.ts';
import { inTransaction, openDatabase, type Db } from './database.ts';

/**
 * These belong to the computer or the service account. All workspaces read them from the default one's database,
 * and no backup holds them. Any other setting is a workspace's own.
 */
export const SHARED_SETTINGS: (keyof Settings)[] = [
  'corpusPath',
  'corpusDownloadPath',
  'concurrency',
  'theme',
  'welcomed',
];

type Setting = [name: string, value: unknown];

const isShared = ([name]: Setting): boolean => SHARED_SETTINGS.some((shared) => shared === name);
const isOwn = (setting: Setting): boolean => !isShared(setting);

export function readSettings(db: Db): Settings {
  const stored = [...read(db).filter(isOwn), ...withDefaultDatabase(db, read).filter(isShared)];
  return { ...DEFAULT_SETTINGS, ...Object.fromEntries(stored) };
}

export function writeSettings(db: Db, changes: Partial<Settings>): void {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  write(db, given.filter(isOwn));
  withDefaultDatabase(db, (shared) => write(shared, given.filter(isShared)));
}

function read(db: Db): Setting[] {
  const rows = db.prepare<[], { name: string; value: string }>('SELECT name, value FROM settings').all();
  return rows.map(({ name, value }) => [name, JSON.parse(value)]);
}

function write(db: Db, settings: Setting[]): void {
  if (settings.length === 0) return;
  const insert = db.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)');
  inTransaction(db, () => {
    for (const [name, value] of settings) insert.run(name, JSON.stringify(value));
  });
}

function withDefaultDatabase<Value>(db: Db, work: (db: Db) => Value): Value {
  const folder = dirname(db.name);
  const home = homeOf(folder);
  if (home === folder) return work(db);
  const shared = openDatabase(home);
  try {
    return work(shared);
  } finally {
    shared.close();
  }
}
