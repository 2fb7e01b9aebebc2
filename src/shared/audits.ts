import { z } from 'zod';
import type { ColumnChoice } from './columns.ts';
import { dayOf, daysSince } from './days.ts';
import type { DateRange } from './exposures.ts';
import { counted } from './format.ts';
import { SKIPPABLE, KIND_FACTS, type Skippable } from './kinds.ts';
import type { Notice } from './notice.ts';
import type { LiveRead } from './origin.ts';
import type { Outgoing } from './outgoing.ts';
import type { PendingReason, Reason } from './reasons.ts';
import type { SeriesChoice } from './series.ts';
import type { SiteListStatus } from './site-lists.ts';
import type { SourceUse } from './source-use.ts';
import { sum, type Totals } from './totals.ts';
import type { AuditKind, ItemKind, Verdict } from './verdicts.ts';

export const ITEM_KIND_WORDS: Record<ItemKind, { title: string; one: string; many: string }> = {
  password: { title: 'Passwords', one: 'password', many: 'passwords' },
  email: { title: 'Addresses', one: 'address', many: 'addresses' },
  card: { title: 'Cards', one: 'card', many: 'cards' },
};

export function countedItems(count: number, kind: ItemKind): string {
  return counted(count, ITEM_KIND_WORDS[kind].one, ITEM_KIND_WORDS[kind].many);
}

/** The rows of an input, which in a vault are entries. */
export function countedEntries(count: number, kind: AuditKind): string {
  return counted(count, ...KIND_FACTS[kind].row);
}

export const DEFAULT_CONCURRENCY = 16;
export const MAX_CONCURRENCY = 128;

/** The most requests that one run may send to the service. */
export const requestLimitSchema = z.int().min(1).optional();

/** What the user decides about an audit before it runs. */
export const choicesSchema = z.object({
  name: z.string().max(200).optional(),
  /** The series to join or start. By default, the one that the input's contents show, or else a new one. */
  series: z.string().max(200).optional(),
  /** Start a new series named after the file, whatever its contents show. */
  startSeries: z.boolean().optional(),
  /** Whether the input is all of its series. By default, its rows show that. */
  whole: z.boolean().optional(),
  skip: z.array(z.enum(SKIPPABLE)).optional(),
  /** Limits the look-ups of addresses to exposures within these dates. */
  range: z.object({ since: z.string().max(40).optional(), until: z.string().max(40).optional() }).optional(),
  offline: z.boolean().optional(),
  maxRequests: requestLimitSchema,
  /** Keep the sealed look-ups for re-checks. */
  keep: z.boolean().optional(),
});
export type Choices = z.infer<typeof choicesSchema>;

/**
 * How much of its series a file speaks for. Only a `whole` one can show that something is gone. A `partial` one is a
 * spot check. An `older` one had been superseded by a later file, and changes nothing that the later one showed.
 */
export type Extent = 'whole' | 'partial' | 'older';

export interface AuditFile {
  name: string;
  /** Of a vault's export, such as `bitwarden-csv`. Its first word is the program that writes it. */
  formatId?: string;
  formatName: string;
  bytes: number;
  entries: number;
  /** The file on disk held secrets unencrypted. */
  plaintext: boolean;
  /** It came through a pipe, so there is no file to delete. */
  piped?: boolean;
  /** It came from the password manager's own program, and `name` is the account's. */
  live?: LiveRead;
  /** Every cell was looked through for card numbers and security codes. Absent from a vault, and from older audits. */
  searched?: boolean;
  /** Keyed, so it identifies the file only to the holder of the data key. */
  fingerprint: string;
}

export interface AuditSummary {
  id: string;
  kind: AuditKind;
  name: string;
  /** The name of its series. */
  series: string;
  /** Null until its whole input has been saved and its first run has stopped. */
  extent: Extent | null;
  /** Its extent is `older`. */
  isOlderExport: boolean;
  /** How many of the series' marks await review: see `MarksToReview`. */
  marksToReview: number;
  status: 'complete' | 'incomplete';
  /** A process is working on it now; its totals lag. */
  running: boolean;
  /** The sandbox answered it, or it is a sample. Say so wherever it appears. */
  demo: boolean;
  /** Made from the bundled samples, so it is finished and re-checked against the sandbox. */
  sample: boolean;
  startedAt: string;
  /** When the file was read. For a re-check, that was in an earlier audit. */
  readAt: string;
  finishedAt: string | null;
  operator: string;
  appVersion: string;
  files: AuditFile[];
  skip: Skippable[];
  range: DateRange;
  /** The names of the user's own columns that its matches carry. */
  carry?: string[];
  /** Every source that was chosen for it. */
  sources: SourceUse[];
  /** The address of the service that answered, if one did. */
  service: string | null;
  /** The first corpus that answered. */
  corpus: { name: string; estimatedHashes: number } | null;
  /** The lists about sites as a vault's audit found them. Absent if it did not get that far. */
  siteLists?: SiteListStatus[];
  /** Its entries whose passwords may be older than a breach of their sites, whatever has been decided. */
  breachedLogins: number;
  /** What left the machine, over all its runs. */
  sent: Outgoing;
  /** The limit that its last run was given, if any. */
  maxRequests?: number;
  totals: Totals;
  /** How many possible matches chance alone would give. Absent if the audit did not work it out. */
  coincidences?: number;
  notices: Notice[];
  /** Why it is incomplete. */
  stopReason: PendingReason | null;
  /** What finishing it takes; null when there is nothing to finish. */
  finishWith: 'sealed' | 'file' | null;
  /** Its look-ups are kept, sealed, for re-checks. */
  kept: boolean;
  /** For a plaintext vault export: whether it can be deleted yet. */
  exportAdvice: 'delete' | 'keep-for-now' | null;
  /** It has a match, a finding, a breached site, or a `not-checked` that the user did not choose. */
  needsAction: boolean;
  /** Identifies the data key, and reveals nothing of it. */
  keyId: string;
}

