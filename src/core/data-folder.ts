import { mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import envPaths from 'env-paths';
import { systemCode, UserError } from '../shared/errors.ts';
import { findWorkspace, type Workspace } from './workspaces/workspace.ts';

/** The workspace that `--workspace` names, or else the environment, or else the default one. Nothing is made. */
export function chosenWorkspace(env: NodeJS.ProcessEnv, option: string | undefined): Workspace {
  return findWorkspace(dataFolderPath(env), option ?? (env.EXPOSURE_AUDIT_WORKSPACE || undefined));
}

function dataFolderPath(env: NodeJS.ProcessEnv): string {
  return env.EXPOSURE_AUDIT_HOME ? resolve(env.EXPOSURE_AUDIT_HOME) : platformFolder();
}

/** The folder that the app and the command line share. It is made if need be, for its owner alone. */
export function dataFolder(env: NodeJS.ProcessEnv): string {
  const folder = dataFolderPath(env);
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

/** The user's own, wherever the data folder is. */
export function configurationFolder(): string {
  return platformPaths().config;
}

function platformPaths(): ReturnType<typeof envPaths> {
  const titled = process.platform === 'win32' || process.platform === 'darwin';
  return envPaths(titled ? 'Exposure Audit' : 'exposure-audit', { suffix: '' });
}

function platformFolder(): string {
  const { data } = platformPaths();
  // On Windows env-paths adds a folder named Data, and users' audits are in its parent.
  return process.platform === 'win32' ? dirname(data) : data;
}
