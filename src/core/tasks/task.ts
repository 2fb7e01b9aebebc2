// What is stored of a task, and what follows from it.
import { daysBetween } from '../../shared/days.ts';
import { dueDay, type Policy } from '../../shared/deadlines.ts';
import { isInForce, type Decision, type Marks, type PastDecision } from '../../shared/marks.ts';
import { type Priority, type ReasonCode, type Status, type Subject } from '../../shared/tasks.ts';
import type { ItemKind } from '../../shared/verdicts.ts';
import { rankAddress } from '../kinds/addresses/advice.ts';
import { rankCard, rankFile } from '../kinds/cards/advice.ts';
import {
  priorityOf,
  REQUIRED_POINTS,
  scaled,
  weightOf,
  type KnownExposure,
  type Factors,
  type Flagged,
  type Ranking,
  type Reason,
  type Requirement,
} from '../kinds/ranking.ts';
import { rankLogin } from '../kinds/vault/advice.ts';
import { unlockingOf, type Unlocking } from '../kinds/vault/known-sites.ts';
import { loginHost } from '../kinds/vault/sites.ts';
import { appliedMarks, type EntryTargets } from '../series/marks.ts';
import type { Pairable } from '../series/pairing.ts';
import type { DecisionRecord } from '../store/decisions.ts';
import type { Minor } from '../store/entries.ts';

export interface DatedReason extends Reason {
  /** The day on which it was first seen. */
  since: string;
}

export type TaskDecision = Decision & Pick<DecisionRecord, 'covers' | 'newestAudit' | 'keyId'>;

/** A password, a card or an address. A login can have several, and each has its own reasons and decision. */
export interface Secret {
  /** Its place in its entry, such as `password.0`. Empty outside a vault. */
  part: string;
  kind: ItemKind;
  /** By the ID of each data key that it was seen under. */
  fingerprints: Record<string, string>;
  /** The key that it was last seen under. */
  keyId: string;
  /** The key that it was last seen under was held in memory only. */
  isKeyTemporary?: true;
  card?: { brand: string; last4: string };
  reasons: DatedReason[];
  /** The exposures of its login's addresses, whether or not they give a reason. */
  related?: string[];
  /** The secret has been looked up, and was not found. */
  isClear?: true;
  /** A whole file no longer holds it. */
  isGone?: true;
  /** The secret has replaced one that was marked as put right. */
  isReplacement?: true;
  decision?: TaskDecision;
  /** Oldest first. */
  pastDecisions?: PastDecision[];
}

export interface Task {
  id: number;
  subject: Subject;
  title: string;
  /** Pairs it with a row, once no current file holds it. */
  identity: Pairable;
  login?: { hasOneTimeCode: boolean; minor?: Minor; targets: EntryTargets };
  secrets: Secret[];
  /** Passwords that it once had, with what would count against them if they came back. */
  former?: { fingerprint: string; reasons: DatedReason[] }[];
  /** Each day on which its points reached a new height, before marks scale them. Empty if it was never opened. */
  peaks: [day: string, points: number][];
  /** `peaks` as they were when a request opened it, for when that is withdrawn. */
  peaksBeforeRequest?: Task['peaks'];
  /** The workspace's own deadlines that bear on it. */
  policies?: Policy[];
  /** The last audit that opened it or found more. */
  newIn: number;
}

const LESSER_MATCHES: ReasonCode[] = ['dictionary', 'possible'];

/** The reasons that are worth stating: a lesser match adds nothing to a proven one. */
export function statedReasons<One extends Reason>(reasons: One[]): One[] {
  if (!reasons.some(({ code }) => code === 'exposed')) return reasons;
  return reasons.filter(({ code }) => !LESSER_MATCHES.includes(code));
}

/** A finding on a customer's card, such as its having expired, is noted but is no task by itself. */
export function callsForAction(subject: Subject, { code }: Reason): boolean {
  return subject !== 'card' || code === 'exposed' || code === 'possible' || code === 'not-checked';
}

function isFlagged({ subject }: Task, { reasons }: Secret): boolean {
  return reasons.some((reason) => callsForAction(subject, reason));
}

/** The secrets that something has to be done about. */
export function flaggedSecrets(task: Task): Secret[] {
  return task.secrets.filter((secret) => !secret.isGone && isFlagged(task, secret));
}

export function requirementsOf(holders: { reasons: Reason[] }[]): Requirement[] {
  return holders.flatMap(({ reasons }) => reasons.flatMap(({ requirements = [] }) => requirements));
}

export function decisionInForce({ decision }: Secret): TaskDecision | undefined {
  return isInForce(decision ?? null) ? decision : undefined;
}

