import type { Fault } from './messages.ts';

/** A hash's count, 0 when it is surely not listed, or why that cannot be told. */
export type Search = number | Fault;

/** One layout of the corpus, once it has been opened and sampled. */
export interface CorpusSource {
  estimatedHashes: number;
  /** What the sample showed to be wrong. */
  faults: Fault[];
  /** `hash` is in upper case. */
  search(hash: string): Search;
  close(): void;
}
