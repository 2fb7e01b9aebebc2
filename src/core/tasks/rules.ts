// The rules by which an audit or a decision changes a task. They are pure: docs/architecture.md outlines them.
import { FINDING_TYPES } from '../../shared/findings.ts';
import { claimsFix, type Decision, type PastDecision } from '../../shared/marks.ts';
import { isOutstanding, type ReasonCode } from '../../shared/tasks.ts';
import type { ItemKind, Verdict } from '../../shared/verdicts.ts';
import type { KnownExposure, Reason, Requirement } from '../kinds/ranking.ts';
import type { DecisionRecord } from '../store/decisions.ts';
import {
  callsForAction,
  decisionInForce,
  flaggedSecrets,
  rankTask,
  statedReasons,
  statusOf,
  type DatedReason,
  type Secret,
  type Task,
} from './task.ts';

/** Under keys that are held in memory, each audit has another. */
const KEYS_REMEMBERED = 3;
/** These count against a password again, should it come back, since an audit might not show them a second time. */
const REMEMBERED: ReasonCode[] = ['dictionary', 'malware', 'site-breached', 'required'];

/** What an audit shows of one password, card or address. */
export interface SeenSecret extends Pick<Secret, 'part' | 'card' | 'related'> {
  kind: ItemKind;
  verdict: Verdict;
  /** Empty unless the file holds the whole secret. */
  fingerprint: string;
  /** Its text was guessed, so it can show a match but not a change. */
  isGuess?: boolean;
  /** Its text was guessed when this very file was last read, so another reading is no change. */
  isReread?: boolean;
  reasons: Reason[];
  /** The reasons that the audit would have shown, had they held. */
  tested: ReasonCode[];
}

/** What an audit shows of one row. */
export type SeenRow = Pick<Task, 'subject' | 'title' | 'identity' | 'login'> & { secrets: SeenSecret[] };

export interface AuditContext {
  number: number;
  /** The audit that read the file, which for a re-check is an earlier one. */
  file: number;
  day: string;
  at: string;
  operator: string;
  keyId: string;
  hasLastingKey: boolean;
  isWhole: boolean;
}

/** A task with no reasons yet. */
export function blankTask(id: number, { secrets, ...row }: SeenRow, audit: AuditContext): Task {
  return {
    id,
    ...row,
    secrets: secrets.map((seen) => identified(blankSecret(seen), seen, audit)),
    peaks: [],
    newIn: 0,
  };
}

function blankSecret({ part, kind }: SeenSecret): Secret {
  return { part, kind, fingerprints: {}, keyId: '', reasons: [] };
}

function identified(secret: Secret, seen: SeenSecret, { keyId, hasLastingKey }: AuditContext): Secret {
  const known = secret.fingerprints[keyId];
  const fingerprint = seen.isGuess ? (known ?? seen.fingerprint) : seen.fingerprint;
  const others = Object.entries(secret.fingerprints).filter(([id]) => id !== keyId);
  return {
    ...secret,
    part: seen.part,
    fingerprints: fingerprint
      ? Object.fromEntries([...others, [keyId, fingerprint] as const].slice(-KEYS_REMEMBERED))
      : secret.fingerprints,
    keyId,
    isKeyTemporary: !hasLastingKey || undefined,
    card: seen.card?.last4
      ? { ...seen.card, brand: seen.card.brand || (secret.card?.brand ?? '') }
      : secret.card,
  };
}

/** A change has to be seen: in a card's brand or last four digits, or in the fingerprints of one data key. */
function compare(secret: Secret, seen: SeenSecret, keyId: string): 'same' | 'changed' | 'unknown' {
  if (secret.kind === 'email' || (seen.isReread && secret.part === seen.part)) return 'same';
  const differs = (name: 'brand' | 'last4'): boolean =>
    Boolean(secret.card?.[name] && seen.card?.[name] && secret.card[name] !== seen.card[name]);
  if (differs('brand') || differs('last4')) return 'changed';
  const known = secret.fingerprints[keyId];
  if (known && known === seen.fingerprint) return 'same';
  if (known && seen.fingerprint && !seen.isGuess) return 'changed';
  return secret.card?.last4 && seen.card?.last4 ? 'same' : 'unknown';
}

