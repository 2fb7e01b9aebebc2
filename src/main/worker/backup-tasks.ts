import type { CarriedKey, DataKey, Engine, OpenedBackup, SaveTarget } from '../../core/engine-api.ts';
import type { KeyPlace } from '../../core/index.ts';
import type { BackupSummary } from '../../shared/workspaces.ts';

export interface BackupTasks {
  writeBackup(key: DataKey, target: SaveTarget, passphrase: string): Promise<BackupSummary>;
  /** The backup stays open, for `restoreBackup`, until the process ends. */
  openBackup(path: string, passphrase: string): Promise<CarriedKey>;
  restoreBackup(place: KeyPlace): Promise<BackupSummary>;
}

export function backupTasks(engine: () => Engine): BackupTasks {
  let opened: OpenedBackup | undefined;
  return {
    writeBackup: (key, target, passphrase) => engine().writeBackup(key, target, () => passphrase),
    async openBackup(path, passphrase) {
      opened = await engine().openBackup(path, () => passphrase);
      return opened.dataKey;
    },
    restoreBackup(place) {
      if (!opened) throw new Error('No backup is open.');
      return opened.restore(place);
    },
  };
}
