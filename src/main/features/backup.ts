import type { OpenedBackup } from '../../core/engine-api.ts';
import { restoreTools, workspaceAt } from '../../core/index.ts';
import { dayOf } from '../../shared/days.ts';
import type { BackupSummary } from '../../shared/workspaces.ts';
import type { Handlers } from '../ipc/handlers.ts';
import type { Context } from './context.ts';
import { saveDialog } from './dialogs.ts';

export function backupHandlers({
  files,
  folder,
  keyStores,
  processes,
  secrets,
  window,
}: Context): Pick<Handlers, 'saveBackup' | 'restoreBackup'> {
  const save = saveDialog(window, files);
  return {
    async saveBackup({ password }) {
      const { dataKey } = await secrets.reload();
      let summary: BackupSummary | undefined;
      const file = await save(fileNameFor(workspaceAt(folder).name), async (target) => {
        summary = await processes.background('writeBackup', dataKey, target, password);
      });
      return file && summary ? { ...summary, file } : null;
    },
    async restoreBackup({ file, password }) {
      const path = files.pathOf(file);
      // A process of its own holds the opened backup, while main puts the key in the keychain.
      const worker = processes.startRewriteProcess();
      try {
        const open = async (): Promise<OpenedBackup> => ({
          dataKey: await worker.perform('openBackup', path, password),
          install: (...keys) => worker.perform('installBackup', ...keys),
          [Symbol.dispose]() {},
        });
        return await (await restoreTools()).restoreBackup(keyStores, folder, open, processes.unlocking);
      } finally {
        await worker.end();
      }
    },
  };
}

function fileNameFor(workspace: string): string {
  const words = workspace.toLowerCase().match(/[\p{L}\p{M}\d]+/gu) ?? [];
  return `${[...words, 'backup', dayOf(new Date())].join('-')}.age`;
}