/** What the first of some files holds. */
export interface Recognised {
  content: AuditKind | 'pack' | 'unclear';
  /** How many of them, from the first, make one audit if they are taken for cards. */
  files: number;
}

/** What was recognised and what would be sent: kinds and counts, never values. */
export interface Preview extends SeriesChoice {
  kind: AuditKind;
  /** As it will be saved, given the choices. */
  name: string;
  /** What the input would be taken for, if the user did not say. */
  extent: Extent;
  /** A name that no series has, for a user who wants to start one. */
  newSeries: string;
  files: Pick<AuditFile, 'name' | 'formatName' | 'entries' | 'plaintext'>[];
  entries: number;
  items: Record<ItemKind, { toCheck: number; notCheckable: number; leftOut: number; skipped: number }>;
  /** Why items cannot be checked or are skipped, with the first few rows for each. */
  reasons: { kind: ItemKind; reason: Reason; count: number; rows: number[] }[];
  /** Cards with under 16 digits, whether or not they are left out. */
  shortCards: number;
  /** The sources that will be asked now, in order, with the look-up requests that each is sent. */
  sources: (Omit<SourceUse, 'answered'> & { requests: number })[];
  /** The service's address, if it is among them. */
  service: string | null;
  /** Why nothing will be sent now, if so. */
  notSentReason: 'offline' | 'no-credentials' | null;
  /** What the look-ups take, now or when the audit is finished. `probes` and `exposureIds` are upper bounds. */
  outgoing: Outgoing;
  /** Look-up requests, without probes, retries or the details of exposures found. */
  requests: number;
  maxRequests: number | null;
  corpus: { name: string; estimatedHashes: number } | null;
  /** Whether `keep` can be honoured. */
  canKeep: boolean;
  /** For a table: the columns taken in the first file, which the user may correct. */
  columns: ColumnChoice | null;
  notices: Notice[];
}

export interface Progress {
  phase:
    | 'reading'
    | 'looking-up'
    | 'details'
    | 'finishing'
    | 'downloading-corpus'
    | 'building-corpus'
    | 'checking-corpus';
  /** Null until the audit has been saved. */
  auditId: string | null;
  /** Rows while reading, and requests after. */
  done: number;
  total: number | null;
  perSecond: number | null;
  secondsLeft: number | null;
}

export const PHASE_WORDS: Record<Progress['phase'], string> = {
  reading: 'Reading and hashing',
  'looking-up': 'Looking up',
  details: 'Fetching exposure details',
  finishing: 'Saving results',
  'downloading-corpus': 'Downloading ranges',
  'building-corpus': 'Building ranges',
  'checking-corpus': 'Checking ranges',
};

/** How many items have the verdict, whatever their kind. */
export function verdictTotal(totals: Totals, verdict: Verdict): number {
  return totals.items.password[verdict] + totals.items.email[verdict] + totals.items.card[verdict];
}

/** A card file counts even when no card could be read from it. */
export function hasCards({ kind, totals }: Pick<AuditSummary, 'kind' | 'totals'>): boolean {
  return KIND_FACTS[kind].items[0] === 'card' || kindTotal(totals, 'card') > 0;
}

/** Items that were meant to be checked and were not. A vault's addresses and cards may be left out, as they are with no account. */
export function missedTotal(totals: Totals): number {
  const leftOut = totals.reasons.filter(({ kind, reason }) => reason === 'left-out' && kind !== 'password');
  return verdictTotal(totals, 'not-checked') - sum(leftOut.map(({ count }) => count));
}

/** How many items there are of the kind, whatever their verdict. */
export function kindTotal(totals: Totals, kind: ItemKind): number {
  return sum(Object.values(totals.items[kind]));
}

/** In JSON, which programs rely on, the count of pending look-ups is called `owed`. */
export function totalsJson<Counts extends Totals>({
  pending,
  ...others
}: Counts): Omit<Counts, 'pending'> & { owed: number } {
  return { ...others, owed: pending };
}

/** Whether the audit's passwords wait because it has had nobody to ask. */
export function lacksPasswordSource({ sample, stopReason, sources, totals }: AuditSummary): boolean {
  const isWaiting =
    stopReason === 'no-credentials' &&
    totals.items.password['not-checked'] + totals.items.password.dictionary > 0;
  return isWaiting && !sample && sources.every(({ id }) => id === 'built-in');
}

/** The audit that a new whole file of this series takes over from for re-checks. `audits` are newest first. */
export function latestInSeries(
  audits: AuditSummary[],
  kind: AuditKind,
  series: string,
): AuditSummary | undefined {
  return audits.find(
    (audit) => audit.kind === kind && audit.series === series && audit.extent === 'whole' && !audit.demo,
  );
}

/** The day by which an audit had its answers. That is the day of its start, unless it was finished a day or more later. */
export function answeredOn({
  startedAt,
  finishedAt,
}: Pick<AuditSummary, 'startedAt' | 'finishedAt'>): string {
  return dayOf(finishedAt && daysSince(startedAt, new Date(finishedAt)) >= 1 ? finishedAt : startedAt);
}
