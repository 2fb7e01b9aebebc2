import { z } from 'zod';
import type { Activity, Chain } from './activity.ts';
import type { ExposedSpread } from './audit-view.ts';
import type { AuditSummary } from './audits.ts';
import { CHANGE_GROUPS, CHANGE_KINDS, type Change, type Comparison, type TrendPoint } from './changes.ts';
import type { Confirmed } from './confirmed.ts';
import { input, type AnswersOf } from './contract.ts';
import type { DomainCoverage, DomainListing, OwnDomain } from './domains.ts';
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
  listAudits: input({}).gives<AuditSummary[]>(),
  audit: input({ id }).gives<AuditSummary>(),
  deleteAudit: input({ id }).gives(),
  /** Wipes what was kept for re-checks. */
  forgetAudit: input({ id }).gives<AuditSummary>(),
  /**
   * Removes the audits that are past the retention period, and says which in a sentence; null if none. Unless the user
   * has just set the period (`confirmed`), it removes nothing where that would be most of the workspace, and says so.
   */
  applyRetention: input({ confirmed: z.boolean().optional() }).gives<string | null>(),
  /** How many audits a retention period would remove. */
  pastRetention: input({ days: z.int().min(1) }).gives<number>(),
  overview: input({}).gives<Overview>(),
  /** The overview's rows alone. */
  seriesOverviews: input({}).gives<SeriesOverview[]>(),
  /** How many tasks each series has open, which is quicker to count than its row of the overview. */
  openTaskCounts: input({}).gives<Pick<SeriesOverview, 'kind' | 'name' | 'open'>[]>(),
  /** Finds a person or a site in every series. */
  search: input({ text: text.trim().min(1) }).gives<SearchResults>(),
  /** By their whole address, the merchant's ID or an owner's name. `limit` is the most rows to list. */
  person: input({ text: text.trim().min(1), limit: z.int().min(0).optional() }).gives<PersonPage>(),
  /** Most urgent first. By default, what is open or unchanged in every series but the demos. */
  tasks: input({ series: name.optional(), status: z.enum([...STATUSES, 'all']).optional() }).gives<
    TaskSummary[]
  >(),
  /** What `requireChange` would cover. Both refuse a selection that matches nothing. */
  planRequest: input(request.shape).gives<RequestPlan>(),
  requireChange: input({
    ...request.shape,
    reason: z.string().trim().min(1).max(LONGEST_REQUEST_REASON),
  }).gives<RequestPlan & { id: number }>(),
  withdrawRequest: input({ request: position }).gives(),
  /** As the audit's table shows them, counting its own series alone. */
  requests: input({ id }).gives<RequestProgress[]>(),
  /** As the audit's table shows it, oldest first. */
  taskHistory: input({ id, taskId: id }).gives<TaskEvent[]>(),
  /** The user has looked at this audit, so what it shows is no longer new. */
  markSeen: input({ id }).gives(),
  setInterval: input({
    kind: z.enum(AUDIT_KINDS),
    name,
    days: z.int().min(1).max(MAX_INTERVAL_DAYS).nullable(),
  }).gives(),
  /** How many series are due for a re-check. */
  dueRechecks: input({}).gives<number>(),
  listSeries: input({}).gives<Series[]>(),
  /** Gives the new name, as it was stored. */
  renameSeries: input({ kind: z.enum(AUDIT_KINDS), name, to: name }).gives<string>(),
  /** With its re-checks. A name that no series has starts a new one. */
  moveAudit: input({ id, to: name }).gives<AuditSummary>(),
  /** The audit to compare this one with by default. */
  previousAudit: input({ id }).gives<AuditSummary | null>(),
  /** Of the series that this audit is in. */
  origin: input({ id }).gives<Origin>(),
  confirmed: input({ id }).gives<Confirmed>(),
  /** In the file's order. */
  items: input({
    id,
    kind: z.enum(ITEM_KINDS).optional(),
    exposureId: text.optional(),
    verdict: z.enum(VERDICTS).optional(),
    ...paging,
  }).gives<Page<Item>>(),
  entry: input({ id, row: position }).gives<EntryDetail>(),
  /** By row, without those that were dismissed. */
  suggestions: input({ id }).gives<Suggestion[]>(),
  siteLists: input({}).gives<SiteLists>(),
  folders: input({ id }).gives<FolderSummary[]>(),
  /** Changes only the marks that are given, and gives how many things it marked. */
  setMarks: input({
    id,
    target: z.union([
      z.object({ folder: text }),
      z.object({ folders: z.array(text).min(1).max(100_000) }),
      z.object({ row: position }),
      z.object({ selection: rowSelectionSchema }),
    ]),
    marks: marksSchema.partial(),
  }).gives<number>(),
  /** Everyone who owns something in the workspace. */
  owners: input({}).gives<string[]>(),
  marksToReview: input({ id }).gives<MarksToReview[]>(),
  /** Keeps the series' marks that await review. */
  confirmMarks: input({ id }).gives(),
  /** On all of them or none. Null withdraws the decision. Selected rows with nothing to decide on are passed over. */
  decideMany: input({
    id,
    on: z.union([z.object({ items: z.array(position), tasks: z.array(id).optional() }), rowSelectionSchema]),
    decision: decisionSchema.nullable(),
  }).gives<Decided>(),
  /** Puts back what one `decideMany` replaced, where nothing else has been decided since. Gives how many. */
  undoDecisions: input({ undo: id }).gives<number>(),
  /** The table that a user works in. `collapsed` has the keys of the groups whose rows are left out. */
  tableRows: input({
    ...tableViewSchema.shape,
    id,
    collapsed: z.array(text).max(100_000).optional(),
    ...paging,
  }).gives<TablePage>(),
  progress: input({ ...tableViewSchema.pick({ kind: true }).shape, id }).gives<TaskProgress>(),
  seriesSummary: input({ ...tableViewSchema.pick({ since: true }).shape, id }).gives<SeriesSummary>(),
  rowsAsText: input({ id, selection: rowSelectionSchema }).gives<{ text: string; count: number }>(),
  /** For each kind that has an exposed item, among all of the audit's or those with these numbers. */
  exposedSpread: input({ id, items: z.array(position).optional() }).gives<ExposedSpread[]>(),
  auditExposures: input({ id }).gives<AuditExposure[]>(),
  allExposures: input({ demo: z.boolean() }).gives<ExposureOverview[]>(),
  domainCoverage: input({ id }).gives<DomainCoverage>(),
  /** Those that are not monitored first. */
  ownDomains: input({ demo: z.boolean() }).gives<OwnDomain[]>(),
  savedDomains: input({ demo: z.boolean() }).gives<DomainListing | null>(),
  compare: input({ ...changeListSchema.shape, ...paging }).gives<Comparison & Page<Change>>(),
  /** Oldest first. */
  trend: input({ id }).gives<TrendPoint[]>(),
  /** Newest first. */
  activity: input(paging).gives<Page<Activity>>(),
  activityChain: input({}).gives<Chain>(),
  /** Changes whenever another process has written to the database, the settings or the lists about sites. */
  dataVersion: input({}).gives<string>(),
  settings: input({}).gives<Settings>(),
  saveSettings: input(settingsSchema.partial().shape).gives<Settings>(),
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

export type QueryOutputs = AnswersOf<typeof QUERY_INPUTS>;

export type QueryName = keyof typeof QUERY_INPUTS;
export type QueryInput<Name extends QueryName> = z.infer<(typeof QUERY_INPUTS)[Name]>;
export type Queries = { [Name in QueryName]: (input: QueryInput<Name>) => QueryOutputs[Name] };
