// The list that a user works through: a vault's entries, or the cards or addresses of a file.
import { z } from 'zod';
import { FINDINGS, type Finding } from './findings.ts';
import { counted, formatCount } from './format.ts';
import { PRIORITIES, STATUSES, type Entry, type Item, type Priority, type Status } from './items.ts';
import type { Decision } from './marks.ts';
import type { OpenCounts } from './overview.ts';
import { VERDICTS, type Verdict } from './verdicts.ts';

/** How long there is to put a finding right, from the day on which it was first seen. */
export const DAYS_TO_FIX: Record<Exclude<Priority, 'none'>, number> = {
  urgent: 1,
  high: 7,
  medium: 30,
  low: 90,
};

export interface TriageRow {
  /** An entry's row, or else the item's number. */
  number: number;
  title: string;
  /** Null for a card or an address. */
  entry: Entry | null;
  /** The card or address itself, or an entry's passwords and cards. */
  items: Item[];
  /** Null when it is not on the list of things to fix. */
  status: Status | null;
  decision: Decision | null;
  priority: Priority;
  verdict: Verdict;
  findings: Finding[];
  sharedBy: number;
  exposureIds: string[];
  /** Weightiest first. */
  why: string[];
  /** What counts against it beside its verdict, in a few words each. Those that the fewest other rows have come first. */
  faults: string[];
  actions: string[];
  /** Days, in UTC. Only an open row is due. */
  firstSeen: string | null;
  due: string | null;
  overdue: boolean;
  /** Since the previous audit. */
  isNew: boolean;
}

export interface Tally {
  /** Includes `unchanged` and `overdue`. */
  open: number;
  unchanged: number;
  overdue: number;
  done: number;
  decided: number;
  fixed: number;
}

export interface TriageProgress extends Tally {
  new: number;
  priorities: OpenCounts;
  /** By name, and last those with no owner. Empty when nothing has an owner. */
  owners: (Tally & { owner: string | null })[];
}

const text = z.string().max(1000);

const triageFilterSchema = z.object({
  /** A vault's addresses or cards, in place of its entries. */
  kind: z.enum(['email', 'card']).optional(),
  /** `open` takes in `unchanged`. */
  status: z.enum(STATUSES).optional(),
  priority: z.enum(PRIORITIES).optional(),
  overdue: z.boolean().optional(),
  isNew: z.boolean().optional(),
  verdict: z.enum(VERDICTS).optional(),
  finding: z.enum(FINDINGS).optional(),
  exposureId: text.optional(),
  /** With its subfolders. Empty for no folder, and likewise for no owner. */
  folder: text.optional(),
  owner: text.optional(),
  search: text.optional(),
});
export type TriageFilter = z.infer<typeof triageFilterSchema>;

export const triageViewSchema = triageFilterSchema.extend({
  sort: z.enum(['rank', 'row', 'label', 'verdict', 'due', 'folder', 'brand', 'last4']).optional(),
  descending: z.boolean().optional(),
  groupBy: z.enum(['password', 'folder', 'owner', 'exposure', 'priority']).optional(),
});
export type TriageView = z.infer<typeof triageViewSchema>;

const numbers = z.array(z.int().min(1)).max(1_000_000);

/** The rows that a view shows: `only` some, or all `except` some. */
export const selectionSchema = z.object({
  view: triageViewSchema,
  only: numbers.optional(),
  except: numbers.optional(),
});
export type Selection = z.infer<typeof selectionSchema>;

export interface TriageGroup {
  key: string;
  name: string;
  open: number;
  numbers: number[];
}

export type TriageLine = { group: TriageGroup } | { row: TriageRow };

export interface Decided {
  /** Rows, or items where they were given by number. */
  count: number;
  /** For `undoDecisions`. */
  undo: string;
}

/** Such as "12 open (3 overdue), 5 done". */
export function describeTally({ open, unchanged, overdue, done, decided, fixed }: Tally): string {
  const some = (count: number, words: string): string[] =>
    count > 0 ? [`${formatCount(count)} ${words}`] : [];
  const among = [...some(overdue, 'overdue'), ...some(unchanged, 'marked done, but unchanged')].join('; ');
  return [
    `${formatCount(open)} open${among && ` (${among})`}`,
    ...some(done, 'done'),
    ...(decided > 0 ? [counted(decided, 'other decision')] : []),
    ...some(fixed, 'confirmed fixed'),
  ].join(', ');
}
