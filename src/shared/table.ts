// The table that a user works through: an audit's entries, cards or addresses, each with its task.
import { z } from 'zod';
import { DUE_PRIORITIES } from './deadlines.ts';
import type { AuditExposure } from './exposures.ts';
import { FINDINGS, type Finding } from './findings.ts';
import type { Entry, Item } from './items.ts';
import type { Decision, Marks, PastDecision } from './marks.ts';
import { SUGGESTION_CODES, type SuggestionCode } from './suggestions.ts';
import { STATUSES, type Subject, type TaskFacts } from './tasks.ts';
import { VERDICTS, type Verdict } from './verdicts.ts';

/** A row of an audit's table, with its task. Here `isNew` means since the audit before. */
export interface TableRow extends TaskFacts {
  /** An entry's row, or else the item's number. Negative for a task that the audit's own file does not hold. */
  number: number;
  /** The audit that `entry` and `items` are from. Null where there are none, as for the file's own task. */
  auditId: string | null;
  taskId: string | null;
  subject: Subject;
  title: string;
  /** Null for a card or an address. */
  entry: Entry | null;
  /** The card or address itself, or an entry's passwords and cards. */
  items: Item[];
  addresses: Item[];
  /** The entry's, or else the task's. */
  owners: string[];
  decision: Decision | null;
  /** The worst among `items`. */
  verdict: Verdict;
  findings: Finding[];
  /** How many entries have its password, itself included; 1 when it is not reused. */
  sharedBy: number;
  /** Exposures of its items, its addresses or its site. */
  exposureIds: string[];
  /** What counts against it beside its verdict, in a few words each. The rarest in the audit come first. */
  faults: string[];
  /** The day on which its present card, address or password first had a match. */
  matchedOn: string | null;
}

export interface RankedRow extends TableRow {
  /** From 1; null when there is nothing to do. */
  rank: number | null;
}

/** False for a task that an earlier file holds and a spot check does not, and for the file's own. */
export function isOwnRow({ number }: Pick<TableRow, 'number'>): boolean {
  return number > 0;
}

/** A decision, with the row that it is about. A task that is gone from every current file has a row with no items. */
export interface RowDecision {
  row: TableRow;
  decision: Decision | PastDecision;
}

export interface EntryDetail extends TableRow {
  entry: Entry;
  /** At most 100 of each. */
  sharedWith: Entry[];
  similarTo: Entry[];
  exposures: AuditExposure[];
  /** Set on the entry itself, as opposed to inherited. */
  ownMarks: Marks;
  suggestions: { code: SuggestionCode; isDismissed: boolean }[];
  /** The site's page in the list of them, or else its standard address for that. */
  changePassword: { url: string; isListed: boolean } | null;
}

const text = z.string().max(1000);

/** What has become of a task since an earlier audit. `new` takes in one that more was found against. */
export const TASK_CHANGES = ['fixed', 'unchanged', 'new', 'gone'] as const;
export type TaskChange = (typeof TASK_CHANGES)[number];

/** The problems by which a series' tasks are counted and filtered. */
export const PROBLEMS = ['exposed', 'possible', 'malware', 'site-breached', 'reused', 'weak'] as const;
export type TaskProblem = (typeof PROBLEMS)[number];

const tableFilterSchema = z.object({
  /** A vault's addresses in place of its entries, or only the entries that hold a card. */
  kind: z.enum(['email', 'card']).optional(),
  /** `open` takes in `unchanged`. */
  status: z.enum(STATUSES).optional(),
  /** Only an open task has one. The others are found by `status`. */
  priority: z.enum(DUE_PRIORITIES).optional(),
  overdue: z.boolean().optional(),
  /** Tasks that still have it, whatever has been decided. */
  problem: z.enum(PROBLEMS).optional(),
  change: z.enum([...TASK_CHANGES, 'any']).optional(),
  /** The earlier audit that changes are counted from, in place of the one before. */
  since: z.string().max(40).optional(),
  verdict: z.enum(VERDICTS).optional(),
  finding: z.enum(FINDINGS).optional(),
  suggestion: z.enum([...SUGGESTION_CODES, 'any']).optional(),
  exposureId: text.optional(),
  /** The logins that have yet to meet the request of this number. */
  request: z.int().min(1).optional(),
  /** With its subfolders. Empty for no folder, and likewise for no owner. */
  folder: text.optional(),
  owner: text.optional(),
  search: text.optional(),
});

export const tableViewSchema = tableFilterSchema.extend({
  sort: z
    .enum(['rank', 'row', 'label', 'verdict', 'due', 'folder', 'last4'])
    .or(z.templateLiteral(['carried:', text]))
    .optional(),
  descending: z.boolean().optional(),
  /** `exposed-password` gathers only the logins that share one, and leaves the others in their places. */
  groupBy: z.enum(['exposed-password', 'password', 'folder', 'owner', 'exposure', 'priority']).optional(),
});
export type TableView = z.infer<typeof tableViewSchema>;

/** The name of the carried column that the view is sorted by, if it is. */
export function carriedSortedBy({ sort = 'rank' }: TableView): string | undefined {
  return /^carried:(.*)/s.exec(sort)?.[1];
}

const numbers = z.array(z.int()).max(1_000_000);

/** The rows that a view shows: `only` some, or all `except` some. */
export const rowSelectionSchema = z.object({
  view: tableViewSchema,
  only: numbers.optional(),
  except: numbers.optional(),
});
export type RowSelection = z.infer<typeof rowSelectionSchema>;

export interface TableGroup {
  key: string;
  name: string;
  open: number;
  numbers: number[];
}

export type TableLine = { group: TableGroup } | { row: TableRow; isInGroup?: true };

export interface Decided {
  /** Rows, or items where they were given by number. */
  count: number;
  /** For `undoDecisions`. */
  undo: string;
}
