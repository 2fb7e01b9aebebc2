import type { ItemKind, Verdict } from './verdicts.ts';

export const CHANGE_KINDS = ['new', 'open', 'unknown', 'fixed', 'gone'] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export const CHANGE_WORDS: Record<ChangeKind, string> = {
  new: 'New',
  open: 'Still open',
  unknown: 'Unknown',
  fixed: 'Fixed',
  gone: 'Gone from the export',
};

/** An item that had a match or a finding, or was not checked, in either of two audits. */
export interface Change {
  label: string;
  kind: ItemKind;
  change: ChangeKind;
  /** A sentence, and then the names of `exposureIds`. */
  why: string;
  /** For `new`: the exposures that are the news. */
  exposureIds: string[];
  /** `number` and `row` are the item's in that audit. */
  before: { number: number; row: number; verdict: Verdict } | null;
  after: { number: number; row: number; verdict: Verdict } | null;
}

/** An item's place in the history of its series. */
export interface Sighting {
  /** When the first audit of its unbroken run started. One that left it unchecked does not break the run. */
  firstSeen: string;
  /** Since the last audit that checked it. Null when the series has no earlier audit. */
  change: ChangeKind | null;
}

const EXPOSURES_LEAD = ' Found in: ';
const MOST_NAMED = 3;

/** `why` with these exposures named, in place of any that it named before. */
export function namingExposures(why: string, names: string[]): string {
  const [sentence = ''] = why.split(EXPOSURES_LEAD);
  if (names.length === 0) return sentence;
  const others = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return `${sentence}${EXPOSURES_LEAD}${names.slice(0, MOST_NAMED).join(', ')}${others}.`;
}

export interface Comparison {
  /** The earlier of the two, whichever was given first. */
  oldId: string;
  newId: string;
  /** Either audit is a demo. */
  demo: boolean;
  counts: Record<ChangeKind, number>;
  /** Sentences on why nothing can be called fixed, such as another data key. */
  caveats: string[];
}

/** One audit in the trend of its series, which never mixes demo and real audits. */
export interface TrendPoint {
  id: string;
  startedAt: string;
  complete: boolean;
  items: number;
  /** Exposed, in cracking lists or possible. */
  matched: number;
  notChecked: number;
  weak: number;
  reused: number;
}
