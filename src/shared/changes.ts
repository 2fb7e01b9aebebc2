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
  /** A sentence. */
  why: string;
  /** `number` and `row` are the item's in that audit. */
  before: { number: number; row: number; verdict: Verdict } | null;
  after: { number: number; row: number; verdict: Verdict } | null;
}

export interface Comparison {
  oldId: string;
  newId: string;
  /** Either audit is a demo. */
  demo: boolean;
  counts: Record<ChangeKind, number>;
  /** Sentences on why nothing can be called fixed, such as another data key. */
  caveats: string[];
}

/** One audit in the trend of its source, which never mixes demo and real audits. */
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
