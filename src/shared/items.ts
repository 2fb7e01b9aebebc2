import type { Finding } from './findings.ts';
import type { Decision, Marks, PastDecision } from './marks.ts';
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
  /** False where the row stands in for the label. */
  hasLabel: boolean;
  verdict: Verdict;
  reason: Reason | null;
  /** A look-up is still pending, so even a `dictionary` verdict may get worse. */
  pending: boolean;
  /** Who gave the verdict. */
  source: SourceId | null;
  /** Set where the verdict rests on an earlier audit: when `source` found this secret exposed. */
  foundAt?: string;
  /** Every source that has answered for it, in order. */
  answeredBy: SourceId[];
  findings: Finding[];
  exposureIds: string[];
  /** The user's own columns, by name. Empty unless it has a match. */
  carried: Record<string, string>;
  /** Null for other kinds, and for an entry with no readable password. */
  password: PasswordFacts | null;
  card: CardFacts | null;
  decision: Decision | null;
  /** Oldest first. Absent when there are none. */
  pastDecisions?: PastDecision[];
}

/** Whether the item lacks an answer, and not because the user left it out. */
export function isUnanswered({ verdict, reason }: Pick<Item, 'verdict' | 'reason'>): boolean {
  return verdict === 'not-checked' && reason !== 'left-out';
}

/** What a comparison, a decision and the exit status all take notice of. */
export function needsAttention(item: Pick<Item, 'verdict' | 'reason' | 'findings'>): boolean {
  return isMatch(item.verdict) || item.findings.length > 0 || isUnanswered(item);
}

type OrAbsent<Key extends keyof Item> = { [Each in Key]?: NonNullable<Item[Each]> };

type ItemJson = Pick<
  Item,
  'number' | 'file' | 'row' | 'kind' | 'label' | 'verdict' | 'findings' | 'exposureIds'
> &
  OrAbsent<'sheet' | 'line' | 'reason' | 'source' | 'foundAt' | 'answeredBy' | 'carried' | 'decision'> & {
    owed: boolean;
  };

/** The fields that an item has both in the JSON report and in commands' JSON. What does not apply is left out. */
export function itemJson(item: Item): ItemJson {
  return {
    number: item.number,
    file: item.file,
    row: item.row,
    sheet: item.sheet ?? undefined,
    line: item.line ?? undefined,
    kind: item.kind,
    label: item.label,
    verdict: item.verdict,
    reason: item.reason ?? undefined,
    owed: item.pending,
    source: item.source ?? undefined,
    foundAt: item.foundAt,
    answeredBy: item.answeredBy.some((id) => id !== item.source) ? item.answeredBy : undefined,
    findings: item.findings,
    exposureIds: item.exposureIds,
    carried: Object.keys(item.carried).length > 0 ? item.carried : undefined,
    decision: item.decision ?? undefined,
  };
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

export interface FolderSummary {
  /** Empty for entries in no folder. */
  folder: string;
  /** `entries` and `toFix` include its subfolders. `toFix` counts what is open. */
  entries: number;
  toFix: number;
  marks: Marks;
}
