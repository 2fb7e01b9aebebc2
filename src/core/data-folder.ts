import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { systemCode, UserError } from '../shared/errors.ts';

/** The folder that the app and the command line share. It is made if need be, for its owner alone. */
export function dataFolder(env: NodeJS.ProcessEnv): string {
  const folder = env.EXPOSURE_AUDIT_HOME ? resolve(env.EXPOSURE_AUDIT_HOME) : platformFolder(env);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new UserError(
      'data-folder',
      `The data folder could not be made (${systemCode(error) ?? 'unknown cause'}).`,
      'Set EXPOSURE_AUDIT_HOME to a folder that you can write to.',
    );
  }
  return folder;
}

function platformFolder(env: NodeJS.ProcessEnv): string {
  // Not the roaming profile: SQLite's locks do not hold on a network share.
  if (process.platform === 'win32')
    return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'Exposure Audit');
  if (process.platform === 'darwin')
    return join(homedir(), 'Library', 'Application Support', 'Exposure Audit');
  return join(env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'exposure-audit');
}
