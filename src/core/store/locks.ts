import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { systemCode } from '../../shared/errors.ts';
import { ensurePrivateFile } from './private-file.ts';

export const LOCKS_FOLDER = 'locks';
const RETRY_MS = 50;

function lockPath(folder: string, name: string): string {
  return join(folder, LOCKS_FOLDER, `${name}.lock`);
}

/**
 * A lock between processes, or undefined when another holds it. It is the system's own lock on an empty
 * SQLite file, so it ends with its process, even under `kill -9`, and never goes stale.
 */
export function tryLock(folder: string, name: string, waitMs = 0): Disposable | undefined {
  try {
    return lock(folder, name, waitMs, 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    if (systemCode(error)?.startsWith('SQLITE_BUSY')) return undefined;
    throw error;
  }
}

/** Any number of processes can hold a shared lock together, and keep `tryLock` out. */
export function shareLock(folder: string, name: string, waitMs: number): Disposable {
  return lock(folder, name, waitMs, 'BEGIN; SELECT 1 FROM sqlite_schema');
}

function lock(folder: string, name: string, timeout: number, sql: string): Disposable {
  mkdirSync(join(folder, LOCKS_FOLDER), { recursive: true, mode: 0o700 });
  const file = new Database(ensurePrivateFile(lockPath(folder, name)), { timeout });
  try {
    file.exec(sql);
    return { [Symbol.dispose]: () => void file.close() };
  } catch (error) {
    file.close();
    throw error;
  }
}

/** Holds up the whole thread. It is for opening the database, which cannot await. */
export function sleepSync(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

export async function waitForLock(
  folder: string,
  name: string,
  waitMs: number,
): Promise<Disposable | undefined> {
  for (let waited = 0; ; waited += RETRY_MS) {
    const held = tryLock(folder, name);
    if (held || waited >= waitMs) return held;
    await sleep(RETRY_MS);
  }
}

/** Remove a lock's file only once the thing it guarded is gone: a new file would be another lock. */
export function removeLock(folder: string, name: string): void {
  rmSync(lockPath(folder, name), { force: true });
}
