import { copyFileSync, existsSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { dayOf } from '../../shared/days.ts';
import { WORKSPACE_FILE } from '../workspaces/workspace.ts';
import { claimDatabase } from './database-lock.ts';
import { DATABASE_FILE } from './database.ts';
import { carryOverSettings } from './shared-settings.ts';

const PREFIX = 'set-aside-';

/** Moves a database that cannot be opened into a new folder, which can serve as a data folder. Gives its path. */
export function setDatabaseAside(folder: string): string {
  carryOverSettings(folder);
  using _claim = claimDatabase(folder);
  const aside = mkdtempSync(join(folder, `${PREFIX}${dayOf(new Date())}-`));
  const beside = readdirSync(folder).filter(
    (name) => name.startsWith(DATABASE_FILE) && name !== DATABASE_FILE,
  );
  // Copied first, so that no kill parts the database from its log, or from the name of its key.
  for (const name of [...beside, WORKSPACE_FILE])
    if (existsSync(join(folder, name))) copyFileSync(join(folder, name), join(aside, name));
  renameSync(join(folder, DATABASE_FILE), join(aside, DATABASE_FILE));
  for (const name of beside) rmSync(join(folder, name), { force: true });
  return aside;
}

export function foldersSetAside(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => join(folder, name));
}
