import { countedItems, ITEM_KIND_WORDS } from './audits.ts';
import type { Manager } from './origin.ts';
import { matchTotal, sum, type Totals } from './totals.ts';
import { concernsMatch, describeNew, type Change } from './changes.ts';
import { describeLimitedDates, type DateRange } from './exposures.ts';
import { counted, formatCount, listed } from './format.ts';
import type { FoundPerson, HeldRow } from './people.ts';
import type { RequestProgress } from './requests.ts';
import type { OpenCounts, Priority, Status, Subject } from './tasks.ts';
import { ITEM_KINDS, type AuditKind, type ItemKind, type Verdict } from './verdicts.ts';

/** Distinct passwords, addresses and cards, however many entries or series hold each. */
export type ExposedCounts = Record<ItemKind, number>;

export interface SeriesOverview {
  name: string;
  kind: AuditKind;
  demo: boolean;
  /** The ID of its latest audit. */
  latest: string;
  /** As `latest`, unless a later audit stopped before its file had been read whole. */
  lastTried: string;
  /** The audit in `lastTried` lacks answers. */
  incomplete: boolean;
  /** The last complete audit of its latest whole file, or else the last of any. */
  shown: string;
  /** Its open tasks: a vault's logins, and otherwise cards or addresses. */
  open: OpenCounts;
  overdue: number;
  /** Tasks that are marked done, and that no file has confirmed yet. */
  done: number;
  /** One of the open tasks is to erase what a card file must not hold. */
  holdsCardData: boolean;
  exposed: ExposedCounts;
  notChecked: number;
  /** How many of the items that were not checked were meant to be, and so may have a remedy. */
  missed: number;
  /** The dates to which the address look-ups of its current files were limited, where they were. */
  ranges: DateRange[];
  /** Open tasks with news since the audit that the user last looked at, which is `seen`. */
  new: number;
  /** How many of the `new` tasks are matches. */
  newMatches: number;
  seen: string;
  /** The last audit that brought news. */
  newIn: string;
  /** Matches among its main kind of item in its last few audits, oldest first. */
  trend: { matched: number; complete: boolean }[];
  /** When the export was read, and when it was last looked up in full. */
  readAt: string;
  checkedAt: string | null;
  /** Its look-ups are kept, so it can be re-checked without the file. */
  kept: boolean;
  /** The password manager whose program it is read from. Null for a file. */
  manager: Manager | null;
  intervalDays: number | null;
  /** What its interval calls for now. */
  due: 'recheck' | 'file' | null;
  marksToReview: number;
}

/** A row that a series holds at present, with its task. */
export interface SeriesEntry extends HeldRow {
  /** The worst that is known of the entry's password, or of the card or address. */
  verdict: Verdict;
  subject: Subject;
  /** The status of its task. */
  status: Status | null;
  priority: Priority;
}

export interface SearchResults {
  /** Those in a malware log first, and then the most urgent. */
  people: FoundPerson[];
  /** The first few hosts that hold the text, shortest first. */
  sites: string[];
  /** `person` is set where it was found by the address or the ID of one of `people`. */
  entries: (SeriesEntry & { person?: string })[];
  /** The list was cut short. */
  more: boolean;
}

/** One password that different logins use in more than one series. */
export interface SharedPassword {
  verdict: Verdict;
  entries: SeriesEntry[];
}

export interface NextStep {
  text: string;
  /** What doing it starts with. `auditId` is the audit concerned. */
  action: 'person' | 'changes' | 'open' | 'shared-passwords' | 'recheck' | 'new-file' | 'check-again';
  auditId?: string;
  person?: string;
}

export interface Overview {
  series: SeriesOverview[];
  /** Over the real series, or over the demos where there are only those. */
  exposed: ExposedCounts;
  /** The kinds of item for which a source has answered at all. For any other, a count of 0 would say nothing. */
  answered: ItemKind[];
  next: NextStep[];
  requests: RequestProgress[];
  sharedPasswords: SharedPassword[];
  /** Vaults audited under another data key than the newest, whose passwords cannot be compared with the others'. */
  notCompared: string[];
}

