import { renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Database } from 'better-sqlite3';
import { UserError } from '../../shared/errors.ts';
import { sleepSync, tryLock } from './locks.ts';
import type { Migration } from './migrations/index.ts';
import { ensurePrivateFile } from './private-file.ts';

const LOCK_RETRY_MS = 20;

/** The database's format, which is refused if it is newer than this release's. */
export function knownVersion(db: Database, migrations: Migration[]): number {
  const version = db.pragma('user_version', { simple: true }) as number;
  if (version > migrations.length) {
    throw new UserError(
      'database-newer',
      `The database was written by a newer release of Exposure Audit (format ${version}; this release reads up to ${migrations.length}).`,
      'Update Exposure Audit. The database has not been changed.',
    );
  }
  return version;
}

/**
 * Brings the database to this release's format in one transaction, so a kill leaves it in the old one. A copy stands
 * beside it until that has succeeded.
 */
export function migrate(db: Database, migrations: Migration[]): void {
  const copy = `${db.name}.before-upgrade`;
  if (knownVersion(db, migrations) < migrations.length) {
    using _lock = upgradeLock(dirname(db.name));
    // Read again, since another process may have migrated while this one waited.
    const version = knownVersion(db, migrations);
    if (version > 0 && version < migrations.length) copyDatabase(db, copy);
    db.transaction(() => {
      for (const migration of migrations.slice(version)) migration(db);
      db.pragma(`user_version = ${migrations.length}`);
    }).immediate();
  }
  // On every start, since a kill can fall between the commit and this.
  rmSync(copy, { force: true });
}

function upgradeLock(folder: string): Disposable {
  for (;;) {
    const lock = tryLock(folder, 'upgrade');
    if (lock) return lock;
    sleepSync(LOCK_RETRY_MS);
  }
}

/** Under another name until it is whole, so that half a copy cannot pass for one. */
function copyDatabase(db: Database, path: string): void {
  const partial = `${path}.partial`;
  const removePartial = (): void =>
    [partial, `${partial}-journal`].forEach((file) => rmSync(file, { force: true }));
  removePartial();
  try {
    db.prepare('VACUUM INTO ?').run(ensurePrivateFile(partial));
    renameSync(partial, path);
  } finally {
    removePartial();
  }
}
