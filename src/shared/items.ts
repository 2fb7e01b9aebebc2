import type { AuditExposure, ExposureFacts } from './exposures.ts';
import type { Finding } from './findings.ts';
import { isInForce, type Decision, type Marks, type PastDecision } from './marks.ts';
import type { Commonness, Threshold, Weakness } from './passwords.ts';
import type { Reason } from './reasons.ts';
import type { SourceId } from './source-use.ts';
import { isMatch, type ItemKind, type Verdict } from './verdicts.ts';

export interface PasswordFacts {
  /** An index into `STRENGTH_WORDS`. Null when the audit was killed before it was scored. */
  strength: number | null;
  weakness: Weakness | null;
  commonness: Commonness | null;
  /** The thresholds that it meets. */
  meets: Threshold[];
  /** Items with the same number have the same password. */
  reuseGroup: number | null;
  similarGroup: number | null;
}

export interface CardFacts {
  brand: string;
  last4: string;
  /** The file held the whole number. */
  full: boolean;
  /** A second ID from the merchant's file, such as the gateway's token. */
  reference: string;
  /** For `possible`: the chance, from 0 to 1, that a card that is not exposed would match as well. */
  coincidence: number | null;
  /** Such as 2027-03. Kept only for a match in a card file. */
  expiry: string | null;
}

/** A password, an address or a card, with its verdict. */
export interface Item {
  /** From 1, unique within the audit. */
  number: number;
  /** An index into the audit's `files`. */
  file: number;
  /** The 1-based position of its first entry in that file. */
  row: number;
  /** A workbook's sheet, or the member of a zip that holds several tables. */
  sheet: string | null;
  /** The line of the file, or the row of the sheet. Null in JSON, XML and KDBX. */
  line: number | null;
  kind: ItemKind;
  /** The entry's title, the address, or the merchant's ID; else the row. */
  label: string;
  verdict: Verdict;
  reason: Reason | null;
  /** A look-up is still pending, so even a `dictionary` verdict may get worse. */
  pending: boolean;
  /** Who gave the verdict. */
  source: SourceId | null;
  /** Every source that has answered for it, in order. */
  answeredBy: SourceId[];
  findings: Finding[];
  exposureIds: string[];
  /** One for each of `exposureIds`. */
  exposureFacts: ExposureFacts[];
  /** The user's own columns, by name. Empty unless it has a match. */
  carried: Record<string, string>;
  /** Null for other kinds, and for an entry with no readable password. */
  password: PasswordFacts | null;
  card: CardFacts | null;
  decision: Decision | null;
  /** A password that was marked done and did change, but to one that needs fixing too. */
  isReplaced?: true;
  /** Oldest first. Absent when there are none. */
  pastDecisions?: PastDecision[];
}

/** It has no answer, and not because the user left it out. */
export function isUnanswered({ verdict, reason }: Pick<Item, 'verdict' | 'reason'>): boolean {
  return verdict === 'not-checked' && reason !== 'left-out';
}

/** What a fix list, a comparison, a decision and the exit status all take notice of. */
export function needsAttention(item: Pick<Item, 'verdict' | 'reason' | 'findings'>): boolean {
  return isMatch(item.verdict) || item.findings.length > 0 || isUnanswered(item);
}

/** For JSON, which leaves out what does not apply. */
export function carriedOrNone({ carried }: Item): Item['carried'] | undefined {
  return Object.keys(carried).length > 0 ? carried : undefined;
}

/** Where to look in an editor or a spreadsheet. Empty where the file has no lines. */
export function describeLine({ sheet, line }: Pick<Item, 'sheet' | 'line'>): string {
  if (line === null) return '';
  return sheet === null ? `line ${line}` : `“${sheet}”, line ${line}`;
}

/** An entry of a vault, with the marks that apply to it. */
export interface Entry {
  row: number;
  title: string;
  /** Scheme and host only. */
  site: string;
  username: string;
  /** The first of `folders`. */
  folder: string;
  /** Every folder or collection that it is in. An entry in none has one empty name. */
  folders: string[];
  state: 'active' | 'archived' | 'trashed';
  hasOneTimeCode: boolean;
  passwordChangedAt: string | null;
  /** The first of `owners`. */
  owner: string | null;
  /** Its own owner, or else those of all its folders. */
  owners: string[];
  critical: boolean;
  /** Entries are in scope until marked otherwise. */
  inScope: boolean;
}

/** Most urgent first. */
export const PRIORITIES = ['urgent', 'high', 'medium', 'low', 'none'] as const;
export type Priority = (typeof PRIORITIES)[number];

export const PRIORITY_WORDS: Record<Priority, string> = {
  urgent: 'Fix now',
  high: 'Fix this week',
  medium: 'Plan a fix',
  low: 'Review',
  none: 'Not ranked',
};

/** One entry with all that is known against it. */
export interface FixRow {
  entry: Entry;
  /** From 1; null when there is nothing to do. */
  rank: number | null;
  priority: Priority;
  /** The worst among its own passwords and cards. An exposed address is evidence, shown in `addresses`. */
  verdict: Verdict;
  findings: Finding[];
  /** Its passwords and cards. */
  items: Item[];
  addresses: Item[];
  /** How many entries have its password, itself included; 1 when it is not reused. */
  sharedBy: number;
  /** Exposures of its addresses, its cards or its site. */
  exposureIds: string[];
  /** What those exposures say of its password, in a few words each. */
  exposureRisks: string[];
  /** Why it ranks where it does, weightiest first. */
  why: string[];
  /** What to do, in order. */
  actions: string[];
}

export interface EntryDetail extends FixRow {
  /** At most 100 of each. */
  sharedWith: Entry[];
  similarTo: Entry[];
  exposures: AuditExposure[];
  /** Set on the entry itself, as opposed to inherited. */
  ownMarks: Marks;
}

export interface FolderSummary {
  /** Empty for entries in no folder. */
  folder: string;
  /** Both counts include its subfolders. `toFix` counts what is open. */
  entries: number;
  toFix: number;
  marks: Marks;
}

/** Where something to fix stands. `decided`: by any decision but "done". `fixed`: done, and shown by the next export. */
export const STATUSES = ['open', 'unchanged', 'done', 'decided', 'fixed'] as const;
export type Status = (typeof STATUSES)[number];

export const STATUS_WORDS: Record<Status, string> = {
  open: 'Open',
  unchanged: 'Marked done, but unchanged',
  done: 'Done',
  decided: 'Other decision',
  fixed: 'Confirmed fixed',
};

/** Of a card or an address that is to be fixed, or of the passwords and cards of such an entry. */
export function statusOf(items: Item[]): Exclude<Status, 'fixed'> {
  // An entry can be listed for its site's exposure alone, and then the decision is on a password with no finding.
  const decisions = items
    .filter((item) => needsAttention(item) || item.decision)
    .map(({ decision }) => decision);
  if (decisions.some((decision) => decision?.lapsed === 'unchanged')) return 'unchanged';
  if (decisions.length === 0 || !decisions.every(isInForce)) return 'open';
  return decisions.some(({ kind }) => kind === 'done') ? 'done' : 'decided';
}

export function isOpenStatus(status: Status | null): boolean {
  return status === 'open' || status === 'unchanged';
}

/** Each of these items that needs attention has a decision in force. */
export function areDecided(items: Item[]): boolean {
  return !isOpenStatus(statusOf(items));
}

/** There is something to do, and no decision has settled it. */
export function isOpen({ rank, items }: FixRow): boolean {
  return rank !== null && !areDecided(items);
}