/** An unchanged secret first, so that two that swap places do not look changed. */
function pairSecrets(secrets: Secret[], seen: SeenSecret[], keyId: string): Map<Secret, SeenSecret> {
  const pairs = new Map<Secret, SeenSecret>();
  const left = new Set(seen);
  for (const fits of [
    (secret: Secret, one: SeenSecret) => compare(secret, one, keyId) === 'same',
    (secret: Secret, one: SeenSecret) => secret.part === one.part,
    () => true,
  ]) {
    for (const secret of secrets) {
      const partner = pairs.has(secret)
        ? undefined
        : [...left].find((one) => one.kind === secret.kind && fits(secret, one));
      if (partner && left.delete(partner)) pairs.set(secret, partner);
    }
  }
  return pairs;
}

/** An exposure keeps the age that it had when it was found, unless its details have changed. */
function withExposures(
  known: KnownExposure[] = [],
  found: KnownExposure[] = [],
  day: string,
): KnownExposure[] | undefined {
  const all = new Map(known.map((exposure) => [exposure.id, exposure]));
  for (const exposure of found) {
    const harm = all.get(exposure.id)?.harm;
    if (!harm || (harm !== exposure.harm && exposure.harm !== 'unknown'))
      all.set(exposure.id, { since: day, ...exposure });
  }
  return all.size > 0 ? [...all.values()] : undefined;
}

function withRequirements(known: Requirement[] = [], found: Requirement[] = []): Requirement[] | undefined {
  const added = found.filter(({ request }) => !known.some((one) => one.request === request));
  return known.length + added.length > 0 ? [...known, ...added] : undefined;
}

export function withReasons(
  kept: DatedReason[],
  found: Reason[],
  { day, isWhole }: Pick<AuditContext, 'day' | 'isWhole'>,
): DatedReason[] {
  const all = new Map(kept.map((reason) => [reason.code, reason]));
  for (const reason of found) {
    const known = all.get(reason.code);
    // A spot check sees only some of the entries that share a password.
    if (known?.sharedBy && !isWhole) continue;
    const exposures = withExposures(known?.exposures, reason.exposures, day);
    const requirements = withRequirements(known?.requirements, reason.requirements);
    all.set(reason.code, { ...known, ...reason, exposures, requirements, since: known?.since ?? day });
  }
  return [...all.values()];
}

/** The codes, exposures and requests of these reasons: what is news when it appears, and what a decision has to cover. */
export function problemsOf(reasons: Reason[]): string[] {
  return statedReasons(reasons)
    .filter(({ code }) => code !== 'not-checked')
    .flatMap(({ code, exposures = [], requirements = [] }) => [
      code,
      ...exposures.map(({ id }) => id),
      ...requirements.map(({ request }) => `request ${request}`),
    ]);
}

export function isCovered({ reasons, related = [] }: Secret, covers: string[]): boolean {
  return [...problemsOf(reasons), ...related].every((problem) => covers.includes(problem));
}

export function asRecorded(decision: Omit<Decision, 'lapsed'>): Omit<Decision, 'lapsed'> {
  const { kind, owner, reason, until, approver, ticket, decidedAt, decidedBy } = decision;
  return {
    kind,
    owner,
    reason,
    until,
    ...(approver && { approver }),
    ...(ticket && { ticket }),
    decidedAt,
    decidedBy,
  };
}

export function withoutDecision(
  secret: Secret,
  ending: Pick<PastDecision, 'ended' | 'endedAt' | 'endedBy'>,
): Secret {
  const { decision, pastDecisions = [] } = secret;
  if (!decision) return secret;
  const past = ending.endedAt
    ? [...pastDecisions, { ...asRecorded(decision), ...ending }]
    : secret.pastDecisions;
  return { ...secret, decision: undefined, isReplacement: undefined, pastDecisions: past };
}

export function withLapse(secret: Secret, lapsed: Decision['lapsed']): Secret {
  const { decision } = secret;
  // A lapse is final, except that one for lack of the data key can be undone, and "unchanged" can become "changed".
  const isOver = decision?.lapsed === 'ended' || decision?.lapsed === 'changed';
  if (!decision || isOver || (decision.lapsed === 'unchanged' && lapsed !== 'changed')) return secret;
  return { ...secret, decision: { ...decision, lapsed } };
}

interface Outcome {
  secret: Secret;
  isNews: boolean;
  /** What counted against the password that it replaced. */
  former?: NonNullable<Task['former']>[0];
}

