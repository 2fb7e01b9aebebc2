import { dirname } from 'node:path';
import { DEFAULT_SETTINGS, type Settings } from '../../shared/settings.ts';
import { logActivity } from './activity.ts';
import { inTransaction, type Db, type Store } from './database.ts';
import {
  isShared,
  readSharedSettings,
  storedSettings,
  writeSharedSettings,
  type Setting,
} from './shared-settings.ts';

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
  recoveryKeyAsked: null,
};

const isOwn = (setting: Setting): boolean => !isShared(setting);

export function readSettings(db: Db): Settings {
  const own = Object.fromEntries(storedSettings(db).filter(isOwn));
  return { ...DEFAULT_SETTINGS, ...own, ...readSharedSettings(dirname(db.name)) };
}

export function writeSettings(store: Store, changes: Partial<Settings>): void {
  const { db } = store;
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  inTransaction(db, () => {
    const before = readSettings(db);
    write(db, given.filter(isOwn));
    writeSharedSettings(store.folder, given.filter(isShared));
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

function write(db: Db, settings: Setting[]): void {
  if (settings.length === 0) return;
  const insert = db.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)');
  inTransaction(db, () => {
    for (const [name, value] of settings) insert.run(name, JSON.stringify(value));
  });
}
