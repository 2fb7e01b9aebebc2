import { dirname, extname, join } from 'node:path';
import { app, dialog } from 'electron';
import type { ChosenFile } from '../../shared/ipc.ts';
import type { Handlers } from '../ipc/handlers.ts';
import type { SaveTarget } from '../worker/report-tasks.ts';
import type { Context } from './context.ts';

type ReportCall =
  'controls' | 'previewReport' | 'saveReport' | 'saveActionList' | 'saveActivity' | 'verifyPack';

export function reportHandlers({
  files,
  pages,
  processes: { background },
  secrets,
  window,
}: Context): Pick<Handlers, ReportCall> {
  let lastFolder: string | undefined;

  async function save(
    name: string,
    write: (target: SaveTarget) => Promise<unknown>,
  ): Promise<ChosenFile | null> {
    const extension = extname(name).slice(1);
    const { canceled, filePath } = await dialog.showSaveDialog(window.bringForward(), {
      defaultPath: join(lastFolder ?? app.getPath('documents'), name),
      filters: [{ name: `${extension.toUpperCase()} files`, extensions: [extension] }],
      properties: ['showOverwriteConfirmation', 'createDirectory', 'dontAddToRecent'],
    });
    if (canceled || !filePath) return null;
    // The dialog asked about replacing the name that was typed, not that name with an extension added.
    const target = extname(filePath)
      ? { path: filePath, overwrite: true }
      : { path: `${filePath}.${extension}`, overwrite: false };
    await write(target);
    lastFolder = dirname(target.path);
    return files.issue(target.path);
  }

  return {
    controls: (options) => background('controls', options),
    previewReport: async (options) => ({ url: pages.publishReport(await background('reportHtml', options)) }),
    saveReport: async ({ format, ...options }) =>
      save(await background('reportFileName', options.id, format), async (target) =>
        background('writeReport', options, format, target, (await secrets.current()).dataKey),
      ),
    saveActionList: async ({ id }) =>
      save(await background('reportFileName', id, 'actions'), (target) =>
        background('writeActionList', id, target),
      ),
    saveActivity: () => save('activity-log.csv', (target) => background('writeActivityLog', target)),
    verifyPack: ({ file, pin }) => background('verifyPack', files.pathOf(file), pin),
  };
}
