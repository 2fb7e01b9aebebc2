import { dialog } from 'electron';
import type { Settings } from '../../shared/settings.ts';
import type { Handlers } from '../ipc/handlers.ts';
import type { Context } from './context.ts';

export function settingsHandlers({
  processes,
  window,
}: Context): Pick<Handlers, 'settings' | 'saveSettings' | 'chooseCorpus'> {
  function applied(settings: Settings): Settings {
    window.setTheme(settings.theme);
    return settings;
  }

  async function askForCorpus(layout: 'file' | 'folder'): Promise<string | undefined> {
    const { filePaths } = await dialog.showOpenDialog(window.bringForward(), {
      title: layout === 'file' ? 'Choose the ordered SHA-1 file' : 'Choose the folder of prefix files',
      properties: [layout === 'file' ? 'openFile' : 'openDirectory', 'dontAddToRecent'],
    });
    return filePaths[0];
  }

  return {
    settings: () => processes.query('settings', {}).then(applied),
    saveSettings: (changes) => processes.query('saveSettings', changes).then(applied),
    async chooseCorpus({ layout }) {
      const corpusPath = layout === 'none' ? null : await askForCorpus(layout);
      const description = corpusPath
        ? await processes.background('describeCorpus', corpusPath)
        : { estimatedHashes: null, notes: [] };
      const changes = corpusPath === undefined ? {} : { corpusPath };
      return { settings: await processes.query('saveSettings', changes), ...description };
    },
  };
}
