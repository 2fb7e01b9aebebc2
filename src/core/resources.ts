import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The same code runs from src/, from out/ and from inside the packaged app, at different depths. */
function packageRoot(): string {
  let folder = import.meta.dirname;
  while (!existsSync(join(folder, 'package.json')) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

export function resourcePath(...parts: string[]): string {
  return join(packageRoot(), 'resources', ...parts);
}

export function appVersion(): string {
  const manifest = JSON.parse(readFileSync(join(packageRoot(), 'package.json'), 'utf8')) as {
    version: string;
  };
  return manifest.version;
}
