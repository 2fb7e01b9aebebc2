import type { DateRange, Exposure } from '../../shared/exposures.ts';
import type { Notice } from '../../shared/notice.ts';
import type { Outgoing } from '../../shared/outgoing.ts';
import type { PendingReason } from '../../shared/reasons.ts';
import type { Settings } from '../../shared/settings.ts';
import type { SourceId, SourceOptions, SourceUse } from '../../shared/source-use.ts';
import type { ItemKind } from '../../shared/verdicts.ts';
import type { Access, RunOptions } from '../engine-inputs.ts';
import type { Lookups, Match, Pending } from '../kinds/lookups.ts';
import type { Meter } from '../progress.ts';
import type { Store } from '../store/database.ts';

/** Something that answers look-ups. It reports what it knows through `Answers`, and changes no audit itself. */
export interface Source {
  id: SourceId;
  /** The kinds of look-up that it takes, each with the sentence that describes it in a report's method. */
  takes: Partial<Record<ItemKind, string>>;
  /** It holds too little for a miss to mean anything, so it only finds matches. */
  matchesOnly?: boolean;
  /** Look-ups that no chosen source takes are left out when this one is chosen, and do not wait. */
  standsAlone?: boolean;
  /** For a source that no option turns off: why an audit that has asked it waits, once it is no longer set up. */
  missingReason?: PendingReason;
  /** The option that chooses it. The audit remembers it, for when it is finished or re-checked. */
  option?: keyof SourceOptions;
  isChosen(setup: Setup): boolean;
  /** What it would send. A source without this is local: it is asked offline, and for a preview. */
  forecast?(lookups: Lookups, setup: Setup): { outgoing: Partial<Outgoing>; requests: number };
  /** Sends nothing. It runs before the audit is saved, so a bad path or address is refused with nothing left behind. */
  open(setup: Setup): Promise<OpenSource>;
}

export function isRemote(source: Source): boolean {
  return source.forecast !== undefined;
}

export interface StoreWithSources extends Store {
  /** Who can be asked, in order. */
  sources: Source[];
}

export interface Setup {
  store: StoreWithSources;
  access: Access;
  settings: Settings;
  options: RunOptions & { concurrency: number };
  /** What earlier runs of the audit were given. */
  earlier: SourceOptions;
  /** The audit is of a bundled sample, which only the sandbox may answer. */
  sample: boolean;
}

export interface OpenSource extends Pick<SourceUse, 'location' | 'estimatedHashes' | 'compact'> {
  /** Resolves with the reason for each kind that it left unanswered. A fault of the source does not reject. */
  ask(lookups: Lookups, answers: Answers): Promise<Reasons>;
  /** As `Source.matchesOnly`, for a source that proves too small only once it is open. */
  matchesOnly?: boolean;
  /** Read after `ask`. */
  notices?: Notice[];
  close?(): Promise<void> | void;
}

/** `details` is set when the audit is to stay incomplete until it has the details of its exposures. */
export type Reasons = Partial<Record<ItemKind | 'details', PendingReason>>;

/** A source's line to the audit that is asking. */
export interface Answers {
  range: DateRange;
  /** For a remote source it is started with the forecast, and is to be advanced for each request. */
  meter: Meter;
  /**
   * All that the source knows of this look-up. With no match, it does not list it. `coincidences` is how many
   * of a prefix's truncated cards chance alone would match.
   */
  answer(lookup: Pending, match?: Match, coincidences?: number): void;
  /** A match for one card among those that share a prefix. It stands even if `answer` never follows. */
  matchItem(lookup: Pending, item: number, match: Match): void;
  /** Call it before the request leaves. */
  countSent(kind: keyof Outgoing, count?: number): void;
  /** Await it after each request, so that few answers wait to be saved. */
  keepPace(): Promise<void> | undefined;
  /** Call it for a reply from the sandbox. The audit becomes a demo, or else the reply must not be used. */
  acceptSandbox(): boolean;
  /** The exposures matched so far that have no fresh details. */
  missingDetails(): Promise<string[]>;
  saveDetails(record: Exposure, sandbox: boolean): void;
  /** The source answered that it has no record of this exposure. */
  markWithdrawn(id: string): void;
}
