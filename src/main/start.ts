import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, Menu } from 'electron';
import {
  chosenWorkspace,
  dataFolder,
  listWorkspaces,
  openKeyStores,
  toProblem,
  workspaceAt,
  type Workspace,
} from '../core/index.ts';
import { takeEnvironment } from './environment.ts';
import { appArguments } from './file-arguments.ts';
import { openGateway } from './ipc/gateway.ts';
import { openLog } from './log.ts';
import { claimInstance } from './opened-files.ts';
import { startProcesses } from './processes/processes.ts';
import { finishBeforeQuitting } from './quit.ts';
import { lockDown, windowSession } from './window/lockdown.ts';
import { installMenu } from './window/menu.ts';
import { registerScheme, servePages } from './window/pages.ts';
import { recall } from './window/remembered.ts';
import { openWindow } from './window/window.ts';

/** The window and the query process start first. The features load while those two do. */
export async function start(): Promise<void> {
  const env = takeEnvironment();
  const { files, workspace: option } = appArguments(process.argv, process.defaultApp === true);
  const named =
    option !== undefined || env.EXPOSURE_AUDIT_WORKSPACE ? chosenWorkspace(env, option) : undefined;
  const folder = dataFolder(env);
  const keyStores = openKeyStores(env);
  keepChromiumIn(join(folder, 'chromium'));
  const openedFiles = claimInstance(files, named?.id);
  if (!openedFiles) return app.quit();

  const log = openLog(folder);
  // Electron's own dialog would show the error's text.
  process.on('uncaughtException', (error) => log.write('main-fault', toProblem(error).code));
  lockDown(log);
  registerScheme();
  // Saves building the default menu, which ours replaces.
  Menu.setApplicationMenu(null);
  await app.whenReady();

  const workspace = named ?? lastWorkspace(folder);
  const processes = startProcesses(keyStores, workspace.folder, log);
  // The page meets any problem when it asks for itself.
  processes.keys.current().catch(() => undefined);
  const session = await windowSession();
  const pages = servePages(session);
  const window = openWindow(session, folder, log);
  const features = import('./features/features.ts').then(({ createFeatures }) =>
    createFeatures({ env, home: folder, keyStores, log, openedFiles, pages, window }, workspace, processes),
  );
  openGateway(features, window, log);
  installMenu(window, log);
  openedFiles.onArrival((id) => void features.then((ready) => ready.answerArrival(id)));
  finishBeforeQuitting(async () => (await features).stop());
  await features;
  log.write('started');
}

function lastWorkspace(folder: string): Workspace {
  const last = recall(folder).workspace;
  return listWorkspaces(folder).find(({ id }) => id === last) ?? workspaceAt(folder);
}

/** The single-instance lock lives here too, so there is one instance for each data folder. */
function keepChromiumIn(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const name of ['userData', 'sessionData', 'crashDumps', 'logs']) app.setPath(name, folder);
}
