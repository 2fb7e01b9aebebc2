import { counted, formatCount, formatDay, formatBytes } from './format.ts';
import type { Problem } from './errors.ts';
import type { PendingReason } from './reasons.ts';

export interface CompactFacts {
  /** When its download began, or the text that it was built from was last changed. */
  date: string;
  bytes: number;
  /** The chance that a hash which is not listed is taken for one that is. */
  falseMatchRate: number;
  /** It holds the sandbox's invented hashes. */
  demo: boolean;
}

/** What is known of a local corpus in any form. */
export interface CorpusFacts extends Partial<CompactFacts> {
  /** Exact for the compact form. */
  estimatedHashes: number;
}

export type InspectedCorpus = CorpusFacts & { notes: string[] };

/** Neighbouring ranges that give no answer for the same reason, by their first and last prefixes. */
export interface RangeFault {
  /** An incomplete range comes from a text or a reply with lines missing. It can show a match, and nothing else. */
  fault: 'missing' | 'damaged' | 'incomplete';
  first: string;
  last: string;
}

/** A compact corpus after a download, a build or a check. */
export interface CorpusState extends Required<CorpusFacts> {
  /** How many ranges are whole, and so answer every look-up. */
  soundRanges: number;
  totalRanges: number;
  /** Every range is sound, and no download is unfinished. */
  complete: boolean;
}

export interface CorpusDownload extends CorpusState {
  /** Ranges that this run received. One that had not changed is not counted. */
  fetchedRanges: number;
  /** Why it is not complete. */
  stopReason: PendingReason | null;
}

/** The app's unfinished download. */
export interface DownloadStatus {
  path: string;
  running: boolean;
  /** From 0 to 1. */
  done: number;
  secondsLeft: number | null;
  stopReason?: PendingReason | null;
  problem?: Problem;
}

export const DEMO_CORPUS =
  'This corpus came from the sandbox. Its hashes are invented, and any audit that uses it is a demo.';

/** Why a download is not complete. */
export function downloadStopWords(reason: PendingReason | null): string {
  if (reason === 'cancelled') return 'The download is paused.';
  if (reason === 'unreachable') return 'The download stopped: Pwned Passwords could not be reached.';
  if (reason === 'certificate') return "The download stopped: the server's certificate is not trusted.";
  if (reason === 'throttled' || reason === 'forbidden')
    return 'The download stopped: the server turned it away.';
  if (reason === 'pwned-unconfirmed')
    return 'The download stopped: the server gave no whole range with a famous password in it, so it is not Pwned Passwords or a sound mirror.';
  return 'The download is incomplete: the server gave no usable answer for some ranges.';
}

/** Such as "1 in 1.1 billion look-ups". */
function formatFalseMatchRate(rate: number): string {
  const lookUps = 1 / rate;
  return `1 in ${lookUps.toLocaleString('en-US', { notation: 'compact', compactDisplay: 'long', roundingMode: 'floor' })} look-ups`;
}

/** Names and values, for screens and the terminal. */
export function corpusFacts(facts: CorpusFacts): Record<string, string | undefined> {
  const { estimatedHashes, date, bytes, falseMatchRate } = facts;
  return {
    Hashes: `${date ? '' : 'About '}${formatCount(estimatedHashes)}`,
    Dated: date && formatDay(date),
    'On disk': bytes ? formatBytes(bytes) : undefined,
    'False matches': falseMatchRate ? formatFalseMatchRate(falseMatchRate) : undefined,
  };
}

/** A corpus's facts as one phrase, for reports. */
export function describeCorpus({ estimatedHashes, date, bytes, falseMatchRate }: CorpusFacts): string {
  const hashes = counted(estimatedHashes, 'hash', 'hashes');
  if (!date || !bytes || !falseMatchRate) return `about ${hashes}`;
  return `${hashes} in ${formatBytes(bytes)}, dated ${formatDay(date)}, with false matches at ${formatFalseMatchRate(falseMatchRate)}`;
}
