import type { CarriedKey, DataKey, Engine, OpenedBackup, SaveTarget } from '../../core/engine-api.ts';
import { backupReadingTools } from '../../core/index.ts';
import type { BackupSummary } from '../../shared/workspaces.ts';

export interface BackupTasks {
  writeBackup(key: DataKey, target: SaveTarget, passphrase: string): Promise<BackupSummary>;
  /** The backup stays open, for `installBackup`, until the process ends. */
  openBackup(path: string, passphrase: string): Promise<CarriedKey | null>;
  installBackup(before: string | null, after: string): Promise<BackupSummary>;
}

export function backupTasks(folder: string, engine: () => Engine): BackupTasks {
  let opened: OpenedBackup | undefined;
  return {
    writeBackup: (key, target, passphrase) => engine().writeBackup(key, target, () => passphrase),
    async openBackup(path, passphrase) {
      opened = await (await backupReadingTools()).openBackup(folder, path, () => passphrase);
      return opened.dataKey;
    },
    async installBackup(before, after) {
      if (!opened) throw new Error('No backup is open.');
      return opened.install(before, after);
    },
  };
}
