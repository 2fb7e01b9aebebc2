import { saveAudit, type StoredAudit } from '../store/audits.ts';
import type { Carried } from '../store/carried.ts';
import { inTransaction, type Db } from '../store/database.ts';
import { itemWriter, type ItemWriter } from '../store/item-writer.ts';

/** Once the rows are saved, a kill loses under 200 look-ups: these, the requests in flight and the 404s held back. */
const MOST_UNSAVED = 96;
/** This limit is usually met first, which is better: a save at the other delays the request that follows a reply. */
const LONGEST_UNSAVED_MS = 120;
/** A kill before the rows are saved wastes every look-up so far, so only this share of them may go first. */
const SHARE_BEFORE_ROWS = 0.25;

type Write = (writer: ItemWriter) => void;

/** Saves answers as they arrive, a few to a transaction, once the audit has its rows. Its calls throw after a failure. */
export interface AnswerLog {
  /** `lookups` is how many answers from the network it holds. */
  write(work: Write, lookups?: number): void;
  /** Waits for the rows, and saves all that it holds. */
  flush(): Promise<void>;
  /** Writes nothing while another thread saves the rows, since waiting for its lock would stall the look-ups. */
  pauseFor(saveRows: () => Promise<void>): Promise<void>;
  /** Await it after each request. It holds the look-ups back when they have run too far ahead of the rows. */
  keepPace: () => Promise<void> | undefined;
  /** Stops the look-ups if the rows are still unsaved, since then no answer can be. */
  threadFailed: (error: unknown) => void;
}

export function createAnswerLog(
  db: Db,
  audit: StoredAudit,
  passwords: number,
  carriedOf?: (item: number) => Carried,
): AnswerLog {
  const writer = itemWriter(db, audit.number, carriedOf);
  const rowsEnded = Promise.withResolvers<void>();
  const pending: Write[] = [];
  let hasRows = audit.imported;
  let requests = 0;
  let isPaused = false;
  let unsaved = 0;
  let timer: NodeJS.Timeout | undefined;
  let failure: { error: unknown } | undefined;

  function fail(error: unknown): void {
    failure ??= { error };
    rowsEnded.resolve();
  }

  function save(): void {
    clearTimeout(timer);
    [unsaved, timer] = [0, undefined];
    if (pending.length === 0 || isPaused || failure) return;
    // Answers wait for their rows. The count of what was sent waits only during a pause.
    const writes = hasRows ? pending.splice(0) : [];
    try {
      inTransaction(db, () => {
        for (const work of writes) work(writer);
        // With the answers, so that a kill cannot leave a sandbox's answers in an audit that is not a demo.
        saveAudit(db, audit);
      });
    } catch (error) {
      fail(error);
    }
  }

  return {
    threadFailed(error) {
      if (!hasRows) fail(error);
    },
    keepPace: () => (!hasRows && ++requests > passwords * SHARE_BEFORE_ROWS ? rowsEnded.promise : undefined),
    write(work, lookups = 0) {
      pending.push(work);
      // In a microtask, so that all the answers of one reply are saved together.
      if ((unsaved += lookups) >= MOST_UNSAVED) queueMicrotask(save);
      else timer ??= setTimeout(save, LONGEST_UNSAVED_MS);
      if (failure) throw failure.error;
    },
    async flush() {
      if (!hasRows) await rowsEnded.promise;
      save();
      if (failure) throw failure.error;
    },
    async pauseFor(saveRows) {
      save();
      isPaused = true;
      await saveRows();
      [hasRows, isPaused] = [true, false];
      save();
      rowsEnded.resolve();
    },
  };
}
