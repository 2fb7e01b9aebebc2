// A database changes its key by being copied. SQLite's own `rekey` would write a plain database's pages to a journal.
import { realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { systemCode, UserError } from '../../shared/errors.ts';
import { toProblem } from '../problems.ts';
import { cipherFor, connect, type Cipher } from './cipher.ts';
import { claimDatabase, IN_USE_WAIT_MS, workspaceInUse } from './database-lock.ts';
import { DATABASE_FILE, SIDE_FILE_ENDINGS, type Db } from './database.ts';
import { ensurePrivateFile, syncFile, syncFolder } from './private-file.ts';

/** An upgrade that was killed leaves these, under the same key as the database or none. */
const UPGRADE_COPIES = ['.before-upgrade', '.before-upgrade.partial', '.before-upgrade.partial-journal'];

/** Until its last step, a rename, the database stands as it was. */
export function changeDatabaseKey(folder: string, from: string | null, to: string): void {
  using _claim = claimDatabase(folder);
  const link = join(folder, DATABASE_FILE);
  try {
    writeInPlace(realpathSync(link), (copy, path) => {
      copyDatabase(path, cipherFor(from), copy, to);
      for (const ending of UPGRADE_COPIES) rmSync(link + ending, { force: true });
    });
  } catch (error) {
    if (!['disk-full', 'database-unwritable'].includes(toProblem(error).code)) throw error;
    throw new UserError(
      toProblem(error).code,
      'The database could not be encrypted, which needs room for a copy of it.',
      'Free some space, check that you may write to the data folder, and try again. Nothing was changed.',
    );
  }
}

/** An empty one, which fixes the workspace's key. */
export function createDatabase(folder: string, key: string): void {
  using _claim = claimDatabase(folder);
  writeInPlace(join(folder, DATABASE_FILE), (copy) => {
    using db = connect(ensurePrivateFile(copy), key);
    db.exec('PRAGMA journal_mode = MEMORY; PRAGMA user_version = 0');
  });
}

function writeInPlace(path: string, write: (copy: string, path: string) => void): void {
  const copy = `${path}.new`;
  rmSync(copy, { force: true });
  try {
    write(copy, path);
    installDatabase(copy, path);
  } finally {
    rmSync(copy, { force: true });
  }
}

/** Every table, index and counter, whatever the format, into a new file under `key`. */
export function copyDatabase(source: string, cipher: Cipher, path: string, key: string): void {
  using db = connect(ensurePrivateFile(path), key, { timeout: IN_USE_WAIT_MS });
  db.exec(`PRAGMA journal_mode = MEMORY; PRAGMA foreign_keys = OFF; ${cipher.settings}`);
  try {
    db.prepare('ATTACH ? AS source KEY ?').run(source, cipher.secret);
    // An earlier release takes no lock of ours, so SQLite's own must show that it is not running.
    db.exec('PRAGMA source.locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE');
  } catch (error) {
    throw systemCode(error)?.startsWith('SQLITE_BUSY') ? workspaceInUse() : error;
  }
  copyContents(db);
  db.exec('COMMIT; PRAGMA source.wal_checkpoint(TRUNCATE)');
}

function copyContents(db: Db): void {
  const objects = db
    .prepare<[], { type: string; name: string; sql: string }>(
      `SELECT type, name, sql FROM source.sqlite_schema WHERE name NOT GLOB 'sqlite_*' ORDER BY rowid`,
    )
    .all();
  const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
  function copyRows(table: string): void {
    // This leaves out computed columns.
    const columns = (db.pragma(`main.table_info(${quoted(table)})`) as { name: string }[])
      .map(({ name }) => quoted(name))
      .join();
    db.exec(`DELETE FROM main.${quoted(table)};
      INSERT INTO main.${quoted(table)} (${columns}) SELECT ${columns} FROM source.${quoted(table)} NOT INDEXED`);
  }

  for (const { name, sql } of objects.filter(({ type }) => type === 'table')) {
    db.prepare(sql).run();
    copyRows(name);
  }
  // Counters and triggers are copied after the rows, each of which moves its table's counter and would fire its triggers.
  if (db.prepare(`SELECT 1 FROM main.sqlite_schema WHERE name = 'sqlite_sequence'`).get())
    copyRows('sqlite_sequence');
  for (const { sql } of objects.filter(({ type }) => type !== 'table')) db.prepare(sql).run();
  db.pragma(`user_version = ${Number(db.pragma('source.user_version', { simple: true }))}`);
}

/** Puts a closed database in the place of another, which the caller has claimed. */
export function installDatabase(copy: string, path: string): void {
  syncFile(copy);
  // A log that still holds changes is the old database's only record of them, and would corrupt the new one.
  if ([path, `${path}-wal`].every((file) => statSync(file, { throwIfNoEntry: false })?.size))
    throw workspaceInUse();
  for (const ending of SIDE_FILE_ENDINGS) rmSync(path + ending, { force: true });
  renameSync(copy, path);
  syncFolder(dirname(path));
}
