import { z } from 'zod';
import type { Activity, Chain } from './activity.ts';
import type { ExposedSpread } from './audit-view.ts';
import type { AuditSummary } from './audits.ts';
import { CHANGE_GROUPS, CHANGE_KINDS, type Change, type Comparison, type TrendPoint } from './changes.ts';
import type { Confirmed } from './confirmed.ts';
import type { DomainCoverage, DomainListing, OwnDomain } from './domains.ts';
import type { Erasure } from './erasure.ts';
import type { AuditExposure, ExposureOverview } from './exposures.ts';
import type { FolderSummary, Item } from './items.ts';
import { decisionSchema, marksSchema } from './marks.ts';
import type { Origin } from './origin.ts';
import type { Overview, SearchResults, SeriesOverview } from './overview.ts';
import type { PersonPage } from './people.ts';
import {
  loginSelectionSchema,
  LONGEST_REQUEST_REASON,
  type RequestPlan,
  type RequestProgress,
} from './requests.ts';
import { MAX_INTERVAL_DAYS, type MarksToReview, type Series } from './series.ts';
import type { SeriesSummary } from './series-summary.ts';
import { settingsSchema, type Settings } from './settings.ts';
import type { SiteLists } from './site-lists.ts';
import type { Suggestion } from './suggestions.ts';
import {
  rowSelectionSchema,
  tableViewSchema,
  type Decided,
  type EntryDetail,
  type TableLine,
} from './table.ts';
import { STATUSES, type TaskEvent, type TaskProgress, type TaskSummary } from './tasks.ts';
import { AUDIT_KINDS, ITEM_KINDS, VERDICTS } from './verdicts.ts';

const id = z.string().max(40);
const text = z.string().max(1000);
const name = z.string().max(220);
const position = z.int().min(1);
/** `after` is the `next` of the page before. */
const paging = { after: z.string().max(4000).optional(), limit: z.int().min(1).max(1000).optional() };

export const changeListSchema = z.object({
  oldId: id,
  newId: id,
  change: z.enum(CHANGE_KINDS).optional(),
  group: z.enum(CHANGE_GROUPS).optional(),
});
export type ChangeList = z.infer<typeof changeListSchema>;

/** `limit` is the most logins to list in the answer. */
const request = z.object({
  on: loginSelectionSchema,
  due: z.iso.date().optional(),
  limit: z.int().min(0).optional(),
});

