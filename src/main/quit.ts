import { app } from 'electron';
import { exitIfPrompting } from '../core/index.ts';

/** However the app is asked to quit, it does this work first, and once. */
export function finishBeforeQuitting(finish: () => Promise<void>): void {
  let state: 'running' | 'finishing' | 'finished' = 'running';
  app.on('will-quit', (event) => {
    if (state !== 'finished') event.preventDefault();
    if (state !== 'running') return;
    state = 'finishing';
    void finish().finally(() => {
      state = 'finished';
      // Electron ignores a request to quit that comes in the same turn as the one it was refused.
      setImmediate(() => app.quit());
    });
  });
  app.on('quit', () => exitIfPrompting(0));
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit();
  });
  // Electron's own handlers work once, and Ctrl-C can arrive twice: from the terminal and from the launcher.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => app.quit());
}
