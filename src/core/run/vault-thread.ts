// Judges, saves and scores a vault while the thread that started it looks the passwords up.
import type { DataKey } from '../engine-inputs.ts';
import { planInFull, scoreInParts } from '../kinds/deferred.ts';
import type { VaultToPlan } from '../kinds/parsed-input.ts';
import { deriveKeys } from '../secrets/keys.ts';
import { inTransaction, openDatabase } from '../store/database.ts';
import { itemWriter } from '../store/item-writer.ts';
import { answerRequests } from '../threads.ts';
import { rowWriter, type RowDestination } from './row-writer.ts';

export interface VaultToSave extends RowDestination {
  vault: VaultToPlan;
  dataKey: DataKey;
  databaseKey: string;
}

/** Each request takes one step: judging, saving and scoring. */
async function* steps({ vault, dataKey, databaseKey, ...destination }: VaultToSave): AsyncGenerator<void> {
  using db = openDatabase(destination.folder, databaseKey);
  const rows = rowWriter(db, deriveKeys(dataKey), destination);
  const batch = planInFull(vault, rows.plan);
  rows.add(batch);
  yield;
  inTransaction(db, () => rows.saveLast());
  yield;
  const writer = itemWriter(db, destination.audit.number);
  for await (const save of scoreInParts(batch)) inTransaction(db, () => save(writer));
  // The disk catches up now, so that the audit need not wait for it at its end.
  db.pragma('wal_checkpoint(PASSIVE)');
}

let started: AsyncGenerator<void> | undefined;
answerRequests((vault: VaultToSave) => (started ??= steps(vault)).next());
