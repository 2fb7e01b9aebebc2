import { z } from 'zod';
import type { Activity, Chain } from './activity.ts';
import type { AuditSummary } from './audits.ts';
import { CHANGE_GROUPS, CHANGE_KINDS, type Change, type Comparison, type TrendPoint } from './changes.ts';
import type { DomainCoverage, DomainListing, OwnDomain } from './domains.ts';
import type { AuditExposure, ExposureOverview } from './exposures.ts';
import { FINDINGS } from './findings.ts';
import type { EntryDetail, FolderSummary, Item } from './items.ts';
import { decisionSchema, marksSchema } from './marks.ts';
import type { Overview, SearchResults, SeriesOverview } from './overview.ts';
import { MAX_INTERVAL_DAYS, type MarksToReview, type Series } from './series.ts';
import { settingsSchema, type Settings } from './settings.ts';
import {
  selectionSchema,
  triageViewSchema,
  type Decided,
  type TriageLine,
  type TriageProgress,
} from './triage.ts';
import { AUDIT_KINDS, ITEM_KINDS, VERDICTS } from './verdicts.ts';

const id = z.string().max(40);
const text = z.string().max(1000);
const name = z.string().max(220);
const position = z.int().min(1);
/** `after` is the `next` of the page before. */
const paging = { after: z.string().max(4000).optional(), limit: z.int().min(1).max(1000).optional() };
const filters = {
  verdict: z.enum(VERDICTS).optional(),
  finding: z.enum(FINDINGS).optional(),
  search: text.optional(),
  descending: z.boolean().optional(),
};

export const changeListSchema = z.object({
  oldId: id,
  newId: id,
  change: z.enum(CHANGE_KINDS).optional(),
  group: z.enum(CHANGE_GROUPS).optional(),
});
export type ChangeList = z.infer<typeof changeListSchema>;

/** What can be asked of the data folder, with no network and no secret. */
export const QUERY_INPUTS = {
  listAudits: z.object({}),
  audit: z.object({ id }),
  deleteAudit: z.object({ id }),
  /** Wipes what was kept for re-checks. */
  forgetAudit: z.object({ id }),
  /** Removes the audits that are past the retention period, and says which in a sentence; null if none. */
  applyRetention: z.object({}),
  overview: z.object({}),
  /** The overview's rows alone. */
  seriesOverviews: z.object({}),
  /** Finds a person or a site in the latest audit of every vault and address list. */
  search: z.object({ text: text.trim().min(1) }),
  /** The user has looked at this audit, so what it shows is no longer new. */
  markSeen: z.object({ id }),
  setInterval: z.object({
    kind: z.enum(AUDIT_KINDS),
    name,
    days: z.int().min(1).max(MAX_INTERVAL_DAYS).nullable(),
  }),
  /** How many series are due for a re-check. */
  dueRechecks: z.object({}),
  listSeries: z.object({}),
  renameSeries: z.object({ kind: z.enum(AUDIT_KINDS), name, to: name }),
  /** With its re-checks. A name that no series has starts a new one. */
  moveAudit: z.object({ id, to: name }),
  /** The audit to compare this one with by default. */
  previousAudit: z.object({ id }),
  /** Sorted by verdict, worst first, unless told otherwise. */
  items: z.object({
    id,
    kind: z.enum(ITEM_KINDS).optional(),
    exposureId: text.optional(),
    sort: z.enum(['verdict', 'row', 'label', 'brand', 'last4']).optional(),
    ...filters,
    ...paging,
  }),
  entry: z.object({ id, row: position }),
  folders: z.object({ id }),
  /** Changes only the marks that are given. */
  setMarks: z.object({
    id,
    target: z.union([
      z.object({ folder: text }),
      z.object({ folders: z.array(text).min(1).max(100_000) }),
      z.object({ row: position }),
    ]),
    marks: marksSchema.partial(),
  }),
  marksToReview: z.object({ id }),
  /** Keeps the series' marks that await review. */
  confirmMarks: z.object({ id }),
  /** Null withdraws the decision. */
  decide: z.object({ id, item: position, decision: decisionSchema.nullable() }),
  /** On all of them or none. A selection's rows that have nothing to decide on are passed over. */
  decideMany: z.object({
    id,
    on: z.union([z.object({ items: z.array(position) }), selectionSchema]),
    decision: decisionSchema.nullable(),
  }),
  /** Puts back what one `decideMany` replaced, where nothing else has been decided since. Gives how many. */
  undoDecisions: z.object({ undo: id }),
  /** The table that a user works in. `collapsed` has the keys of the groups whose rows are left out. */
  triageRows: triageViewSchema.extend({ id, collapsed: z.array(text).max(100_000).optional(), ...paging }),
  progress: triageViewSchema.pick({ kind: true }).extend({ id }),
  rowsAsText: z.object({ id, selection: selectionSchema }),
  auditExposures: z.object({ id }),
  allExposures: z.object({ demo: z.boolean() }),
  domainCoverage: z.object({ id }),
  /** Those that are not monitored first. */
  ownDomains: z.object({ demo: z.boolean() }),
  savedDomains: z.object({ demo: z.boolean() }),
  compare: changeListSchema.extend(paging),
  /** Oldest first. */
  trend: z.object({ id }),
  /** Newest first. */
  activity: z.object(paging),
  activityChain: z.object({}),
  /** Changes whenever another process has written to the database or the settings. */
  dataVersion: z.object({}),
  settings: z.object({}),
  saveSettings: settingsSchema.partial(),
};

export interface Page<Row> {
  rows: Row[];
  /** Null on the last page. */
  next: string | null;
}

export interface TriagePage extends Page<TriageLine> {
  /** Rows that pass the filters. Null where that would take counting through a whole card or address list. */
  total: number | null;
}

export interface QueryOutputs {
  listAudits: AuditSummary[];
  audit: AuditSummary;
  deleteAudit: null;
  forgetAudit: AuditSummary;
  applyRetention: string | null;
  overview: Overview;
  seriesOverviews: SeriesOverview[];
  search: SearchResults;
  markSeen: null;
  setInterval: null;
  dueRechecks: number;
  listSeries: Series[];
  /** The new name, as it was stored. */
  renameSeries: string;
  moveAudit: AuditSummary;
  previousAudit: AuditSummary | null;
  items: Page<Item>;
  entry: EntryDetail;
  folders: FolderSummary[];
  setMarks: null;
  marksToReview: MarksToReview[];
  confirmMarks: null;
  decide: Item;
  decideMany: Decided;
  undoDecisions: number;
  triageRows: TriagePage;
  progress: TriageProgress;
  rowsAsText: { text: string; count: number };
  auditExposures: AuditExposure[];
  allExposures: ExposureOverview[];
  domainCoverage: DomainCoverage;
  ownDomains: OwnDomain[];
  savedDomains: DomainListing | null;
  compare: Comparison & Page<Change>;
  trend: TrendPoint[];
  activity: Page<Activity>;
  activityChain: Chain;
  dataVersion: string;
  settings: Settings;
  saveSettings: Settings;
}

export type QueryName = keyof typeof QUERY_INPUTS;
export type QueryInput<Name extends QueryName> = z.infer<(typeof QUERY_INPUTS)[Name]>;
export type Queries = { [Name in QueryName]: (input: QueryInput<Name>) => QueryOutputs[Name] };
