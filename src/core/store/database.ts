import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { systemCode } from '../../shared/errors.ts';
import type { Source } from '../sources/source.ts';
import { sleepSync } from './locks.ts';
import { knownVersion, migrate } from './migrate.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { ensurePrivateFile } from './private-file.ts';

export const DATABASE_FILE = 'audits.db';
/** Longer than any one transaction of another process, such as deleting the largest audit. */
const BUSY_TIMEOUT_MS = 60_000;
const JOURNAL_ATTEMPTS = 200;
/** Four times the default, for a quarter of the system calls over a large audit. */
const PAGE_BYTES = 16_384;

export type Db = Database.Database;

/** The data folder, as every part of the engine receives it. */
export interface Store {
  db: Db;
  /** Where `db` is a snapshot: the connection through which a cache can still be written. */
  writable?: Db;
  folder: string;
  /** Who can be asked, in order. */
  sources: Source[];
  now(): Date;
  /** `now` is set back, to give the samples a history. The activity log is evidence, and keeps the true time. */
  backdated?: boolean;
}

export function openDatabase(folder: string, migrations = MIGRATIONS): Db {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const db = new Database(ensurePrivateFile(join(folder, DATABASE_FILE)), { timeout: BUSY_TIMEOUT_MS });
  try {
    // Before any pragma that writes, so that a newer database is left untouched.
    const version = knownVersion(db, migrations);
    if (version === 0) db.pragma(`page_size = ${PAGE_BYTES}`);
    enableWriteAheadLog(db);
    db.exec('PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY');
    migrate(db, migrations);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** A second connection, which sees the database as it is now until it is disposed of, whoever writes meanwhile. */
export function openSnapshot(db: Db): Db & Disposable {
  const version = (): unknown => db.pragma('data_version', { simple: true });
  const before = version();
  const snapshot = new Database(db.name, { readonly: true, timeout: BUSY_TIMEOUT_MS });
  // A transaction takes its snapshot at its first read.
  snapshot.exec('PRAGMA temp_store = MEMORY; BEGIN; SELECT 1 FROM audits LIMIT 1');
  return Object.assign(snapshot, {
    [Symbol.dispose]() {
      snapshot.close();
      // Rows that another process deleted meanwhile could not be overwritten while they were being read.
      if (version() !== before) checkpoint(db);
    },
  });
}

const statements = new WeakMap<Db, Map<string, Database.Statement>>();

/** For SQL that is run for page after page. Its text must be one of a bounded few. */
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
