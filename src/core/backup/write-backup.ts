import { statSync } from 'node:fs';
import { join } from 'node:path';
import { Encrypter } from 'age-encryption';
import { UserError } from '../../shared/errors.ts';
import { counted } from '../../shared/format.ts';
import { ADVISED_PASSPHRASE_LENGTH, PASSPHRASE_ADVICE, type BackupSummary } from '../../shared/workspaces.ts';
import type { DataKey, Passphrase, SaveTarget } from '../engine-api.ts';
import { writeWhole } from '../report/write-whole.ts';
import { keyId, newKey } from '../secrets/keys.ts';
import { logActivity } from '../store/activity.ts';
import { allAudits, type StoredAudit } from '../store/audits.ts';
import { connect, decryptedPages, keyOf } from '../store/cipher.ts';
import { DATABASE_FILE, type Db, type Store } from '../store/database.ts';
import { ensurePrivateFile } from '../store/private-file.ts';
import { SHARED_SETTINGS } from '../store/shared-settings.ts';
import { workspaceAt } from '../workspaces/workspace.ts';
import { BACKUP_FORMAT, BACKUP_TYPE, webStream, type Header } from './format.ts';
import { passphraseRecipient } from './passphrase.ts';
import { openStaging } from './staging.ts';

export async function writeBackup(
  store: Store,
  dataKey: DataKey,
  target: SaveTarget,
  passphrase: Passphrase,
): Promise<BackupSummary> {
  using staging = await openStaging(store.folder);
  const summary: BackupSummary = {
    audits: 0,
    createdAt: store.now().toISOString(),
    retentionTurnedOff: false,
    notes: [],
  };

  // Runs when it is first read, which is after scrypt has given its memory back.
  async function* contents(): AsyncGenerator<Uint8Array> {
    const copy = join(staging.folder, DATABASE_FILE);
    const audits = copyDatabase(store.db, copy);
    summary.audits = audits.length;
    summary.notes.push(...otherKeyNotes(audits, dataKey));
    const header: Header = {
      type: BACKUP_TYPE,
      format: BACKUP_FORMAT,
      createdAt: summary.createdAt,
      dataKey: dataKey.lasting
        ? { hex: dataKey.hex, salt: workspaceAt(store.folder).keySalt }
        : { hex: newKey(), salt: null, unused: true },
      databaseBytes: statSync(copy).size,
    };
    yield Buffer.from(`${JSON.stringify(header)}\n`);
    yield* decryptedPages(copy, keyOf(store.db));
  }

  const sha256 = await writeWhole(store, target, async () => {
    const secret = await passphrase();
    if (secret === '')
      throw new UserError('password-needed', 'A backup needs a passphrase.', PASSPHRASE_ADVICE);
    if (secret.length < ADVISED_PASSPHRASE_LENGTH)
      summary.notes.push(`The passphrase is short. ${PASSPHRASE_ADVICE}`);
    const encrypter = new Encrypter();
    encrypter.addRecipient(passphraseRecipient(secret));
    return encrypter.encrypt(webStream(contents()));
  });
  logActivity(store, 'backup', null, `A backup of ${counted(summary.audits, 'audit')} was saved.`, sha256);
  return summary;
}

/** Copies one snapshot under the same key, whoever writes meanwhile. Gives the audits in the copy. */
function copyDatabase(db: Db, path: string): StoredAudit[] {
  db.prepare('VACUUM INTO ?').run(ensurePrivateFile(path));
  using copy = connect(path, keyOf(db));
  copy.pragma('secure_delete = ON');
  // An earlier release kept the settings that all workspaces share in this table.
  for (const name of SHARED_SETTINGS) copy.prepare('DELETE FROM settings WHERE name = ?').run(name);
  return allAudits(copy);
}

function otherKeyNotes(audits: StoredAudit[], dataKey: DataKey): string[] {
  const id = keyId(dataKey.hex);
  const others = audits.filter((audit) => audit.lastingKey && audit.keyId !== id).length;
  if (others === 0) return [];
  return [
    `The backup's data key is not the one that made ${counted(others, 'audit')} in it, so those cannot be re-checked or show a fix. If EXPOSURE_AUDIT_DATA_KEY was set differently for them, set it so and back up again.`,
  ];
}
