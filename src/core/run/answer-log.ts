import { saveAudit, type StoredAudit } from '../store/audits.ts';
import type { Carried } from '../store/carried.ts';
import { inTransaction, type Db } from '../store/database.ts';
import { itemWriter, type ItemWriter } from '../store/item-writer.ts';

/** With the requests in flight and the 404s held back, this keeps what a kill can lose under 200 look-ups. */
const MOST_UNSAVED = 64;
const LONGEST_UNSAVED_MS = 250;

/** Saves answers as they arrive, a few to a transaction. Its calls throw once a write has failed. */
export interface AnswerLog {
  /** `lookups` is how many answers from the network it holds. */
  write(work: (writer: ItemWriter) => void, lookups?: number): void;
  flush(): void;
}

export function createAnswerLog(
  db: Db,
  audit: StoredAudit,
  carriedOf?: (item: number) => Carried,
): AnswerLog {
  const writer = itemWriter(db, audit.number, carriedOf);
  let pending: ((writer: ItemWriter) => void)[] = [];
  let unsaved = 0;
  let timer: NodeJS.Timeout | undefined;
  let failure: { error: unknown } | undefined;

  function save(): void {
    clearTimeout(timer);
    const writes = pending;
    [pending, unsaved, timer] = [[], 0, undefined];
    if (writes.length === 0 || failure) return;
    try {
      inTransaction(db, () => {
        for (const work of writes) work(writer);
        // With the answers, so that a kill cannot leave a sandbox's answers in an audit that is not a demo.
        saveAudit(db, audit);
      });
    } catch (error) {
      failure = { error };
    }
  }

  function write(work: (writer: ItemWriter) => void, lookups = 0): void {
    pending.push(work);
    // In a microtask, so that all the answers of one reply are saved together.
    if ((unsaved += lookups) >= MOST_UNSAVED) queueMicrotask(save);
    else timer ??= setTimeout(save, LONGEST_UNSAVED_MS);
    if (failure) throw failure.error;
  }

  return {
    write,
    flush() {
      save();
      if (failure) throw failure.error;
    },
  };
}