/** What re-checking one series gave. */
export interface Recheck {
  series: string;
  kind: AuditKind;
  /** The re-check of its latest whole file, or else of its last spot check. Null when none could start. */
  id: string | null;
  status: 'complete' | 'incomplete';
  /** Why it is incomplete, as a sentence. */
  cause: string | null;
  /** It had no look-ups to repeat, so only its sites were checked for breaches, and `id` is its latest audit. */
  sitesOnly?: true;
  /** What no earlier round of re-checks has told of, matches first. */
  new: Change[];
}

/** An audit's matches. A sum over the kinds would pass addresses off as passwords. */
export function matchesByKind({ items }: Totals): ExposedCounts {
  return {
    password: matchTotal(items.password),
    email: matchTotal(items.email),
    card: matchTotal(items.card),
  };
}

/** Such as "50 passwords and 44 addresses"; empty for none. */
export function describeExposed(exposed: ExposedCounts): string {
  return listed(
    ITEM_KINDS.filter((kind) => exposed[kind] > 0).map((kind) => countedItems(exposed[kind], kind)),
  );
}

/** Such as "50 passwords and 1 card are exposed". */
export function areExposed(exposed: ExposedCounts): string {
  return `${describeExposed(exposed)} ${sum(Object.values(exposed)) === 1 ? 'is' : 'are'} exposed`;
}

/** The overview's answer, and the sentences that qualify it. No zero is told as good news while answers are missing. */
export function describeOverview({
  series,
  exposed,
  answered,
}: Pick<Overview, 'exposed' | 'answered'> & {
  series: Pick<SeriesOverview, 'demo' | 'open' | 'notChecked' | 'missed' | 'incomplete' | 'ranges'>[];
}): {
  answer: string;
  detail: string;
} {
  const onlyDemos = series.every(({ demo }) => demo);
  const included = series.filter(({ demo }) => demo === onlyDemos);
  const open = sum(included.flatMap((one) => Object.values(one.open)));
  const urgent = sum(included.map((one) => one.open.urgent));
  const notChecked = sum(included.map((one) => one.notChecked));
  const total = sum(Object.values(exposed));
  const kinds = listed(answered.map((kind) => ITEM_KIND_WORDS[kind].many));

  const tasks = `${counted(open, 'task is', 'tasks are')} open${urgent > 0 ? `, ${formatCount(urgent)} of them to fix now` : ''}.`;
  const gaps = `${counted(notChecked, 'item was', 'items were')} not checked, and may be exposed.`;
  const incomplete = included.some((one) => one.incomplete);
  const isMissing = included.some(({ missed }) => missed > 0);
  const [answer = '', ...detail] = [
    total > 0 && `${areExposed(exposed)}.`,
    answered.length === 0 && 'Nothing has been checked for exposure yet.',
    open > 0 && tasks,
    isMissing ? gaps : incomplete && 'An audit is incomplete.',
    total === 0 && answered.length > 0 && `None of the ${kinds} that were checked is known to be exposed.`,
    // What was left out, as a vault's addresses are with no account, would otherwise lead for ever.
    !isMissing && notChecked > 0 && gaps,
    describeLimitedDates(included.flatMap(({ ranges }) => ranges)),
  ].flatMap((sentence) => sentence || []);
  return { answer, detail: detail.join(' ') };
}

export function describeRechecks(rechecks: Recheck[]): string {
  const news = rechecks.flatMap((recheck) => recheck.new);
  const incomplete = rechecks.filter(({ status }) => status === 'incomplete').length;
  const found =
    news.length > 0
      ? describeNew(news.filter(concernsMatch).length, news.length)
      : `nothing new${incomplete > 0 ? ' so far' : ''}`;
  const cause = rechecks.find((recheck) => recheck.cause)?.cause;
  const unfinished =
    incomplete > 0 ? ` ${counted(incomplete, 're-check is', 're-checks are')} incomplete. ${cause}` : '';
  const sitesOnly = rechecks.filter((recheck) => recheck.sitesOnly).length;
  const extent = sitesOnly > 0 ? ` (${formatCount(sitesOnly)} for breached sites alone)` : '';
  return `Re-checked ${counted(rechecks.length, 'series', 'series')}${extent}: ${found}.${unfinished}`;
}
