import { UserError } from '../../shared/errors.ts';
import type { Store } from '../store/database.ts';
import { tryLock, waitForLock } from '../store/locks.ts';

/** A process that is only listing audits holds the lock for a moment, and a killed one takes a moment to end. */
const WAIT_MS = 1000;

function refuse(): never {
  throw new UserError(
    'audit-running',
    'This audit is running in another window or terminal.',
    'Wait for it to end, or cancel it there.',
  );
}

export async function lockAudit(store: Store, id: string): Promise<Disposable> {
  return (await waitForLock(store.folder, id, WAIT_MS)) ?? refuse();
}

export function lockAuditNow(store: Store, id: string): Disposable {
  return tryLock(store.folder, id) ?? refuse();
}
