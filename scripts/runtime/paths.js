import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Whether this is the launcher inside the packaged app, which is its own Electron. */
export const PACKAGED = basename(ROOT) === 'app.asar';

/** @param {string} name */
export function packageFolder(name) {
  return dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
}

/** @param {string} path */
export function readIfPresent(path) {
  try {
    return readFileSync(path, 'utf8').trim();
  } catch {
    return undefined;
  }
}

/** @param {string} path A script's path inside node_modules. */
export function tool(path) {
  return join(ROOT, 'node_modules', path);
}
