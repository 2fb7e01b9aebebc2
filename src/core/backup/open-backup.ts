// The long half of a restore: it reads, checks and migrates a copy, and later puts it in the workspace's place.
import { renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Activity } from '../../shared/activity.ts';
import { counted, formatUtc } from '../../shared/format.ts';
import type { BackupSummary } from '../../shared/workspaces.ts';
import type { OpenedBackup, Passphrase } from '../engine-api.ts';
import { toProblem } from '../problems.ts';
import { databaseKeyOf, newKey } from '../secrets/keys.ts';
import { allActivity, appendEvent, logActivity } from '../store/activity.ts';
import { allAudits } from '../store/audits.ts';
import { cipherFor, connect, type Cipher } from '../store/cipher.ts';
import { claimDatabase, workspaceInUse } from '../store/database-lock.ts';
import { checkpoint, DATABASE_FILE, inTransaction, openDatabase, type Store } from '../store/database.ts';
import { copyDatabase, installDatabase } from '../store/replace.ts';
import { readSettings, writeSettings } from '../store/settings.ts';
import { saveEncrypted } from './page-cipher.ts';
import { damagedBackup, newerBackup, readBackup } from './read-backup.ts';
import { requireNoAudits } from './restore.ts';
import { openStaging } from './staging.ts';

type Made = Pick<BackupSummary, 'audits' | 'createdAt'>;

export async function openBackup(
  folder: string,
  path: string,
  passphrase: Passphrase,
): Promise<OpenedBackup> {
  using cleanUp = new DisposableStack();
  const staging = cleanUp.use(await openStaging(folder)).folder;
  const [source, copy] = [join(staging, 'source.db'), join(staging, DATABASE_FILE)];
  let cipher = cipherFor(null);
  const { dataKey, createdAt } = await readBackup(path, passphrase, async (database) => {
    cipher = await saveEncrypted(source, database);
  });
  const hex = dataKey.hex.toLowerCase();
  const key = dataKey.unused ? newKey() : databaseKeyOf(hex);
  const audits = checkAndMigrate(staging, source, cipher, key);

  return Object.assign(cleanUp.move(), {
    dataKey: dataKey.unused ? null : { hex, salt: dataKey.salt },
    install(before: string | null, after: string) {
      if (after !== key) {
        renameSync(copy, source);
        copyDatabase(source, cipherFor(key), copy, after);
      }
      // Brought to this release's format, so that its log can be read.
      if (before) openDatabase(folder, before).close();
      using _claim = claimDatabase(folder);
      if (!before && statSync(join(folder, DATABASE_FILE), { throwIfNoEntry: false })?.size)
        throw workspaceInUse();
      const own = before ? ownActivity(folder, before) : [];
      const summary = finishCopy(staging, after, own, { audits, createdAt });
      installDatabase(copy, join(folder, DATABASE_FILE));
      return summary;
    },
  });
}

/** Copies the backup's database under `key`, brings it to this release's format, and counts its audits. */
function checkAndMigrate(staging: string, source: string, cipher: Cipher, key: string): number {
  try {
    copyDatabase(source, cipher, join(staging, DATABASE_FILE), key);
    rmSync(source);
    using db = openDatabase(staging, key);
    return allAudits(db).length;
  } catch (error) {
    const { code } = toProblem(error);
    if (code === 'database-newer') throw newerBackup();
    throw ['database-damaged', 'internal'].includes(code) ? damagedBackup() : error;
  }
}

function ownActivity(folder: string, key: string): Activity[] {
  using db = connect(join(folder, DATABASE_FILE), key);
  // An audit may have arrived while the backup was being read.
  requireNoAudits(db);
  return allActivity(db);
}

function finishCopy(folder: string, key: string, own: Activity[], made: Made): BackupSummary {
  using db = openDatabase(folder, key);
  const store: Store = { db, folder, now: () => new Date() };
  // The audits have aged since the backup was made, and the next audit would remove what was just brought back.
  const { retentionDays } = readSettings(db);
  inTransaction(db, () => {
    continueLog(store, own, made);
    if (retentionDays !== null) writeSettings(store, { retentionDays: null });
  });
  checkpoint(db);
  if (retentionDays === null) return { ...made, retentionTurnedOff: false, notes: [] };
  const note = `Retention is now off, so that the restored audits stay. It was ${counted(retentionDays, 'day')}, and can be set again in the settings.`;
  return { ...made, retentionTurnedOff: true, notes: [note] };
}

/** Of what the workspace held, only its activity log stays, after the backup's. */
function continueLog(store: Store, own: Activity[], { audits, createdAt }: Made): void {
  const { db } = store;
  const identity = ({ at, who, kind, auditId, detail }: Activity): string =>
    JSON.stringify([at, who, kind, auditId, detail]);
  const restored = new Set(allActivity(db).map(identity));
  for (const event of own) if (!restored.has(identity(event))) appendEvent(db, event);
  const detail = `A backup of ${counted(audits, 'audit')}, made ${formatUtc(createdAt)}, was restored.`;
  logActivity(store, 'backup', null, detail);
}
