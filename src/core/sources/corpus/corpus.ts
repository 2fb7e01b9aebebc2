import type { CompactFacts } from '../../../shared/corpus.ts';
import type { Notice } from '../../../shared/notice.ts';
import type { Fault } from './messages.ts';

export type CorpusAnswer =
  | { outcome: 'found'; count: number }
  | { outcome: 'absent' }
  /** The part of the corpus that would hold it is missing or damaged. */
  | { outcome: 'unknown' };

/** A local copy of Have I Been Pwned's SHA-1 list. */
export interface Corpus {
  estimatedHashes: number;
  compact?: CompactFacts;
  notices: Notice[];
  /** `sha1` is 40 hex digits in either case. */
  find(sha1: string): CorpusAnswer;
  close(): void;
}

/** A hash's count (in the compact form, the least of its band), 0 when it is surely not listed, or why that cannot be told. */
export type Search = number | Fault;

/** Searches a corpus in one of its layouts, once it has been opened and sampled. */
export interface LayoutReader {
  estimatedHashes: number;
  compact?: CompactFacts;
  /** What the sample showed to be wrong. */
  faults: Fault[];
  /** `hash` is in upper case. */
  search(hash: string): Search;
  close(): void;
}