/** Null for a task that was never opened, and exists only for a decision that no longer holds. */
export function statusOf(task: Task): Status | null {
  const flagged = flaggedSecrets(task);
  if (flagged.length === 0 && task.peaks.length > 0)
    return task.secrets.some((secret) => isFlagged(task, secret)) ? 'gone' : 'fixed';
  const secrets =
    flagged.length > 0 ? flagged : task.secrets.filter((one) => !one.isGone && decisionInForce(one));
  if (secrets.length === 0) return null;
  if (secrets.some(({ decision }) => decision?.lapsed === 'unchanged')) return 'unchanged';
  if (!secrets.every(decisionInForce)) return 'open';
  return secrets.some(({ decision }) => decision?.kind === 'done') ? 'done' : 'decided';
}

/** The earliest end date among its decisions in force. */
export function decidedUntil({ secrets }: Task): string | null {
  return secrets.flatMap((secret) => decisionInForce(secret)?.until ?? []).sort()[0] ?? null;
}

/** The malware logs behind one of its reasons, each with its age on `day`. An undated one ages from when it was found. */
export function malwareLogsOf(
  task: Task,
  code: ReasonCode,
  day: string,
): (KnownExposure & { days: number })[] {
  return flaggedSecrets(task)
    .flatMap(({ reasons }) => reasons.find((reason) => reason.code === code)?.exposures ?? [])
    .filter(({ harm }) => harm === 'malware')
    .map((log) => ({ ...log, days: (log.days ?? 0) + daysBetween(log.since ?? day, day) }));
}

const RANKERS: Record<Subject, (flagged: Flagged[], factors: Factors) => Ranking> = {
  login: rankLogin,
  card: rankCard,
  address: rankAddress,
  file: rankFile,
};

export function markFactors({ login }: Task, marks: Map<string, Marks>): Factors {
  if (!login || marks.size === 0) return {};
  const { critical, inScope } = appliedMarks(marks, login.targets);
  return { critical, outOfScope: !inScope };
}

export function rankSubject(subject: Subject, flagged: Flagged[], factors: Factors = {}): Ranking {
  return RANKERS[subject](flagged, factors);
}

export function rankTask(task: Task, factors: Factors = {}): Ranking {
  const flagged = task.secrets
    .filter(({ isGone }) => !isGone)
    .map((secret) => ({
      kind: secret.kind,
      reasons: statedReasons(secret.reasons),
      decided: decisionInForce(secret)?.kind,
    }));
  const { hasOneTimeCode, minor } = task.login ?? {};
  return rankSubject(task.subject, flagged, { ...factors, hasOneTimeCode, ...(minor && { [minor]: true }) });
}

/** What its account opens the way to, if that puts it first in its priority. */
export function unlockedBy({ login, identity: { site } }: Task): Unlocking | undefined {
  return site && !login?.minor ? unlockingOf(loginHost(site)) : undefined;
}

/** A request can open thousands of tasks at once, and gives them no points to add up. */
function pointsOf(task: Task, factors: Factors): number {
  const isOnlyRequired = task.secrets.every(({ reasons }) =>
    reasons.every(({ code }) => code === 'required'),
  );
  return isOnlyRequired ? 0 : rankTask(task, factors).points;
}

export interface Urgency {
  weight: number;
  /** The priority and due day as they would be with no decision, and null when there is nothing to do. */
  priority: Exclude<Priority, 'none'> | null;
  due: string | null;
}

/** The due day is the earliest that any of its priorities has called for, so no audit can move it later. */
export function urgencyOf(task: Task, factors: Factors, own = pointsOf(task, factors)): Urgency {
  if (flaggedSecrets(task).length === 0) return { weight: 0, priority: null, due: null };
  const required = requirementsOf(flaggedSecrets(task));
  const points = Math.max(own, ...required.map(({ priority }) => REQUIRED_POINTS[priority]));
  // A request opens a task with no points. Its own deadline holds until the task closes, even once the password is new.
  const [opened = ''] = task.peaks[0] ?? [];
  const met = (task.former ?? []).map(({ reasons }) => ({
    reasons: reasons.filter(({ since }) => since >= opened),
  }));
  const days = task.peaks
    .filter(([, peak]) => peak > 0 || required.length === 0)
    .map(([day, peak]) => dueDay(day, priorityOf(scaled(peak, factors)), task.policies))
    .concat([...required, ...requirementsOf(met)].map(({ due }) => due));
  const weight = weightOf(points, unlockedBy(task) !== undefined);
  return { weight, priority: priorityOf(points), due: days.sort()[0] ?? null };
}
