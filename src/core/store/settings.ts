import { dirname } from 'node:path';
import { DEFAULT_DUE_DAYS } from '../../shared/deadlines.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../shared/settings.ts';
import { logActivity } from './activity.ts';
import { inTransaction, type Db, type Store } from './database.ts';
import { readPolicies } from './policies.ts';
import {
  isShared,
  readSharedSettings,
  storedSettings,
  writeSharedSettings,
  type Setting,
} from './shared-settings.ts';

/** The due days have a history, and a table of their own. */
type PlainSettings = Omit<Settings, 'dueDays'>;
type Value = PlainSettings[keyof PlainSettings];

/** Each setting's name in the activity log. Null for one that bears on no result or report. */
const LOGGED_AS: Record<keyof PlainSettings, string | null> = {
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
  const dueDays = readPolicies(db).at(-1)?.days ?? DEFAULT_DUE_DAYS;
  return { ...DEFAULT_SETTINGS, ...own, dueDays, ...readSharedSettings(dirname(db.name)) };
}

export function writeSettings(store: Store, changes: Partial<PlainSettings>): void {
  const { db } = store;
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  inTransaction(db, () => {
    const before = readSettings(db);
    write(db, given.filter(isOwn));
    writeSharedSettings(store.folder, given.filter(isShared));
    for (const [name, value] of given as [keyof PlainSettings, Value][]) {
      if (LOGGED_AS[name] && value !== before[name])
        logActivity(store, 'settings', null, `${LOGGED_AS[name]}: ${describeChange(before[name], value)}.`);
    }
  });
}

/** Text is left out, since the log holds no names. */
function describeChange(...values: Value[]): string {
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
