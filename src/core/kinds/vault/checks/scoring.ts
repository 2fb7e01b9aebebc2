// A second thread starts scoring a large vault as soon as its passwords are known.
import { isWeak } from '../../../../shared/findings.ts';
import type { PlannedItem, Unscored } from '../../parsed-input.ts';
import type { Meter } from '../../../progress.ts';
import type { ItemWriter, Strength } from '../../../store/item-writer.ts';
import { startThread } from '../../../threads.ts';

/** Fewer are scored sooner than a thread starts. */
const FEWEST_FOR_THREAD = 500;
/** Scoring is finished even after a cancel, so only a few seconds of it are put off. */
const MOST_PUT_OFF = 20_000;
const PASSWORDS_PER_REQUEST = 500;

/** Saves the remaining scores as they come. */
export type LaterScoring = (answers: { write(work: (writer: ItemWriter) => void): void }) => Promise<void>;

export interface Scoring {
  /** Waits for what cannot be put off, gives the items the strengths that are known by then, and leaves the rest. */
  upFront(items: PlannedItem[], meter: Meter, signal: AbortSignal | undefined): Promise<LaterScoring>;
  /** For items that are already saved. */
  later(items: PlannedItem[]): LaterScoring;
  /** For an audit that is not saved after all. Resolves once the thread, which holds the passwords, has ended. */
  stop(): Promise<void>;
}

/** Whether this many passwords are scored wholly beside the look-ups, which therefore need not wait for it to start. */
export function canStartLate(passwords: number): boolean {
  return passwords >= FEWEST_FOR_THREAD && passwords <= MOST_PUT_OFF;
}

export function startScoring(passwords: Unscored[]): Scoring {
  // A kill loses what is not yet scored, so the shortest, which are the likeliest to be weak, go first.
  const lengthOf = ({ readings }: Unscored): number => readings[0]?.length ?? 0;
  const sorted = passwords.toSorted((first, second) => lengthOf(first) - lengthOf(second));
  const thread =
    passwords.length >= FEWEST_FOR_THREAD ? startThread<Unscored[], Strength[]>('scoring-thread') : undefined;
  const strengths = new Map<Unscored, Strength>();
  // All are requested at once, since this thread is about to be busy.
  const requests = Array.from(
    { length: Math.ceil(sorted.length / PASSWORDS_PER_REQUEST) },
    async (_, index) => {
      const some = sorted.slice(index * PASSWORDS_PER_REQUEST, (index + 1) * PASSWORDS_PER_REQUEST);
      const scores = await (thread ? thread.ask(some) : scoreHere(some));
      some.forEach((password, place) => strengths.set(password, scores[place] as Strength));
      return some;
    },
  );
  async function stop(): Promise<void> {
    // Electron prints an error when a thread is ended while it is starting.
    await Promise.allSettled(requests.slice(0, 1));
    await thread?.[Symbol.asyncDispose]();
  }
  // A failure is thrown where its request is awaited.
  const ended = Promise.allSettled(requests).then(stop);

  function later(items: PlannedItem[]): LaterScoring {
    return async (answers) => {
      const numbers = new Map(items.map(({ unscored, number }) => [unscored, number]));
      for (const request of requests) {
        for (const password of await request) {
          const [number, strength] = [numbers.get(password), strengths.get(password) as Strength];
          if (number === undefined) continue;
          answers.write((writer) => {
            writer.setStrength(number, strength);
            if (isWeak(strength)) writer.addFinding(number, 'weak');
          });
        }
      }
      await ended;
    };
  }

  return {
    later,
    stop,
    async upFront(items, meter, signal) {
      meter.start('reading', passwords.length);
      for (const request of thread ? requests.slice(0, -MOST_PUT_OFF / PASSWORDS_PER_REQUEST) : requests) {
        if (signal?.aborted) break;
        meter.advance((await request).length);
      }
      return later(
        items.filter(({ unscored, password, findings }) => {
          const strength = unscored && strengths.get(unscored);
          if (strength && password && isWeak(Object.assign(password, strength))) findings.push('weak');
          return !strength;
        }),
      );
    },
  };
}

async function scoreHere(passwords: Unscored[]): Promise<Strength[]> {
  return passwords.map((await import('./strength.ts')).createScorer());
}
