import { isAbsolute } from 'node:path';
import { shell, type FileFilter } from 'electron';
import { z } from 'zod';
import { managerTools } from '../../core/index.ts';
import { UserError } from '../../shared/errors.ts';
import type { CallInput, ChosenFile } from '../../shared/ipc.ts';
import { validated, type Handlers } from '../ipc/handlers.ts';
import type { Context } from './context.ts';
import { askForPaths } from './dialogs.ts';

/** Files are recognised by content, so any can be chosen. */
const ALL_FILES = { name: 'All files', extensions: ['*'] };

const DIALOGS: Record<CallInput<'chooseFiles'>['purpose'], { title: string; filters: FileFilter[] }> = {
  audit: { title: 'Choose what to audit', filters: [] },
  list: {
    title: 'Choose the list',
    filters: [{ name: 'Lists', extensions: ['csv', 'tsv', 'txt', 'xlsx'] }, ALL_FILES],
  },
  'key-file': { title: 'Choose the key file', filters: [] },
  backup: { title: 'Choose a backup', filters: [{ name: 'Backups', extensions: ['age'] }, ALL_FILES] },
  pack: {
    title: 'Choose an evidence pack',
    filters: [{ name: 'Evidence packs', extensions: ['zip'] }, ALL_FILES],
  },
};

export function fileHandlers({
  files,
  openedFiles,
  window,
}: Context): Pick<Handlers, 'chooseFiles' | 'takeOpenedFiles' | 'revealFile' | 'installedManagers'> {
  return {
    async chooseFiles({ purpose }) {
      const paths = await askForPaths(window, {
        ...DIALOGS[purpose],
        properties: purpose === 'audit' ? ['openFile', 'multiSelections'] : ['openFile'],
      });
      return paths.map(files.issue);
    },
    takeOpenedFiles: () => openedFiles.take().map(files.issue),
    installedManagers: async () => (await managerTools()).installedManagers(),
    revealFile({ file }) {
      shell.showItemInFolder(files.pathOf(file));
      return null;
    },
  };
}

export function takeDrop({ files }: Context, dropped: unknown): ChosenFile[] {
  const paths = validated(z.array(z.string().max(32_768)).max(100), dropped);
  if (!paths.every(isAbsolute)) {
    throw new UserError(
      'not-on-disk',
      'What was dropped is not a file on this computer.',
      'If it is an attachment or inside an archive, save it first, then drop the saved file.',
    );
  }
  return paths.map(files.issue);
}
