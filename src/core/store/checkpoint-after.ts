import { startThread } from '../threads.ts';
import { keyOf, PAGE_BYTES } from './cipher.ts';
import { checkpoint, type Store } from './database.ts';

/** A thread saves no time on a smaller log. */
const LARGE_LOG_BYTES = 64 * 2 ** 20;

/** Runs `work`, and then a checkpoint. After a million rows that takes seconds, so a thread does most of it meanwhile. */
export async function checkpointAfter(
  { db, folder }: Pick<Store, 'db' | 'folder'>,
  work: () => void,
): Promise<void> {
  const [{ log }] = db.pragma('wal_checkpoint(NOOP)') as [{ log: number }];
  await using thread = log * PAGE_BYTES >= LARGE_LOG_BYTES ? startThread('checkpoint-thread') : undefined;
  // Whatever stops the thread will stop the checkpoint below too, and be reported from there.
  const copied = thread?.ask([folder, keyOf(db)]).catch(() => undefined);
  try {
    work();
  } finally {
    await copied;
  }
  checkpoint(db);
}