/** What can be asked of the data folder, with no network and no secret. */
export const QUERY_INPUTS = {
  listAudits: z.object({}),
  audit: z.object({ id }),
  deleteAudit: z.object({ id }),
  /** Wipes what was kept for re-checks. */
  forgetAudit: z.object({ id }),
  /**
   * Removes the audits that are past the retention period, and says which in a sentence; null if none. Unless the user
   * has just set the period (`confirmed`), it removes nothing where that would be most of the workspace, and says so.
   */
  applyRetention: z.object({ confirmed: z.boolean().optional() }),
  /** Removes one person, by address or by the merchant's ID, from every audit and task. */
  erase: z.object({ text: text.trim().min(1), dryRun: z.boolean().optional() }),
  /** How many audits a retention period would remove. */
  pastRetention: z.object({ days: z.int().min(1) }),
  overview: z.object({}),
  /** The overview's rows alone. */
  seriesOverviews: z.object({}),
  /** How many tasks each series has open, which is quicker to count than its row of the overview. */
  openTaskCounts: z.object({}),
  /** Finds a person or a site in every series. */
  search: z.object({ text: text.trim().min(1) }),
  /** By their whole address, the merchant's ID or an owner's name. `limit` is the most rows to list. */
  person: z.object({ text: text.trim().min(1), limit: z.int().min(0).optional() }),
  /** Most urgent first. By default, what is open or unchanged in every series but the demos. */
  tasks: z.object({ series: name.optional(), status: z.enum([...STATUSES, 'all']).optional() }),
  /** What `requireChange` would cover. Both refuse a selection that matches nothing. */
  planRequest: request,
  requireChange: request.extend({ reason: z.string().trim().min(1).max(LONGEST_REQUEST_REASON) }),
  withdrawRequest: z.object({ request: position }),
  /** As the audit's table shows them, counting its own series alone. */
  requests: z.object({ id }),
  /** As the audit's table shows it, oldest first. */
  taskHistory: z.object({ id, taskId: id }),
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
  /** Of the series that this audit is in. */
  origin: z.object({ id }),
  confirmed: z.object({ id }),
  /** In the file's order. */
  items: z.object({
    id,
    kind: z.enum(ITEM_KINDS).optional(),
    exposureId: text.optional(),
    verdict: z.enum(VERDICTS).optional(),
    ...paging,
  }),
  entry: z.object({ id, row: position }),
  /** By row, without those that were dismissed. */
  suggestions: z.object({ id }),
  siteLists: z.object({}),
  folders: z.object({ id }),
  /** Changes only the marks that are given, and gives how many things it marked. */
  setMarks: z.object({
    id,
    target: z.union([
      z.object({ folder: text }),
      z.object({ folders: z.array(text).min(1).max(100_000) }),
      z.object({ row: position }),
      z.object({ selection: rowSelectionSchema }),
    ]),
    marks: marksSchema.partial(),
  }),
  /** Everyone who owns something in the workspace. */
  owners: z.object({}),
  marksToReview: z.object({ id }),
  /** Keeps the series' marks that await review. */
  confirmMarks: z.object({ id }),
  /** Null withdraws the decision. */
  decide: z.object({ id, item: position, decision: decisionSchema.nullable() }),
  /** On all of them or none. A selection's rows that have nothing to decide on are passed over. */
  decideMany: z.object({
    id,
    on: z.union([z.object({ items: z.array(position), tasks: z.array(id).optional() }), rowSelectionSchema]),
    decision: decisionSchema.nullable(),
  }),
  /** Puts back what one `decideMany` replaced, where nothing else has been decided since. Gives how many. */
  undoDecisions: z.object({ undo: id }),
  /** The table that a user works in. `collapsed` has the keys of the groups whose rows are left out. */
  tableRows: tableViewSchema.extend({ id, collapsed: z.array(text).max(100_000).optional(), ...paging }),
  progress: tableViewSchema.pick({ kind: true }).extend({ id }),
  seriesSummary: tableViewSchema.pick({ since: true }).extend({ id }),
  rowsAsText: z.object({ id, selection: rowSelectionSchema }),
  /** For each kind that has an exposed item, among all of the audit's or those with these numbers. */
  exposedSpread: z.object({ id, items: z.array(position).optional() }),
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
  /** Changes whenever another process has written to the database, the settings or the lists about sites. */
  dataVersion: z.object({}),
  settings: z.object({}),
  saveSettings: settingsSchema.partial(),
};

export interface Page<Row> {
  rows: Row[];
  /** Null on the last page. */
  next: string | null;
}

export interface TablePage extends Page<TableLine> {
  /** Rows that pass the filters. Null where that would take counting through a whole card or address list. */
  total: number | null;
}

export interface QueryOutputs {
  listAudits: AuditSummary[];
  audit: AuditSummary;
  deleteAudit: null;
  forgetAudit: AuditSummary;
  applyRetention: string | null;
  erase: Erasure;
  pastRetention: number;
  overview: Overview;
  seriesOverviews: SeriesOverview[];
  openTaskCounts: Pick<SeriesOverview, 'kind' | 'name' | 'open'>[];
  search: SearchResults;
  person: PersonPage;
  tasks: TaskSummary[];
  planRequest: RequestPlan;
  requireChange: RequestPlan & { id: number };
  withdrawRequest: null;
  requests: RequestProgress[];
  taskHistory: TaskEvent[];
  markSeen: null;
  setInterval: null;
  dueRechecks: number;
  listSeries: Series[];
  /** The new name, as it was stored. */
  renameSeries: string;
  moveAudit: AuditSummary;
  previousAudit: AuditSummary | null;
  origin: Origin;
  confirmed: Confirmed;
  items: Page<Item>;
  entry: EntryDetail;
  suggestions: Suggestion[];
  siteLists: SiteLists;
  folders: FolderSummary[];
  setMarks: number;
  owners: string[];
  marksToReview: MarksToReview[];
  confirmMarks: null;
  decide: Item;
  decideMany: Decided;
  undoDecisions: number;
  tableRows: TablePage;
  progress: TaskProgress;
  seriesSummary: SeriesSummary;
  rowsAsText: { text: string; count: number };
  exposedSpread: ExposedSpread[];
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