function afterSeeing(task: Task, before: Secret, seen: SeenSecret, audit: AuditContext): Outcome {
  const change = task.subject === 'file' ? 'same' : compare(before, seen, audit.keyId);
  const isChanged = change === 'changed';
  const isFound = (code: ReasonCode): boolean => seen.reasons.some((reason) => reason.code === code);
  // A reason ends only on evidence: the secret has changed, or a file that could show the reason does not.
  const kept = before.reasons.filter(({ code }) =>
    isChanged ? code in FINDING_TYPES && isFound(code) : isFound(code) || !seen.tested.includes(code),
  );
  const returned =
    task.former?.flatMap((one) => (one.fingerprint === seen.fingerprint ? one.reasons : [])) ?? [];
  const reasons = withReasons(kept, [...returned, ...seen.reasons], audit).filter(
    ({ code }) => code !== 'not-checked',
  );
  const toAct = (all: DatedReason[]): DatedReason[] =>
    all.filter((reason) => callsForAction(task.subject, reason));
  const isClear = seen.verdict === 'not-found' || (!isChanged && before.isClear);
  if (!isClear && toAct(reasons).length === 0 && toAct(before.reasons).length > 0)
    reasons.push(
      kept.find(({ code }) => code === 'not-checked') ?? { code: 'not-checked', since: audit.day },
    );

  const related = [...new Set([...(before.related ?? []), ...(seen.related ?? [])])];
  let secret: Secret = {
    ...identified(isChanged ? { ...before, fingerprints: {}, card: undefined } : before, seen, audit),
    reasons,
    related: related.length > 0 ? related : undefined,
    isClear: isClear || undefined,
    isGone: undefined,
  };
  const { decision } = before;
  if (decision) {
    const isOver = isClear && (toAct(before.reasons).length > 0 ? toAct(reasons) : reasons).length === 0;
    // An address stays in an exposure whatever its owner does, so no file can put "done" to the test.
    const isTested = secret.kind !== 'email' && audit.file > decision.newestAudit;
    if (isOver)
      secret = withoutDecision(secret, { ended: 'closed', endedAt: audit.at, endedBy: audit.operator });
    else if (isChanged)
      secret = { ...withLapse(secret, 'changed'), isReplacement: claimsFix(decision) || undefined };
    else if (secret.kind === 'password' && decision.keyId !== audit.keyId)
      secret = withLapse(secret, 'unverified');
    else if (decision.kind === 'done' && isTested && change === 'same')
      secret = withLapse(secret, 'unchanged');
    else secret = withLapse(secret, isCovered(secret, decision.covers) ? null : 'changed');
  }

  const known = problemsOf(toAct(kept));
  const remembered = before.reasons.filter(({ code }) => REMEMBERED.includes(code));
  return {
    secret,
    isNews: problemsOf(toAct(reasons)).some((problem) => !known.includes(problem)),
    former:
      isChanged && remembered.length > 0
        ? { fingerprint: before.fingerprints[audit.keyId] ?? '', reasons: remembered }
        : undefined,
  };
}

/** Dates the task and notes its news, once its secrets are up to date. */
function settled(before: Task, after: Task, isNews: boolean, audit: AuditContext): Task {
  const flagged = flaggedSecrets(after);
  if (flagged.length === 0) return after;
  const wasOutstanding = before.peaks.length > 0 && isOutstanding(statusOf(before));
  // A task whose row only left the file for a while keeps its age.
  const goesOn = wasOutstanding || (statusOf(before) === 'gone' && !isNews);
  const peaks = goesOn ? before.peaks : [];
  const { points } = rankTask(after);
  return {
    ...after,
    peaks: points > (peaks.at(-1)?.[1] ?? -1) ? [...peaks, [audit.day, points]] : peaks,
    newIn: isNews || !wasOutstanding ? audit.number : before.newIn,
  };
}

