// A second thread starts scoring a large vault as soon as its passwords are known. The main one joins in when it is free.
import { setTimeout as sleep } from 'node:timers/promises';
import { isWeak } from '../../../../shared/findings.ts';
import type { PlannedItem, Unscored } from '../../intake.ts';
import type { Meter } from '../../../progress.ts';
import { inSlices } from '../../../slices.ts';
import type { ItemWriter, Strength } from '../../../store/item-writer.ts';
import { startThread } from '../../../threads.ts';
import {
  abandon,
  countLeft,
  createQueue,
  scoreNext,
  strengthAt,
  type ScoringQueue,
} from './scoring-queue.ts';
import type { Scorer } from './strength.ts';

/** Fewer are scored sooner than a thread starts. */
const FEWEST_FOR_THREAD = 500;
/** Scoring is finished even after a cancel, so only a few seconds of it are put off. */
const MOST_PUT_OFF = 20_000;
const SAVE_EVERY_MS = 100;

/** Scores the rest and saves the results. While the network is busy, the main thread is left free for its replies. */
export type LaterScoring = (
  answers: { write(work: (writer: ItemWriter) => void): void },
  isNetworkBusy: boolean,
) => Promise<void>;

export interface Scoring {
  /** Scores what cannot be put off, gives the items the strengths that are known by then, and leaves the rest. */
  upFront(items: PlannedItem[], meter: Meter, signal: AbortSignal | undefined): Promise<LaterScoring>;
  /** For items that are already saved. */
  later(items: PlannedItem[]): LaterScoring;
  /** For an audit that is not saved after all. Resolves once the thread, which holds the passwords, has ended. */
  stop(): Promise<void>;
}

export function startScoring(passwords: Unscored[]): Scoring {
  // A kill loses what is not yet scored, so the shortest, which are the likeliest to be weak, go first.
  const lengthOf = ({ readings }: Unscored): number => readings[0]?.length ?? 0;
  const queue = createQueue(passwords.toSorted((first, second) => lengthOf(first) - lengthOf(second)));
  const places = new Map(queue.passwords.map((password, place) => [password, place]));
  const thread = passwords.length >= FEWEST_FOR_THREAD ? scoreInThread(queue) : undefined;
  // A failure is thrown by `later`.
  thread?.catch(() => undefined);
  let scorer: Scorer | undefined;

  /** Yields to the event loop as it goes, and stops when only `putOff` are left. */
  async function scoreHere(putOff: number, afterEach?: () => void): Promise<void> {
    if (countLeft(queue) <= putOff) return;
    const score = (scorer ??= (await import('./strength.ts')).createScorer());
    function* turns(): Generator<void> {
      while (countLeft(queue) > putOff) yield;
    }
    await inSlices(turns(), () => {
      scoreNext(queue, score);
      afterEach?.();
    });
  }

  /** Records the items that have been scored, and gives those that have not. */
  function collect(
    items: PlannedItem[],
    record: (item: PlannedItem, strength: Strength) => void,
  ): PlannedItem[] {
    return items.filter((item) => {
      const place = item.unscored && places.get(item.unscored);
      if (place === undefined) return false;
      const strength = strengthAt(queue, place);
      if (strength) record(item, strength);
      return !strength;
    });
  }

  function later(items: PlannedItem[]): LaterScoring {
    return async (answers, isNetworkBusy) => {
      let waiting = items;
      const save = (): void => {
        waiting = collect(waiting, ({ number }, strength) =>
          answers.write((writer) => {
            writer.setStrength(number, strength);
            if (isWeak(strength)) writer.addFinding(number, 'weak');
          }),
        );
      };
      const isLeftToThread = thread && isNetworkBusy;
      const scored = Promise.all([thread, isLeftToThread ? undefined : scoreHere(0)]);
      while (!(await Promise.race([scored, sleep(SAVE_EVERY_MS)]))) save();
      save();
    };
  }

  return {
    later,
    async stop() {
      abandon(queue);
      await Promise.allSettled([thread]);
    },
    async upFront(items, meter, signal) {
      const taken = (): number => passwords.length - countLeft(queue);
      let done = taken();
      meter.start('reading', passwords.length, done);
      await scoreHere(thread ? MOST_PUT_OFF : 0, () => {
        if (signal?.aborted) return abandon(queue);
        const before = done;
        done = taken();
        meter.advance(done - before);
      });
      return later(
        collect(items, (item, strength) => {
          if (item.password && isWeak(Object.assign(item.password, strength))) item.findings.push('weak');
        }),
      );
    },
  };
}

async function scoreInThread(queue: ScoringQueue): Promise<void> {
  await using thread = startThread<ScoringQueue, void>('scoring-thread');
  await thread.ask(queue);
}
