import { join } from 'node:path';
import type Database from 'better-sqlite3';
import { systemCode, UserError } from '../../shared/errors.ts';
import { connect, inspectDatabase, keyOf, PAGE_BYTES } from './cipher.ts';
import { shareDatabase } from './database-lock.ts';
import { sleepSync } from './locks.ts';
import { knownVersion, migrate } from './migrate.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { ensurePrivateFile } from './private-file.ts';

export const DATABASE_FILE = 'audits.db';
/** The endings of the files that SQLite makes beside a database as it needs them. */
export const SIDE_FILE_ENDINGS = ['-wal', '-shm', '-journal'];
/** Longer than any one transaction of another process, such as deleting the largest audit. */
const BUSY_TIMEOUT_MS = 60_000;
const JOURNAL_ATTEMPTS = 200;
/** Emptying the log encrypts its pages again. With this much room, a million rows that are written twice pay for that once. */
const LARGEST_LOG_BYTES = 256 * 2 ** 20;

export type Db = Database.Database;

/** The data folder, as every part of the engine receives it. */
export interface Store {
  db: Db;
  folder: string;
  now(): Date;
  /** `now` is set back, to give the samples a history. The activity log is evidence, and keeps the true time. */
  backdated?: boolean;
}

/** `key` is the database key that `unlockWorkspace` gives. */
export function openDatabase(folder: string, key: string, migrations = MIGRATIONS): Db & Disposable {
  const db = openAsItIs(folder, key);
  try {
    // Before any pragma that writes, so that a newer database is left untouched.
    knownVersion(db, migrations);
    enableWriteAheadLog(db);
    db.exec('PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON');
    db.pragma(`wal_autocheckpoint = ${LARGEST_LOG_BYTES / PAGE_BYTES}`);
    migrate(db, migrations);
    return db;
  } catch (error) {
    db.close();
    throw systemCode(error) === 'SQLITE_NOTADB' && hasOtherKey(db.name, key) ? keyChanged() : error;
  }
}

/** Opens the database in whatever format it has, without migrating it. */
export function openAsItIs(folder: string, key: string | null): Db & Disposable {
  using cleanUp = new DisposableStack();
  cleanUp.use(shareDatabase(folder, BUSY_TIMEOUT_MS));
  const db = connect(ensurePrivateFile(join(folder, DATABASE_FILE)), key, { timeout: BUSY_TIMEOUT_MS });
  cleanUp.defer(db.close.bind(db));
  const held = cleanUp.move();
  return Object.assign(db, {
    close() {
      held.dispose();
      return db;
    },
  });
}

function hasOtherKey(path: string, key: string): boolean {
  const file = inspectDatabase(path);
  return file.form !== 'broken' && !file.fits(key);
}

function keyChanged(): UserError {
  return new UserError(
    'key-changed',
    "Another window or terminal has just changed the database's key.",
    'Try again. Nothing was changed here.',
  );
}

/** A second connection, which sees the database as it is now until it is disposed of, whoever writes meanwhile. */
export function openSnapshot(db: Db): Db & Disposable {
  const version = (): unknown => db.pragma('data_version', { simple: true });
  const before = version();
  const snapshot = connect(db.name, keyOf(db), { readonly: true, timeout: BUSY_TIMEOUT_MS });
  // A transaction takes its snapshot at its first read.
  snapshot.exec('BEGIN; SELECT 1 FROM audits LIMIT 1');
  return Object.assign(snapshot, {
    [Symbol.dispose]() {
      snapshot.close();
      // Rows that another process deleted meanwhile could not be overwritten while they were being read.
      if (version() !== before) checkpoint(db);
    },
  });
}

const statements = new WeakMap<Db, Map<string, Database.Statement>>();

/** Prepares a statement once for each connection. All are kept, so their SQL must be one of a few fixed texts. */
export function prepared<Parameters extends object, Row>(
  db: Db,
  sql: string,
): Database.Statement<[Parameters], Row> {
  const known = statements.get(db) ?? new Map<string, Database.Statement>();
  const statement = known.get(sql) ?? db.prepare(sql);
  statements.set(db, known.set(sql, statement));
  return statement as Database.Statement<[Parameters], Row>;
}

/** Takes the write lock first: a read that later turns into a write fails at once when another process writes. */
export function inTransaction<Value>(db: Db, work: () => Value): Value {
  return db.transaction(work).immediate();
}

/** Deleted rows are overwritten in the database, but linger in its log until this. */
export function checkpoint(db: Db): void {
  db.pragma('busy_timeout = 2000');
  try {
    db.pragma('wal_checkpoint(TRUNCATE)');
  } finally {
    db.pragma(`busy_timeout = ${BUSY_TIMEOUT_MS}`);
  }
}

/** SQLite does not wait here when two processes create the database at the same moment. */
function enableWriteAheadLog(db: Db): void {
  for (let attempt = 1; ; attempt++) {
    try {
      db.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if (attempt === JOURNAL_ATTEMPTS || !systemCode(error)?.startsWith('SQLITE_BUSY')) throw error;
      sleepSync(10);
    }
  }
}