/** The task as a file that holds its row leaves it. */
export function afterAudit(task: Task, { secrets: seen, ...row }: SeenRow, audit: AuditContext): Task {
  const present = seen.filter(({ verdict }) => verdict !== 'skipped');
  const pairs = pairSecrets(task.secrets, present, audit.keyId);
  // A field that could not be read may hold any of the entry's secrets.
  const showsAll = audit.isWhole && !present.some(({ part }) => part.endsWith('.unread'));
  const paired = new Set(pairs.values());
  const outcomes = [
    ...task.secrets.map((secret): Outcome => {
      const partner = pairs.get(secret);
      if (partner) return afterSeeing(task, secret, partner, audit);
      return { secret: showsAll ? { ...secret, isGone: true } : secret, isNews: false };
    }),
    ...present
      .filter((one) => !paired.has(one))
      .map((one) => afterSeeing(task, blankSecret(one), one, audit)),
  ];
  const former = [...(task.former ?? []), ...outcomes.flatMap((outcome) => outcome.former ?? [])];
  const after = {
    ...task,
    ...row,
    secrets: outcomes.map(({ secret }) => secret),
    former: former.length > 0 ? former : undefined,
  };
  return settled(
    task,
    after,
    outcomes.some(({ isNews }) => isNews),
    audit,
  );
}

/** The task as a whole file that lacks its row leaves it. */
export function afterAbsence(task: Task): Task {
  return { ...task, secrets: task.secrets.map((secret) => ({ ...secret, isGone: true })) };
}

/**
 * The task with what was found somewhere else than in its own latest row: in an older file, or in another entry or
 * series. That can only add a reason to a secret which is still in use.
 */
export function afterFinding(task: Task, seen: SeenSecret[], audit: AuditContext): Task {
  let isNews = false;
  const secrets = task.secrets.map((before) => {
    const same = seen.find((one) => one.kind === before.kind && compare(before, one, audit.keyId) === 'same');
    const found = same?.reasons.filter(({ code }) => !(code in FINDING_TYPES)) ?? [];
    if (before.isGone || found.length === 0) return before;
    const known = problemsOf(before.reasons);
    const reasons = withReasons(before.reasons, found, audit).filter(({ code }) => code !== 'not-checked');
    isNews ||= problemsOf(reasons).some((problem) => !known.includes(problem));
    const secret = { ...before, reasons };
    return secret.decision && !isCovered(secret, secret.decision.covers)
      ? withLapse(secret, 'changed')
      : secret;
  });
  return settled(task, { ...task, secrets }, isNews, audit);
}

/** The task once the decisions whose end dates are before this day have lapsed. */
export function onDay(task: Task, day: string): Task {
  const hasEnded = (secret: Secret): boolean => (decisionInForce(secret)?.until ?? day) < day;
  if (!task.secrets.some(hasEnded)) return task;
  return {
    ...task,
    secrets: task.secrets.map((secret) => (hasEnded(secret) ? withLapse(secret, 'ended') : secret)),
  };
}

/** The task's secret that an item stands for, and whether it has changed since. */
export function secretOf(
  task: Task,
  seen: SeenSecret,
  keyId: string,
): { secret?: Secret; isChanged: boolean } {
  const [secret] = pairSecrets(task.secrets, [seen], keyId).keys();
  return { secret, isChanged: secret !== undefined && compare(secret, seen, keyId) === 'changed' };
}

/** `seen` is the item that was decided on. Without it, the decision is on all that the task has flagged. */
export function afterDecision(task: Task, seen: SeenSecret | undefined, record: DecisionRecord): Task {
  const { input, at, by, newestAudit, keyId } = record;
  const chosen = seen && secretOf(task, seen, keyId);
  const isChanged = chosen?.isChanged || record.fingerprint === null;
  const secrets = task.secrets.map((before) => {
    // What was said of an earlier secret is listed, but must not displace what was said of the present one.
    if ((chosen && chosen.secret !== before) || (isChanged && decisionInForce(before))) return before;
    const secret = withoutDecision(before, {
      ended: input ? 'replaced' : 'withdrawn',
      endedAt: at,
      endedBy: by,
    });
    if (!input) return secret;
    const ofSite = secret.reasons.filter(({ code }) => code === 'site-breached');
    const related = record.coversRelated ? [...(secret.related ?? []), ...problemsOf(ofSite)] : [];
    const covers = [...record.covers, ...related];
    const lapsed = isChanged || !isCovered(secret, covers) ? ('changed' as const) : null;
    const decision = {
      ...asRecorded({ ...input, decidedAt: at, decidedBy: by }),
      lapsed,
      covers,
      newestAudit,
      keyId,
    };
    return { ...secret, decision };
  });
  return { ...task, secrets };
}
