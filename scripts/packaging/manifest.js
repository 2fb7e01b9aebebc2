import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../runtime/paths.js';

/**
 * @typedef {Record<string, string>} Ranges
 * @typedef {{ dependencies?: Ranges, optionalDependencies?: Ranges }} Needs
 * @typedef {Record<'name' | 'productName' | 'desktopName' | 'version' | 'description' | 'author' | 'license' | 'type' | 'main', string>} Identity
 */

export const MANIFEST = /** @type {Identity & { files: string[] }} */ (readJson('package.json'));

/** @param {string[]} parts A path inside the checkout. */
export function readJson(...parts) {
  return /** @type {unknown} */ (JSON.parse(readFileSync(join(ROOT, ...parts), 'utf8')));
}

/** The folders of the packages that the app loads as it runs. Electron's own package only downloads Electron. */
export function runtimePackages() {
  const { packages } = /** @type {{ packages: Record<string, Needs> }} */ (readJson('package-lock.json'));
  const found = new Set(['']);

  /**
   * Looks upwards, as Node does.
   * @param {string} name
   * @param {string} from
   * @returns {string}
   */
  function resolve(name, from) {
    const folder = from ? `${from}/node_modules/${name}` : `node_modules/${name}`;
    if (!from || folder in packages) return folder;
    return resolve(name, from.slice(0, Math.max(0, from.lastIndexOf('/node_modules/'))));
  }

  for (const folder of found) {
    const { dependencies, optionalDependencies } = packages[folder] ?? {};
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies }))
      if (name !== 'electron') found.add(resolve(name, folder));
  }
  return [...found].slice(1);
}
