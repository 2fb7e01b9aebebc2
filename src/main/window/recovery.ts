import { app, dialog, type BrowserWindow } from 'electron';
import type { Log } from '../log.ts';

const MOST_CRASHES = 3;
const WITHIN_MS = 60_000;

/** Reloads a crashed page. Audits run in other processes, so they carry on meanwhile. */
export function recoverFromCrashes(window: BrowserWindow, log: Log): void {
  let crashes: number[] = [];

  async function recover(): Promise<void> {
    crashes = [...crashes.filter((at) => Date.now() - at < WITHIN_MS), Date.now()];
    if (crashes.length > MOST_CRASHES && !(await wantsAnotherTry(window))) return app.quit();
    if (!window.isDestroyed()) window.webContents.reload();
  }

  window.webContents.on('render-process-gone', (_event, { reason, exitCode }) => {
    if (reason === 'clean-exit') return;
    log.write('renderer-died', reason, exitCode);
    // Navigating from inside this event crashes Chromium.
    setImmediate(() => void recover());
  });
}

async function wantsAnotherTry(window: BrowserWindow): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: 'The window keeps crashing.',
    detail: 'Your audits are saved. If you quit, any that is running can be finished later.',
    buttons: ['Try again', 'Quit'],
    cancelId: 1,
  });
  return response === 0;
}
