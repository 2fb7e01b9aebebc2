// A backup and a restore each work on a copy of a database. It lies inside the workspace's own folder, and is
// encrypted from its first byte. No key is ever in it.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../shared/errors.ts';
import { tryLock, waitForLock } from '../store/locks.ts';

const STAGING = 'staging';
/** A process that is clearing up holds the lock for a moment. */
const WAIT_MS = 1000;

/** An empty folder, removed when it is disposed of or the process exits. */
export async function openStaging(workspaceFolder: string): Promise<{ folder: string } & Disposable> {
  const lock = await waitForLock(workspaceFolder, STAGING, WAIT_MS);
  if (!lock) {
    throw new UserError(
      'backup-running',
      'A backup or a restore of this workspace is running in another window or terminal.',
      'Wait for it to end.',
    );
  }
  const remove = (): void => removeStaging(workspaceFolder);
  using cleanUp = new DisposableStack();
  cleanUp.use(lock);
  remove();
  const folder = join(workspaceFolder, STAGING);
  mkdirSync(folder, { mode: 0o700 });
  process.once('exit', remove);
  cleanUp.defer(() => {
    process.off('exit', remove);
    remove();
  });
  return Object.assign(cleanUp.move(), { folder });
}

/** Removes a copy that a kill left behind, which would keep audits after they were deleted. */
export function removeAbandonedStaging(workspaceFolder: string): void {
  if (!existsSync(join(workspaceFolder, STAGING))) return;
  using lock = tryLock(workspaceFolder, STAGING);
  if (lock) removeStaging(workspaceFolder);
}

function removeStaging(workspaceFolder: string): void {
  rmSync(join(workspaceFolder, STAGING), { recursive: true, force: true });
}
