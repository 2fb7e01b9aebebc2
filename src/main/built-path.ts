import { join } from 'node:path';
import { app } from 'electron';

/** A file that the build wrote, wherever the app is installed. */
export function builtPath(...parts: string[]): string {
  return join(app.getAppPath(), 'out', ...parts);
}
