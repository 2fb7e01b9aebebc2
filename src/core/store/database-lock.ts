// Every connection shares one lock, so that a database's file is never replaced, moved or deleted under it.
import { readFileSync, writeFileSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import { LOCKS_FOLDER, shareLock, sleepSync, tryLock } from './locks.ts';

const OPEN = 'open';
const WANTED = 'wanted';
const COMPUTER_FILE = 'computer.json';
/** Long enough for a process that is only listing, is on its way out, or has been asked to close the database. */
export const IN_USE_WAIT_MS = 3000;
const RETRY_MS = 20;
const SAME_BOOT_SECONDS = 3;

/** Waits while the file is being replaced. Refuses while another computer has it open. */
export function shareDatabase(folder: string, waitMs: number): Disposable {
  for (let waited = 0; waited < IN_USE_WAIT_MS; waited += RETRY_MS) {
    const shared = shareLock(folder, OPEN, waitMs);
    if (wasLastOpenedHere(folder)) return shared;
    shared[Symbol.dispose]();
    {
      using alone = tryLock(folder, OPEN);
      if (alone) writeFileSync(computerFile(folder), JSON.stringify(thisComputer()), { mode: 0o600 });
    }
    if (!wasLastOpenedHere(folder)) sleepSync(RETRY_MS * (0.5 + Math.random()));
  }
  // SQLite's write-ahead log is indexed in shared memory, so two computers would overwrite each other's changes.
  throw new UserError(
    'open-elsewhere',
    'Another computer has this workspace open, and using it from two at once would damage it.',
    'Close it there, and try again. To work at the same time, give each computer a data folder of its own.',
  );
}

const computerFile = (folder: string): string => join(folder, LOCKS_FOLDER, COMPUTER_FILE);
const thisComputer = (): { name: string; bootedAt: number } => ({
  name: hostname(),
  bootedAt: Math.round(Date.now() / 1000 - uptime()),
});

/** Either sign will do: a laptop's name changes with its network, a container has its own, and clocks are reset. */
function wasLastOpenedHere(folder: string): boolean {
  const here = thisComputer();
  try {
    const last = JSON.parse(readFileSync(computerFile(folder), 'utf8')) as typeof here;
    return last.name === here.name || Math.abs(last.bootedAt - here.bootedAt) <= SAME_BOOT_SECONDS;
  } catch {
    return false;
  }
}

/** Granted only when no connection is open, even an idle one, such as an audit's that is still reading its file. */
export function lockDatabase(folder: string): Disposable {
  const lock = tryLock(folder, OPEN, IN_USE_WAIT_MS);
  if (!lock) throw workspaceInUse();
  return lock;
}

/** Like `lockDatabase`, but asks an open window to close its idle connections first. */
export function claimDatabase(folder: string): Disposable {
  using _request = tryLock(folder, WANTED, IN_USE_WAIT_MS);
  return lockDatabase(folder);
}

export function isDatabaseWanted(folder: string): boolean {
  using free = tryLock(folder, WANTED);
  return !free;
}

export function workspaceInUse(): UserError {
  return new UserError(
    'workspace-in-use',
    'The workspace is in use: an audit is running in it, or another window or terminal has it open.',
    'Let that work end, or cancel it, and close the workspace there. Nothing was changed.',
  );
}
