import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { ROOT } from '../runtime/paths.js';
import { MANIFEST, runtimePackages } from './manifest.js';

/** Inside a package: its own packages, which are listed apart, and what only a compiler or a debugger reads. */
const NOT_RUN = /^(node_modules|deps)(\/|$)|\.(map|[cm]?ts|cc?|cpp|h|hpp|gypi?)$/;
const PREBUILD = /^prebuilds\/([^/.]+)/;

/**
 * Lays the app out for electron-builder, which refuses a manifest that depends on Electron as ours must.
 * @param {string} stage
 */
export function stageApp(stage) {
  mkdirSync(stage, { recursive: true });
  for (const path of MANIFEST.files) cpSync(join(ROOT, path), join(stage, path), { recursive: true });
  for (const folder of runtimePackages()) {
    const source = join(ROOT, folder);
    cpSync(source, join(stage, folder), {
      recursive: true,
      filter: (path) => isNeeded(relative(source, path).replaceAll(sep, '/')),
    });
  }
  const { name, productName, desktopName, version, description, author, license, type, main } = MANIFEST;
  const staged = { name, productName, desktopName, version, description, author, license, type, main };
  writeFileSync(join(stage, 'package.json'), JSON.stringify(staged, null, 2));
}

/** @param {string} path */
function isNeeded(path) {
  const builtFor = PREBUILD.exec(path)?.[1];
  return builtFor ? builtFor === `${process.platform}-${process.arch}` : !NOT_RUN.test(path);
}
