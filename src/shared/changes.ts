import { andMore, counted, listed } from './format.ts';
import { zeroes } from './totals.ts';
import { isMatch, type ItemKind, type Verdict } from './verdicts.ts';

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

const MOST_NAMED = 3;

export function namingExposures(why: string, names: string[]): string {
  return names.length > 0 ? `${why} Found in: ${andMore(names.slice(0, MOST_NAMED), names.length)}.` : why;
}

/** Matches are counted apart, since a few of them would be lost among thousands of expired cards. */
export const CHANGE_GROUPS = ['matches', 'others'] as const;
export type ChangeGroup = (typeof CHANGE_GROUPS)[number];

export const CHANGE_GROUP_WORDS: Record<ChangeGroup, string> = {
  matches: 'Matches',
  others: 'Other findings and unchecked items',
};

/** Whether the item had a match in either audit. */
export function concernsMatch({ before, after }: Change): boolean {
  return [before, after].some((side) => side && isMatch(side.verdict));
}

function groupOf(change: Change): ChangeGroup {
  return concernsMatch(change) ? 'matches' : 'others';
}

/** The changes of one kind or group, or all. Matches come first, and the order is otherwise kept. */
export function listChanges(
  all: Change[],
  only: { change?: ChangeKind; group?: ChangeGroup } = {},
): Change[] {
  const chosen = all.filter(({ change }) => change === (only.change ?? change));
  return (only.group ? [only.group] : CHANGE_GROUPS).flatMap((group) =>
    chosen.filter((change) => groupOf(change) === group),
  );
}

export function countChanges(changes: Change[]): Pick<Comparison, 'counts' | 'countsByGroup'> {
  const counts = zeroes(CHANGE_KINDS);
  const countsByGroup = { matches: zeroes(CHANGE_KINDS), others: zeroes(CHANGE_KINDS) };
  for (const row of changes) {
    counts[row.change]++;
    countsByGroup[groupOf(row)][row.change]++;
  }
  return { counts, countsByGroup };
}

/** Such as "2 new matches and 40 other new findings". `all` includes the matches. */
export function describeNew(matches: number, all: number): string {
  const others = all - matches;
  if (matches === 0) return counted(others, 'new finding');
  return listed([
    counted(matches, 'new match', 'new matches'),
    ...(others > 0 ? [counted(others, 'other new finding')] : []),
  ]);
}

export interface Comparison {
  /** The earlier of the two, whichever was given first. */
  oldId: string;
  newId: string;
  /** Either audit is a demo. */
  demo: boolean;
  /** Of both groups together. */
  counts: Record<ChangeKind, number>;
  countsByGroup: Record<ChangeGroup, Record<ChangeKind, number>>;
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
