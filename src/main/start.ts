import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, Menu } from 'electron';
import { dataFolder, toProblem } from '../core/index.ts';
import { takeEnvironment } from './environment.ts';
import { openGateway } from './ipc/gateway.ts';
import { openLog } from './log.ts';
import { claimInstance } from './opened-files.ts';
import { startProcesses } from './processes/processes.ts';
import { finishBeforeQuitting } from './quit.ts';
import { lockDown, windowSession } from './window/lockdown.ts';
import { installMenu } from './window/menu.ts';
import { registerScheme, servePages } from './window/pages.ts';
import { openWindow } from './window/window.ts';

/** The window and the query process start first. The features load while those two do. */
export async function start(): Promise<void> {
  const env = takeEnvironment();
  const folder = dataFolder(env);
  keepChromiumIn(join(folder, 'chromium'));
  const openedFiles = claimInstance();
  if (!openedFiles) return app.quit();

  const log = openLog(folder);
  // Electron's own dialog would show the error's text.
  process.on('uncaughtException', (error) => log.write('main-fault', toProblem(error).code));
  lockDown(log);
  registerScheme();
  // Saves building the default menu, which ours replaces.
  Menu.setApplicationMenu(null);
  await app.whenReady();

  const processes = startProcesses(folder, log);
  const session = await windowSession();
  const pages = servePages(session);
  const window = openWindow(session, folder, log);
  const features = import('./features/features.ts').then(({ createFeatures }) =>
    createFeatures({ env, folder, log, openedFiles, pages, processes, window }),
  );
  openGateway(features, window, log);
  installMenu(window, log);
  openedFiles.onArrival(() => {
    window.bringForward();
    window.send({ type: 'files-opened' });
  });
  finishBeforeQuitting(async () => {
    await (await features).stop();
    await processes.stop();
  });
  await features;
  log.write('started');
}

/** The single-instance lock lives here too, so there is one instance for each data folder. */
function keepChromiumIn(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const name of ['userData', 'sessionData', 'crashDumps', 'logs']) app.setPath(name, folder);
}
