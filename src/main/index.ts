import { app, dialog } from 'electron';
import { toProblem } from '../core/index.ts';
import { start } from './start.ts';

// Not awaited: Electron becomes ready only after this module has finished.
start().catch((error: unknown) => {
  const { message, remedy } = toProblem(error);
  process.stderr.write(`${message} ${remedy}\n`);
  dialog.showErrorBox(message, remedy);
  app.exit(2);
});
