import type { RowTable } from '../shared/kinds.ts';
import type { Period } from '../shared/reports.ts';
import type { SeriesPeriod } from './queries/period.ts';
import type { Activity, ActivityKind, Chain } from '../shared/activity.ts';
import type { AuditSummary } from '../shared/audits.ts';
import type { Change, Comparison } from '../shared/changes.ts';
import type { DomainCheck, DomainListing } from '../shared/domains.ts';
import type { Erasure, ErasureRequest } from '../shared/erasure.ts';
import type { FetchedExposure } from '../shared/exposures.ts';
import type { ListMatch } from '../shared/id-list.ts';
import type { Item } from '../shared/items.ts';
import type { Recheck } from '../shared/overview.ts';
import type { Queries } from '../shared/queries.ts';
import type { ConnectionTest } from '../shared/settings.ts';
import type { SiteLists } from '../shared/site-lists.ts';
import type { RankedRow, RowDecision } from '../shared/table.ts';
import type {
  Access,
  AuditInput,
  Connection,
  DataKey,
  Draft,
  InputFiles,
  RoundOptions,
  RunOptions,
} from './engine-inputs.ts';
import type { UpdateOptions } from './sites/update.ts';
import type { Source } from './sources/source.ts';
import type { BackupSummary } from '../shared/workspaces.ts';
import type { TaskCount } from './store/table-counts.ts';

export type * from './engine-inputs.ts';

/** Whole results, for reports and the command line. */
export interface Results {
  /** In bounded memory, in the file's order or worst verdict first. Other queries may run between steps. */
  items(id: string, order?: 'row' | 'verdict'): Iterable<Item>;
  /** By row. A card that needs no attention may stand for many like it, once `examples` of them have come one by one. */
  itemsWithCounts(id: string, examples: number): Iterable<[Item, count: number]>;
  /**
   * The audit's table, by rank: every entry of a vault, or else the rows that have a task, and with them the tasks that
   * its own file does not hold. `kind` gives a vault's addresses, and `onlyTasks` leaves out its entries with no task.
   * With `isNameless`, no row's reasons name a breach or quote the user.
   */
  rows(
    id: string,
    options?: { kind?: RowTable['kind']; onlyTasks?: boolean; isNameless?: boolean; limit?: number },
  ): RankedRow[];
  /** How many of the tasks in the audit's table have each status and priority. */
  taskCounts(id: string): TaskCount[];
  /** Every decision on the audit's tasks, those since fixed or gone included, oldest first. */
  decisions(id: string, isNameless?: boolean): RowDecision[];
  /** Its `newsAfter` is 0: its series had no audit before it, or only the one that it repeats. */
  isFirstAudit(id: string): boolean;
  /** The days to fix that applied to the audit's tasks, of which the first was seen on `oldest`, in sentences. */
  deadlines(id: string, oldest?: string): string;
  deadlinesBetween(firstDay: string, lastDay: string): string;
  /** In the order of `CHANGE_KINDS`. With `isNameless`, none names an exposure. */
  changes(oldId: string, newId: string, isNameless?: boolean): Comparison & { changes: Change[] };
  /** Oldest first. */
  activity(): Iterable<Activity>;
  /** A series at a time, by name. */
  period(period: Period, lastDay: string): Iterable<SeriesPeriod>;
  /** The activity log's chain as of each `markPacked`, oldest first. */
  packedChains(): Chain[];
}

/** Where to write a file, or a folder of them. */
export interface SaveTarget {
  path: string;
  overwrite: boolean;
}

export type Passphrase = () => string | Promise<string>;

/** A data key as a backup carries it, with the salt that derives it from EXPOSURE_AUDIT_DATA_KEY. */
export interface CarriedKey {
  hex: string;
  salt: string | null;
}

/** A backup that has been read and checked. The workspace is unchanged until `install`, which `restoreBackup` calls. */
export interface OpenedBackup extends Disposable {
  /** Null when its workspace had no lasting key. */
  dataKey: CarriedKey | null;
  /** Takes database keys: that of the database which it replaces, if there is one, and its own. */
  install: (before: string | null, after: string) => BackupSummary | Promise<BackupSummary>;
}

/** Where an audit's ID is asked for, `latest` stands for the newest. Disposing of it closes it. */
export interface Engine extends Disposable {
  queries: Queries;
  results: Results;
  /** Who can be asked, in order. */
  sources: Source[];
  /** The workspace's folder. */
  folder: string;
  /**
   * The same engine, whose `queries` and `results` only read, and see the audits as they are now whatever
   * another process does meanwhile. An output that takes several reads makes them all through one of these.
   */
  snapshot(): Engine;
  /** The signal stops a password manager's program. */
  open(input: AuditInput, access: Access, signal?: AbortSignal): Promise<Draft>;
  /**
   * Rejects with `file-needed` when the audit's `finishWith` is `file` and none is given. A live read needs none: its
   * program is run again, and if the vault has changed, the result is a new audit of the series.
   */
  resume(id: string, input: InputFiles | null, access: Access, options?: RunOptions): Promise<AuditSummary>;
  recheck(id: string, access: Access, options?: RunOptions & { name?: string }): Promise<AuditSummary>;
  /** Re-checks every series that kept its look-ups. One `maxRequests` covers them all. */
  recheckAll(access: Access, options?: RoundOptions): Promise<Recheck[]>;
  erase(request: ErasureRequest, dataKey: DataKey): Promise<Erasure>;
  /** Updates the lists about sites, and adds the breaches in them to the tasks of the vaults audited so far. */
  updateSiteLists(options: UpdateOptions): Promise<SiteLists>;
  /** Finds the rows of the audit's table that a list of IDs names, for `decideMany`. It changes nothing. */
  matchList(id: string, list: InputFiles): Promise<ListMatch>;
  testConnection(connection: Connection): Promise<ConnectionTest>;
  /** Falls back on the saved listing when there is no account or the service is out of reach. */
  listDomains(
    connection: Connection,
    options: { customData?: string; webhooks?: boolean },
  ): Promise<DomainListing>;
  checkDomain(connection: Connection, domain: string, options?: { webhooks?: boolean }): Promise<DomainCheck>;
  /** From the cache while it is fresh, and at any age when the service does not answer. */
  fetchExposure(connection: Connection, exposureId: string): Promise<FetchedExposure>;
  /** Asks for the passphrase once nothing else stands in the way. */
  writeBackup(dataKey: DataKey, target: SaveTarget, passphrase: Passphrase): Promise<BackupSummary>;
  logActivity(kind: ActivityKind, auditId: string | null, detail: string, fileSha256?: string): void;
  /** Call it before taking the snapshot for a pack. */
  markPacked(): void;
  now(): Date;
  close(): void;
}
