import { existsSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { app, dialog, type OpenDialogOptions } from 'electron';
import type { SaveTarget } from '../../core/engine-api.ts';
import type { ChosenFile } from '../../shared/ipc.ts';
import type { FileTokens } from '../file-tokens.ts';
import type { AppWindow } from '../window/window.ts';

/**
 * Where each workspace last opened and saved a file, since Electron does not remember. A folder's name may be a
 * client's, so it is never stored, nor offered to another workspace.
 */
const lastOpened = new WeakMap<AppWindow, string>();
const lastSaved = new WeakMap<AppWindow, string>();

/** The last folder saved in, or else Documents. OneDrive can redirect that to a place that is not there. */
function folderToSaveIn(window: AppWindow): string | undefined {
  try {
    return lastSaved.get(window) ?? app.getPath('documents');
  } catch {
    return undefined;
  }
}

/** Gives no paths when it is dismissed. What is chosen stays off the system's list of recent files. */
async function showOpenDialog(window: AppWindow, options: OpenDialogOptions): Promise<string[]> {
  const properties = [...(options.properties ?? []), 'dontAddToRecent' as const];
  return (await dialog.showOpenDialog(window.bringForward(), { ...options, properties })).filePaths;
}

/** Starts in the folder of the last choice. */
export async function askForPaths(window: AppWindow, options: OpenDialogOptions): Promise<string[]> {
  const paths = await showOpenDialog(window, { defaultPath: lastOpened.get(window), ...options });
  if (paths[0]) lastOpened.set(window, dirname(paths[0]));
  return paths;
}

/** Asks where to save a file of this name, and has it written there. Null when the dialog is dismissed. */
export type Save = (
  name: string,
  write: (target: SaveTarget) => Promise<unknown>,
) => Promise<ChosenFile | null>;

export function saveDialog(window: AppWindow, files: FileTokens): Save {
  return async (name, write) => {
    const extension = extname(name).slice(1);
    const { canceled, filePath } = await dialog.showSaveDialog(window.bringForward(), {
      defaultPath: join(folderToSaveIn(window) ?? '', name),
      filters: [{ name: `${extension.toUpperCase()} files`, extensions: [extension] }],
      properties: ['showOverwriteConfirmation', 'createDirectory', 'dontAddToRecent'],
    });
    if (canceled || !filePath) return null;
    // The dialog asked about replacing the name that was typed, not that name with an extension added.
    const target = extname(filePath)
      ? { path: filePath, overwrite: true }
      : { path: `${filePath}.${extension}`, overwrite: false };
    await write(target);
    lastSaved.set(window, dirname(target.path));
    return files.issue(target.path);
  };
}

/** Asks where to put a folder of this name. It is always a new one, so that nothing is replaced or left over in it. */
export async function saveInFolder(
  window: AppWindow,
  files: FileTokens,
  ...[name, write]: Parameters<Save>
): ReturnType<Save> {
  const [parent] = await showOpenDialog(window, {
    title: 'Choose where to put the new folder',
    defaultPath: folderToSaveIn(window),
    properties: ['openDirectory', 'createDirectory'],
  });
  if (!parent) return null;
  let path = join(parent, name);
  for (let number = 2; existsSync(path); number++) path = join(parent, `${name}-${number}`);
  await write({ path, overwrite: false });
  lastSaved.set(window, parent);
  return files.issue(path);
}
