// Passwords that two threads score between them. Each takes the next that is left, and they need no messages to do so.
import { WEAKNESS_WORDS, type Weakness } from '../../../../shared/passwords.ts';
import type { Unscored } from '../../intake.ts';
import type { Strength } from '../../../store/item-writer.ts';
import type { Scorer } from './strength.ts';

const WEAKNESSES = [null, ...Object.keys(WEAKNESS_WORDS)] as (Weakness | null)[];
const UNSCORED = -1;

export interface ScoringQueue {
  passwords: Unscored[];
  /** One number: how many have been taken. This and `scores` are in memory that the threads share. */
  taken: Int32Array;
  /** Each password's strength and weakness as one number. */
  scores: Int32Array;
}

function sharedNumbers(count: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(count * Int32Array.BYTES_PER_ELEMENT));
}

export function createQueue(passwords: Unscored[]): ScoringQueue {
  return { passwords, taken: sharedNumbers(1), scores: sharedNumbers(passwords.length).fill(UNSCORED) };
}

export function countLeft({ passwords, taken }: ScoringQueue): number {
  return Math.max(0, passwords.length - Atomics.load(taken, 0));
}

export function abandon({ passwords, taken }: ScoringQueue): void {
  Atomics.store(taken, 0, passwords.length);
}

export function scoreNext(queue: ScoringQueue, score: Scorer): void {
  const index = Atomics.add(queue.taken, 0, 1);
  const password = queue.passwords[index];
  if (!password) return;
  const { strength, weakness } = score(password);
  Atomics.store(queue.scores, index, (strength ?? 0) * WEAKNESSES.length + WEAKNESSES.indexOf(weakness));
}

/** Undefined until it has been scored. */
export function strengthAt({ scores }: ScoringQueue, index: number): Strength | undefined {
  const score = Atomics.load(scores, index);
  if (score === UNSCORED) return undefined;
  const weakness = WEAKNESSES[score % WEAKNESSES.length] ?? null;
  return { strength: Math.floor(score / WEAKNESSES.length), weakness };
}
