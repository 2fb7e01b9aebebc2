// A task is what needs doing about one login, card or address of a series. It lasts from audit to audit.
import type { Finding } from './findings.ts';
import { counted, formatCount } from './format.ts';
import { DECISION_WORDS, type DecisionInput } from './marks.ts';
import type { Remedy } from './remedies.ts';
import type { AuditKind } from './verdicts.ts';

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

export type OpenCounts = Record<Exclude<Priority, 'none'>, number>;

/** `decided` is by any decision but "done". `fixed` and `gone` are what a later file showed. */
export const STATUSES = ['open', 'unchanged', 'done', 'decided', 'fixed', 'gone'] as const;
export type Status = (typeof STATUSES)[number];

export const STATUS_WORDS: Record<Status, string> = {
  open: 'Open',
  unchanged: 'Marked done, but unchanged',
  done: 'Done',
  decided: 'Other decision',
  fixed: 'Confirmed fixed',
  gone: 'Gone from the file',
};

export function isOpenStatus(status: Status | null): boolean {
  return status === 'open' || status === 'unchanged';
}

/** `due` and `day` are days in UTC. */
export function isOverdue(status: Status | null, due: string | null, day: string): boolean {
  return isOpenStatus(status) && due !== null && due < day;
}

/** The problem still stands, whatever has been said of it. */
export function isOutstanding(status: Status | null): boolean {
  return status !== null && status !== 'fixed' && status !== 'gone';
}

/** `not-checked`: the other reasons have ended, but the password or card that is now in use has not been looked up. */
export type ReasonCode =
  | 'exposed'
  | 'dictionary'
  | 'possible'
  | Finding
  | 'malware'
  | 'site-breached'
  | 'address-exposed'
  | 'required'
  | 'not-checked';

/** What a task concerns. `file` is a card file itself, for what it should not hold. */
export type Subject = 'login' | 'card' | 'address' | 'file';

const EVENT_WORDS = {
  opened: 'Found',
  'reason-added': 'More was found',
  done: 'Marked done',
  unchanged: 'Still unchanged',
  decided: 'Decision recorded',
  withdrawn: 'Decision withdrawn',
  lapsed: 'Decision lapsed',
  fixed: 'Confirmed fixed',
  gone: 'Gone from the file',
  reopened: 'Reopened',
};

const WORDS = {
  status: STATUS_WORDS,
  decision: DECISION_WORDS,
  event: EVENT_WORDS,
  markDone: 'Mark done',
  markedDone: 'marked done',
};

const CARD_WORDS: typeof WORDS = {
  status: { ...STATUS_WORDS, done: 'Contacted', unchanged: 'Contacted, but unchanged' },
  decision: { ...DECISION_WORDS, done: 'Contacted' },
  event: { ...EVENT_WORDS, done: 'Contacted' },
  markDone: 'Mark contacted',
  markedDone: 'contacted',
};

const OWN_WORDS: Partial<Record<Subject | AuditKind, typeof WORDS>> = { card: CARD_WORDS, cards: CARD_WORDS };

/** A merchant cannot change a customer's card, so there "done" reads "Contacted". Takes a task's subject or an audit's kind. */
export function wordsFor(about?: Subject | AuditKind): typeof WORDS {
  return (about && OWN_WORDS[about]) ?? WORDS;
}

/** A decision's end date passes with neither an audit nor a person. */
export interface TaskEvent {
  at: string;
  event: keyof typeof EVENT_WORDS;
  auditId?: string;
  by?: string;
  /** The request whose making or withdrawal it comes from. */
  request?: number;
}

export function describeEvent(
  { event, request }: Pick<TaskEvent, 'event' | 'request'>,
  subject?: Subject,
): string {
  if (request === undefined || event === 'lapsed') return wordsFor(subject).event[event];
  return event === 'withdrawn' ? 'Request withdrawn' : 'Change required';
}

/** What every screen and report says of a task. A row that needs nothing done has a null status. */
export interface TaskFacts {
  status: Status | null;
  /** `none` unless it is open. */
  priority: Priority;
  reasons: ReasonCode[];
  /** Days, in UTC. Only an open task is due. */
  firstSeen: string | null;
  due: string | null;
  overdue: boolean;
  isNew: boolean;
  /** Weightiest first. */
  why: string[];
  /** What to do, in order. */
  remedies: Remedy[];
  /** The same in words. */
  actions: string[];
}

/** A task as it is now, without its row. Here `isNew` means since the series was last opened. */
export interface TaskSummary extends TaskFacts {
  id: string;
  series: string;
  kind: AuditKind;
  subject: Subject;
  demo: boolean;
  label: string;
  status: Status;
  history: TaskEvent[];
}

export interface Tally {
  /** Includes `unchanged` and `overdue`. */
  open: number;
  unchanged: number;
  overdue: number;
  done: number;
  decided: number;
  fixed: number;
  /** A card file's own task is among `done` or `unchanged`, which are then not all customers who were contacted. */
  isFileDone?: true;
}

export interface TaskProgress extends Tally {
  new: number;
  priorities: OpenCounts;
  /** By name, and last those with no owner. Empty when nothing has an owner. */
  owners: (Tally & { owner: string | null })[];
}

/** Such as "12 open (3 overdue), 5 done". */
export function describeTally(
  { open, unchanged, overdue, done, decided, fixed, isFileDone }: Tally,
  kind?: AuditKind,
): string {
  const { status } = wordsFor(isFileDone ? 'file' : kind);
  const some = (count: number, words: string): string[] =>
    count > 0 ? [`${formatCount(count)} ${words}`] : [];
  const among = [...some(overdue, 'overdue'), ...some(unchanged, status.unchanged.toLowerCase())].join('; ');
  return [
    `${formatCount(open)} open${among && ` (${among})`}`,
    ...some(done, status.done.toLowerCase()),
    ...(decided > 0 ? [counted(decided, 'other decision')] : []),
    ...some(fixed, 'confirmed fixed'),
  ].join(', ');
}

/** What a decision on some rows did. A null one withdrew theirs. */
export function describeDecided(
  count: number,
  decision: DecisionInput | null,
  about: Subject | AuditKind,
): string {
  if (count === 0) return decision ? 'Nothing there is open.' : 'Nothing there has a decision.';
  const what = decision ? `marked “${wordsFor(about).decision[decision.kind].toLowerCase()}”` : 'reopened';
  return `${counted(count, 'row')} ${what}.`;
}
