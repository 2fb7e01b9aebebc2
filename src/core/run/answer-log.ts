import { sum } from '../../shared/totals.ts';
import { drain, type Steps } from '../steps.ts';
import { saveAudit, type StoredAudit } from '../store/audits.ts';
import type { Carried } from '../store/carried.ts';
import { inTransaction, type Db } from '../store/database.ts';
import { itemWriter, type ItemWriter } from '../store/item-writer.ts';

/** Once the rows are saved, a kill loses under 200 look-ups: these, the requests in flight and the 404s held back. */
const MOST_UNSAVED = 64;
const LONGEST_UNSAVED_MS = 250;
/** Rows are saved in turns of this length, each in one transaction. */
const TURN_MS = 2;
/** Between two turns. A reply and the request that follows it take several rounds of the event loop. */
const PAUSE_MS = 3;
/** A kill before the last step wastes every look-up so far, so the steps keep pace with a quick service. */
const LOOKUPS_PER_STEP = 1;

type Write = (writer: ItemWriter) => void;

/** Saves answers as they arrive, a few to a transaction. Its calls throw once a write has failed. */
export interface AnswerLog {
  /** `lookups` is how many answers from the network it holds. */
  write(work: Write, lookups?: number): void;
  flush(): void;
  /** Resolves once the rest of the input has been saved, and rejects if that failed. */
  rowsSaved(): Promise<void>;
}

/** `unsavedRows` saves the rest of the input, a step at a time between replies. Answers wait for its last step. */
export function createAnswerLog(
  db: Db,
  audit: StoredAudit,
  carriedOf?: (item: number) => Carried,
  unsavedRows?: Steps,
): AnswerLog {
  const writer = itemWriter(db, audit.number, carriedOf);
  const rowsEnded = Promise.withResolvers<void>();
  const sent = (): number => sum(Object.values(audit.sent) as number[]);
  const sentBefore = sent();
  let rows = unsavedRows;
  let stepsTaken = 0;
  const pending: Write[] = [];
  let unsaved = 0;
  let timer: NodeJS.Timeout | undefined;
  let failure: { error: unknown } | undefined;

  function commit(work: () => void): void {
    if (failure) return;
    try {
      inTransaction(db, work);
    } catch (error) {
      failure = { error };
    }
  }

  function takeSteps(): void {
    const until = performance.now() + TURN_MS;
    do if (rows?.next().done) rows = undefined;
    while (rows && (++stepsTaken * LOOKUPS_PER_STEP < sent() - sentBefore || performance.now() < until));
  }

  function saveRows(): void {
    if (rows) commit(takeSteps);
    if (rows && !failure) return void setTimeout(saveRows, PAUSE_MS);
    rowsEnded.resolve();
    saveAnswers();
  }

  function saveAnswers(): void {
    clearTimeout(timer);
    [unsaved, timer] = [0, undefined];
    if (pending.length === 0) return;
    // Answers wait for their rows. The count of what was sent does not.
    const writes = rows ? [] : pending.splice(0);
    commit(() => {
      for (const work of writes) work(writer);
      // With the answers, so that a kill cannot leave a sandbox's answers in an audit that is not a demo.
      saveAudit(db, audit);
    });
  }

  saveRows();
  return {
    write(work, lookups = 0) {
      pending.push(work);
      // In a microtask, so that all the answers of one reply are saved together.
      if ((unsaved += lookups) >= MOST_UNSAVED) queueMicrotask(saveAnswers);
      else timer ??= setTimeout(saveAnswers, LONGEST_UNSAVED_MS);
      if (failure) throw failure.error;
    },
    flush() {
      const steps = rows;
      rows = undefined;
      if (steps) commit(() => drain(steps));
      saveAnswers();
      if (failure) throw failure.error;
    },
    async rowsSaved() {
      await rowsEnded.promise;
      if (failure) throw failure.error;
    },
  };
}
