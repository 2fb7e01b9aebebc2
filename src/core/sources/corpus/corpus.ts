import type { Notice } from '../../../shared/notice.ts';

export type CorpusAnswer =
  | { outcome: 'found'; count: number }
  | { outcome: 'absent' }
  /** The part of the corpus that would hold it is missing or damaged. */
  | { outcome: 'unknown' };

/** A local copy of Have I Been Pwned's SHA-1 list. */
export interface Corpus {
  layout: 'file' | 'folder';
  estimatedHashes: number;
  notices: Notice[];
  /** `sha1` is 40 hex digits in either case. */
  find(sha1: string): CorpusAnswer;
  close(): void;
}
