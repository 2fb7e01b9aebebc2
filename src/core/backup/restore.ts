// Restoring has two steps, because the key goes into the keychain between them. The first reads, checks and migrates
// a copy. The second moves its rows in, in one transaction, so a window that has the workspace open can stay open.
import { join } from 'node:path';
import type { Activity } from '../../shared/activity.ts';
import { UserError } from '../../shared/errors.ts';
import { counted, formatUtc } from '../../shared/format.ts';
import type { BackupSummary } from '../../shared/workspaces.ts';
import type { OpenedBackup, Passphrase } from '../engine-api.ts';
import { toProblem } from '../problems.ts';
import { allActivity, appendEvent, logActivity } from '../store/activity.ts';
import { allAudits } from '../store/audits.ts';
import {
  checkpoint,
  DATABASE_FILE,
  inTransaction,
  openDatabase,
  type Db,
  type Store,
} from '../store/database.ts';
import { SHARED_SETTINGS } from '../store/settings.ts';
import { lockWorkspaces } from '../workspaces/manage.ts';
import { homeOf, saveWorkspace, workspaceAt, type KeyPlace } from '../workspaces/workspace.ts';
import { damagedBackup, newerBackup, readBackup } from './read-backup.ts';
import { openStaging } from './staging.ts';

export async function openBackup(store: Store, path: string, passphrase: Passphrase): Promise<OpenedBackup> {
  requireNoAudits(store.db);
  using cleanUp = new DisposableStack();
  const staging = cleanUp.use(await openStaging(store.folder));
  const copy = join(staging.folder, DATABASE_FILE);
  const { dataKey, createdAt } = await readBackup(path, passphrase, copy);
  const summary = { audits: checkAndMigrate(staging.folder), createdAt, notes: [] };
  return Object.assign(cleanUp.move(), {
    dataKey,
    restore: (place: KeyPlace) => restore(store, copy, summary, place),
  });
}

function requireNoAudits(db: Db): void {
  if (!db.prepare('SELECT 1 FROM main.audits').get()) return;
  throw new UserError(
    'workspace-not-empty',
    'A backup can be restored only into a workspace with no audits, and this one has some.',
    'Create a workspace, and restore into that. Nothing was changed.',
  );
}

/** Gives the number of audits. */
function checkAndMigrate(folder: string): number {
  let db: Db | undefined;
  try {
    db = openDatabase(folder);
    if (db.pragma('quick_check', { simple: true }) !== 'ok') throw damagedBackup();
    return allAudits(db).length;
  } catch (error) {
    const { code } = toProblem(error);
    if (code === 'database-newer') throw newerBackup();
    throw ['database-damaged', 'internal'].includes(code) ? damagedBackup() : error;
  } finally {
    db?.close();
  }
}

async function restore(
  store: Store,
  copy: string,
  summary: BackupSummary,
  place: KeyPlace,
): Promise<BackupSummary> {
  const { db, folder } = store;
  using _lock = await lockWorkspaces(homeOf(folder));
  const before = workspaceAt(folder);
  let pointed = false;
  db.prepare('ATTACH ? AS backup').run(copy);
  try {
    inTransaction(db, () => {
      requireNoAudits(db);
      replaceRows(db);
      const what = `${counted(summary.audits, 'audit')}, made ${formatUtc(summary.createdAt)}`;
      logActivity(store, 'backup', null, `A backup of ${what}, was restored.`);
      // Ahead of the commit, so that no kill leaves audits without their key. It can leave the key without the
      // audits, and the restore can then be run again.
      saveWorkspace({ ...before, ...place });
      pointed = true;
    });
  } catch (error) {
    if (pointed) saveWorkspace(before);
    throw error;
  } finally {
    db.exec('DETACH backup');
  }
  checkpoint(db);
  return summary;
}

/** Of what the workspace held, the shared settings stay, and its activity log, which follows the backup's. */
function replaceRows(db: Db): void {
  const ownActivity = allActivity(db);
  const notShared = `WHERE name NOT IN (${SHARED_SETTINGS.map((name) => `'${name}'`).join()})`;
  // SQLite's own table of counters comes last, since each insert moves its counter.
  const tables = db
    .prepare<[], string>(
      `SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_stat*'
       ORDER BY name = 'sqlite_sequence'`,
    )
    .pluck()
    .all();
  db.pragma('defer_foreign_keys = ON');
  for (const table of tables) {
    // This leaves out computed columns.
    const columns = (db.pragma(`main.table_info("${table}")`) as { name: string }[])
      .map(({ name }) => `"${name}"`)
      .join();
    const rows = table === 'settings' ? notShared : '';
    db.exec(`DELETE FROM main."${table}" ${rows};
      INSERT INTO main."${table}" (${columns}) SELECT ${columns} FROM backup."${table}" ${rows}`);
  }
  const identity = ({ at, who, kind, auditId, detail }: Activity): string =>
    JSON.stringify([at, who, kind, auditId, detail]);
  const restored = new Set(allActivity(db).map(identity));
  for (const event of ownActivity) if (!restored.has(identity(event))) appendEvent(db, event);
}
