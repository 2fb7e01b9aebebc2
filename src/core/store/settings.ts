import { dirname } from 'node:path';
import { DEFAULT_SETTINGS, type Settings } from '../../shared/settings.ts';
import { toProblem } from '../problems.ts';
import { homeOf } from '../workspaces/workspace.ts';
import { logActivity } from './activity.ts';
import { inTransaction, openDatabase, type Db, type Store } from './database.ts';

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
  'accountChangedAt',
];

/** For the activity log. Null for one that bears on no result or report. */
const LOGGED_AS: Record<keyof Settings, string | null> = {
  organisation: 'Organisation',
  preparer: 'Preparer',
  marking: 'Marking of reports',
  corpusPath: 'Corpus',
  corpusDownloadPath: null,
  pwned: 'Pwned Passwords',
  retentionDays: 'Retention in days',
  concurrency: 'Requests at once',
  recheckMaxRequests: 'Request limit for re-checks',
  theme: null,
  welcomed: null,
  accountChangedAt: null,
  dismissedReminders: null,
};

type Setting = [name: string, value: unknown];

const isShared = ([name]: Setting): boolean => SHARED_SETTINGS.some((shared) => shared === name);
const isOwn = (setting: Setting): boolean => !isShared(setting);

export function readSettings(db: Db): Settings {
  const stored = [...read(db).filter(isOwn), ...withDefaultDatabase(db, read).filter(isShared)];
  return { ...DEFAULT_SETTINGS, ...Object.fromEntries(stored) };
}

/** True in another workspace while the default one's database is damaged. */
export function areSharedSettingsLost(db: Db): boolean {
  return withDefaultDatabase(db, (used) => {
    read(used);
    return used === db && homeOf(dirname(db.name)) !== dirname(db.name);
  });
}

export function writeSettings(store: Store, changes: Partial<Settings>): void {
  const { db } = store;
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  inTransaction(db, () => {
    const before = readSettings(db);
    write(db, given.filter(isOwn));
    withDefaultDatabase(db, (shared) => write(shared, given.filter(isShared)));
    for (const [name, value] of given as [keyof Settings, Settings[keyof Settings]][]) {
      if (LOGGED_AS[name] && value !== before[name])
        logActivity(store, 'settings', null, `${LOGGED_AS[name]}: ${describeChange(before[name], value)}.`);
    }
  });
}

/** Text is left out, since the log holds no names. */
function describeChange(...values: Settings[keyof Settings][]): string {
  if (values.some((value) => typeof value === 'string')) return values[1] ? 'changed' : 'cleared';
  const words = values.map((value) => (value === true ? 'on' : value === false ? 'off' : (value ?? 'none')));
  return `from ${words.join(' to ')}`;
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

/** While the default database is damaged, a workspace keeps the shared settings in its own, and so still opens. */
function withDefaultDatabase<Value>(db: Db, work: (db: Db) => Value): Value {
  const folder = dirname(db.name);
  const home = homeOf(folder);
  if (home === folder) return work(db);
  let shared: Db | undefined;
  try {
    return work((shared = openDatabase(home)));
  } catch (error) {
    if (toProblem(error).code !== 'database-damaged') throw error;
    return work(db);
  } finally {
    shared?.close();
  }
}
