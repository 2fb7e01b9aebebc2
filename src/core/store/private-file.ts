import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { systemCode } from '../../shared/errors.ts';

/**
 * SQLite would make the file readable by all, and gives its side files the same mode. An existing file
 * is not opened here, since closing it would drop this process's locks on it.
 */
export function ensurePrivateFile(path: string): string {
  try {
    closeSync(openSync(path, 'wx', 0o600));
  } catch (error) {
    // For any cause but a full disk, SQLite's own attempt gives the better error.
    if (systemCode(error) === 'ENOSPC') throw error;
  }
  return path;
}

/** Whole or not at all, and on the disk when it returns. The caller keeps other writers of the file away. */
export function writePrivateFile(path: string, text: string): void {
  try {
    writeFileSync(`${path}.new`, text, { mode: 0o600, flush: true });
    renameSync(`${path}.new`, path);
  } finally {
    rmSync(`${path}.new`, { force: true });
  }
  syncFolder(dirname(path));
}

export function syncFile(path: string): void {
  sync(path, 'r+');
}

/** Makes a new name in it outlast a power cut. Windows cannot open a folder, and has no need to. */
export function syncFolder(folder: string): void {
  if (process.platform !== 'win32') sync(folder, 'r');
}

function sync(path: string, flags: string): void {
  const file = openSync(path, flags);
  try {
    fsyncSync(file);
  } catch (error) {
    // Some network drives cannot sync a folder.
    if (systemCode(error) !== 'EINVAL') throw error;
  } finally {
    closeSync(file);
  }
}
