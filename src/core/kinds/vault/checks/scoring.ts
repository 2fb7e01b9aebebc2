// A second thread starts scoring a large vault as soon as its passwords are known.
import { isWeak } from '../../../../shared/findings.ts';
import { chunks } from '../../../chunks.ts';
import type { PlannedItem, Unscored } from '../../parsed-input.ts';
import type { Meter } from '../../../progress.ts';
import type { ItemWriter, Strength } from '../../../store/item-writer.ts';
import { startThread } from '../../../threads.ts';

/** Fewer are scored sooner than a thread starts. */
const FEWEST_FOR_THREAD = 500;
/** Scoring is finished even after a cancel, so only a few seconds of it are put off. */
const MOST_PUT_OFF = 20_000;
const PASSWORDS_PER_PART = 500;

type ToScore = PlannedItem & { unscored: Unscored };
type Scored = [ToScore, Strength][];

export interface Scoring {
  /** Before the items are saved: waits for what cannot be put off, and gives them those strengths. */
  upFront(meter: Meter, signal: AbortSignal | undefined): Promise<void>;
  /** Once the items are saved: saves the remaining scores as they come. */
  saveRemaining: (answers: { write(work: (writer: ItemWriter) => void): void }) => Promise<void>;
  /** For an audit that is not saved after all. Resolves once the thread, which holds the passwords, has ended. */
  stop(): Promise<void>;
}

/** Whether a vault of this many passwords is worth a thread, and can be left to it until the look-ups have begun. */
export function canDefer(passwords: number): boolean {
  return passwords >= FEWEST_FOR_THREAD && passwords <= MOST_PUT_OFF;
}

/** A kill loses what is not yet scored, so the shortest passwords, which are the likeliest to be weak, go first. */
export function partsToScore(items: PlannedItem[]): ToScore[][] {
  const lengthOf = ({ unscored }: ToScore): number => unscored.readings[0]?.length ?? 0;
  const sorted = items
    .filter((item): item is ToScore => item.unscored !== undefined)
    .sort((first, second) => lengthOf(first) - lengthOf(second));
  return chunks(sorted, PASSWORDS_PER_PART);
}

export function scoreSaver(scored: Scored): (writer: ItemWriter) => void {
  return (writer) => {
    for (const [{ number }, strength] of scored) {
      writer.setStrength(number, strength);
      if (isWeak(strength)) writer.addFinding(number, 'weak');
    }
  };
}

export function startScoring(items: PlannedItem[]): Scoring {
  const parts = partsToScore(items);
  const count = parts.flat().length;
  const thread =
    count >= FEWEST_FOR_THREAD ? startThread<Unscored[], Strength[]>('scoring-thread') : undefined;
  // All are requested at once, since this thread is about to be busy.
  const requests = parts.map(async (part): Promise<Scored> => {
    const passwords = part.map(({ unscored }) => unscored);
    const strengths = await (thread ? thread.ask(passwords) : scoreHere(passwords));
    return part.map((item, index) => [item, strengths[index] as Strength]);
  });
  const [first] = requests;
  async function stop(): Promise<void> {
    // Electron prints an error when a thread is ended while it is starting.
    await Promise.allSettled([first]);
    await thread?.[Symbol.asyncDispose]();
  }
  // A failure is thrown where its request is awaited.
  const ended = Promise.allSettled(requests).then(stop);

  return {
    stop,
    async upFront(meter, signal) {
      meter.start('reading', count);
      const putOff = thread ? MOST_PUT_OFF / PASSWORDS_PER_PART : 0;
      for (const request of requests.splice(0, requests.length - putOff)) {
        if (signal?.aborted) break;
        const scored = await request;
        for (const [{ password, findings }, strength] of scored)
          if (password && isWeak(Object.assign(password, strength))) findings.push('weak');
        meter.advance(scored.length);
      }
    },
    async saveRemaining(answers) {
      for (const request of requests) answers.write(scoreSaver(await request));
      await ended;
    },
  };
}

async function scoreHere(passwords: Unscored[]): Promise<Strength[]> {
  return passwords.map((await import('./strength.ts')).createScorer());
}
