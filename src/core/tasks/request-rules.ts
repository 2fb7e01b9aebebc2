// What making and withdrawing a request does to a task. From then on, `required` is a reason like any other.
import type { Reason } from '../kinds/ranking.ts';
import { dayOf } from '../../shared/days.ts';
import type { RequestProgress } from '../../shared/requests.ts';
import type { DecisionRecord } from '../store/decisions.ts';
import type { StoredRequest } from '../store/requests.ts';
import {
  isCovered,
  secretOf,
  withLapse,
  withoutDecision,
  withReasons,
  type AuditContext,
  type SeenSecret,
} from './rules.ts';
import { decisionInForce, flaggedSecrets, requirementsOf, statusOf, type Secret, type Task } from './task.ts';

/** `seen` is the item of `audit` that the record is on. That is another audit's item once its own is deleted or moved. */
export function afterRequest(
  task: Task,
  seen: SeenSecret,
  audit: Pick<AuditContext, 'file' | 'keyId'>,
  record: DecisionRecord,
  { number, due, priority, at }: StoredRequest,
): Task {
  const { secret } = secretOf(task, seen, audit.keyId);
  if (!secret) return task;
  const when = { day: dayOf(at), isWhole: true };
  const reasonWith = (overrules?: string): Reason => ({
    code: 'required',
    requirements: [{ request: number, due, priority, overrules }],
  });

  const fingerprint = record.request?.fingerprint ?? '';
  const present = secret.fingerprints[record.keyId];
  const isOther = Boolean(fingerprint && present && present !== fingerprint);
  const former = isOther
    ? [...(task.former ?? []), { fingerprint, reasons: withReasons([], [reasonWith()], when) }]
    : task.former;
  // Only a file that was read after the request can show that it was met.
  if (isOther && audit.file > record.newestAudit && !seen.isGuess) return { ...task, former };

  const reasons = withReasons(secret.reasons, [reasonWith(decisionInForce(secret)?.decidedAt)], when);
  const isOpen = flaggedSecrets(task).length > 0;
  return {
    ...task,
    former,
    secrets: task.secrets.map((one) => (one === secret ? withLapse({ ...one, reasons }, 'changed') : one)),
    peaks: isOpen ? task.peaks : [[when.day, 0]],
    peaksBeforeRequest: isOpen || task.peaks.length === 0 ? task.peaksBeforeRequest : task.peaks,
  };
}

export function holdsRequest({ secrets, former = [] }: Task, number: number): boolean {
  return requirementsOf([...secrets, ...former]).some(({ request }) => request === number);
}

function without<One extends Reason>(reasons: One[], number: number): One[] {
  return reasons.flatMap((reason) => {
    if (!reason.requirements) return reason;
    const requirements = reason.requirements.filter(({ request }) => request !== number);
    return requirements.length > 0 ? { ...reason, requirements } : [];
  });
}

/** A task that only the request had opened goes back to what it was. Nothing was fixed, so it must not say so. */
export function afterWithdrawal(task: Task, { number, withdrawnAt, withdrawnBy }: StoredRequest): Task {
  function released(before: Secret): Secret {
    const requirement = requirementsOf([before]).find(({ request }) => request === number);
    if (!requirement) return before;
    const secret = { ...before, reasons: without(before.reasons, number) };
    const { decision } = secret;
    if (secret.reasons.length === 0)
      return withoutDecision(secret, {
        ended: 'withdrawn',
        endedAt: withdrawnAt ?? '',
        endedBy: withdrawnBy ?? '',
      });
    // "Done" stays lapsed, since a file may have put it to the test meanwhile.
    const comesBack =
      decision?.lapsed === 'changed' &&
      decision.kind !== 'done' &&
      decision.decidedAt === requirement.overrules &&
      decision.keyId === secret.keyId &&
      isCovered(secret, decision.covers);
    return comesBack ? { ...secret, decision: { ...decision, lapsed: null } } : secret;
  }

  const former = task.former
    ?.map((one) => ({ ...one, reasons: without(one.reasons, number) }))
    .filter(({ reasons }) => reasons.length > 0);
  const after = { ...task, secrets: task.secrets.map(released), former: former?.length ? former : undefined };
  const isEmptied = statusOf(task) !== 'fixed' && statusOf(after) === 'fixed';
  return isEmptied
    ? { ...after, peaks: task.peaksBeforeRequest ?? [], peaksBeforeRequest: undefined }
    : after;
}

type RequestOutcome = 'unchanged' | 'changed' | 'gone';

/** How far the task has got with each request that it holds, by number. */
export function requestOutcomesOf(task: Task): Map<number, RequestOutcome> {
  const marked = (
    holders: Parameters<typeof requirementsOf>[0],
    outcome: RequestOutcome,
  ): [number, RequestOutcome][] => requirementsOf(holders).map(({ request }) => [request, outcome]);
  // The last that applies counts.
  return new Map([
    ...marked(task.former ?? [], 'changed'),
    ...marked(task.secrets, 'gone'),
    ...marked(flaggedSecrets(task), 'unchanged'),
  ]);
}

export type RequestTally = Pick<RequestProgress, 'logins' | RequestOutcome | 'overdue'>;

/** Only a changed password meets a request, so it is overdue even where its tasks are marked as done. */
export function tallyRequest(outcomes: RequestOutcome[], due: string, today: string): RequestTally {
  const counts = { changed: 0, unchanged: 0, gone: 0 };
  for (const outcome of outcomes) counts[outcome]++;
  return { logins: outcomes.length, ...counts, overdue: counts.unchanged > 0 && due < today };
}
