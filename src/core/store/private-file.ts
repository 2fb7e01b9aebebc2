import { closeSync, openSync } from 'node:fs';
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
