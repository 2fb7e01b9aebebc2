// Tasks follow from a series' audits and decisions, in order. Whatever changes those, from a new audit to a deleted one,
// takes the tasks back to that step and applies all that remains from there.
import type { Extent } from '../../shared/audits.ts';
import { daysSince } from '../../shared/days.ts';
import { canHold, KIND_FACTS } from '../../shared/kinds.ts';
import { isOutstanding } from '../../shared/tasks.ts';
import { extentOf, inputFingerprint } from '../series/extent.ts';
import { currentFiles } from '../series/history.ts';
import { storedSample } from '../series/overlap.ts';
import {
  auditsByNumber,
  auditsOfSeries,
  markUnapplied,
  saveApplied,
  skipAuditNumbers,
  type StoredAudit,
} from '../store/audits.ts';
import { inTransaction, type Db } from '../store/database.ts';
import { decisionsAfter, deleteDecisionsUpTo, type StoredDecision } from '../store/decisions.ts';
import { exposedSecrets, kindsFoundBy, recordExposed } from '../store/exposed-secrets.ts';
import { readRequests } from '../store/requests.ts';
import { readPolicies } from '../store/policies.ts';
import { allSeries, requestReplay, updateSeries, type StoredSeries } from '../store/series.ts';
import { laterChecks } from '../store/site-breaches.ts';
import { auditStep, decisionStep, rewindTasks } from '../store/tasks.ts';
import { applyAudit, type SeriesStep } from './apply-audit.ts';
import { applyBreaches } from './apply-breaches.ts';
import { applyDecisions, applyWithdrawal, placeDecisions } from './apply-decisions.ts';
import { applyExposed } from './apply-exposed.ts';
import { openTaskSet, type Cause, type TaskSet } from './task-set.ts';
import { statusOf } from './task.ts';

/** Applies an audit that has stopped to the tasks. Call it in the transaction that saves the audit. */
export function takeInAudit(db: Db, audit: StoredAudit): void {
  recordExposed(db, audit.number);
  markUnapplied(db, audit.number);
  requestReplayAfter(db, audit);
  updateTasks(db);
}

/** The audit's own series, and any other that could hold a secret which the audit was the first to find exposed. */
export function seriesAffectedBy(db: Db, audit: StoredAudit): StoredSeries[] {
  const found = kindsFoundBy(db, audit.number);
  return allSeries(db).filter(
    ({ number, kind }) => number === audit.seriesNumber || found.some((item) => canHold(kind, item)),
  );
}

export function requestReplayAfter(db: Db, audit: StoredAudit): void {
  for (const { number } of seriesAffectedBy(db, audit)) requestReplay(db, number, auditStep(audit.number));
}

/** Makes the tasks as they stood after this audit, with its decisions, the state from which any later replay starts. */
export function freezeTasks(db: Db, { number, replayFloor }: StoredSeries, audit: number): void {
  updateSeries(db, number, 'replay_floor', Math.max(replayFloor, auditStep(audit + 1)));
  deleteDecisionsUpTo(db, number, audit);
  // A decision follows the newest audit, and can be undone only if that is after the floor.
  skipAuditNumbers(db, audit + 1);
}

/** Replays every series that awaits it, as all do after an upgrade. */
export function updateTasks(db: Db): void {
  if (db.readonly || !db.prepare('SELECT 1 FROM series WHERE replay_from IS NOT NULL').get()) return;
  inTransaction(db, () => {
    for (const series of allSeries(db)) if (series.replayFrom !== null) replay(db, series, series.replayFrom);
  });
}

function replay(db: Db, series: StoredSeries, requested: number): void {
  // An audit that is being resumed still counts with what it had found.
  const audits = auditsOfSeries(db, series.number)
    .filter(({ imported, state, extent }) => imported && (state !== 'running' || extent !== null))
    .reverse();
  const firstPlaced = placeDecisions(db, series.number, audits);
  const changed = Math.min(requested, decisionStep(firstPlaced ?? Infinity));
  const from = Math.max(changed, series.replayFloor);
  rewindTasks(db, series.number, from);
  const decisions = decisionsAfter(db, series.number, Math.floor(from / 2));
  for (const [demo, own] of Map.groupBy(audits, (audit) => audit.demo))
    replayFrom(
      db,
      series,
      own,
      { from, changed },
      decisions.filter((decision) => decision.demo === Number(demo)),
    );
  updateSeries(db, series.number, 'replay_from', null);
}

/**
 * `audits` are all demos or all real, and oldest first. `changed` is the first step that is different now. It is before
 * `from` where retention or erasure has made those steps final, and then what remains of them is applied on top.
 */
function replayFrom(
  db: Db,
  series: StoredSeries,
  audits: StoredAudit[],
  { from, changed }: { from: number; changed: number },
  decisions: StoredDecision[],
): void {
  const [{ seriesNumber, demo, kind }] = audits as [StoredAudit];
  const tasks = openTaskSet(db, { seriesNumber, demo });
  const exposed = exposedSecrets(db, demo, KIND_FACTS[kind].items);
  const found = Map.groupBy(
    exposed.filter(({ audit }) => auditStep(audit) >= changed),
    ({ audit }) => audit,
  );
  const finders = new Map(auditsByNumber(db, [...found.keys()]).map((audit) => [audit.number, audit]));
  const isDue = (audit: StoredAudit): boolean => auditStep(audit.number) >= from || !audit.isApplied;
  const due = new Map(audits.filter(isDue).map((audit) => [audit.number, audit]));
  const history = audits.filter(({ number, extent }) => auditStep(number) < from && extent !== null);
  const decided = Map.groupBy(decisions, ({ afterAudit }) => afterAudit);
  const checks = laterChecks(db, { seriesNumber, demo }).filter(({ number }) => auditStep(number) >= from);
  const withdrawn = new Map(
    [...readRequests(db).values()].flatMap((request) =>
      request.withdrawnIn && canHold(kind, 'password') && auditStep(request.withdrawnIn) >= from
        ? [[request.withdrawnIn, request] as const]
        : [],
    ),
  );
  const redated = new Map(
    readPolicies(db).flatMap(({ afterAudit, since }) =>
      decisionStep(afterAudit) >= from ? [[afterAudit, since] as const] : [],
    ),
  );

  function stepOf({ number, id, startedAt }: { number: number; id?: string; startedAt: string }): SeriesStep {
    // An audit from before the replay's start, which retention has set, becomes part of the starting state.
    const cause = { step: Math.max(auditStep(number), from - 1), at: startedAt, auditId: id };
    return { db, tasks, cause, files: currentFiles(history).map(({ latest }) => latest) };
  }

  const numbers = [
    ...due.keys(),
    ...finders.keys(),
    ...decided.keys(),
    ...withdrawn.keys(),
    ...redated.keys(),
    ...checks.map(({ number }) => number),
  ];
  for (const number of [...new Set(numbers)].sort((one, other) => one - other)) {
    const audit = due.get(number);
    if (audit) {
      const earlier = history.filter((other) => other !== audit);
      audit.extent = extentInSeries(db, series, earlier, audits, audit);
      const step = stepOf(audit);
      // On top of final steps, the tasks may have moved on from the file's own rows, and are paired with them afresh.
      if (auditStep(number) < from)
        step.files = step.files.filter(({ firstAudit }) => firstAudit !== audit.firstAudit);
      applyAudit(
        step,
        audit,
        exposed.filter((secret) => secret.audit < number),
      );
      audit.newsAfter = newsAfter(earlier, audit, () => tasks.all().some(({ newIn }) => newIn === number));
      saveApplied(db, audit);
      if (!history.includes(audit)) history.push(audit);
    }
    const finder = finders.get(number);
    if (finder) applyExposed(stepOf(finder), finder, found.get(number) ?? []);
    const check = checks.find((one) => one.number === number);
    if (check) applyBreaches(stepOf({ number, startedAt: check.at }), check);
    const request = withdrawn.get(number);
    if (request) applyWithdrawal(tasks, request);
    const following = decided.get(number);
    if (following) applyDecisions(db, tasks, audits, following);
    // A decision whose own file has left is moved to one that was read after it, and that file must put it to the test.
    const moved = new Set(
      following?.flatMap(({ file, record }) => (file && file > record.newestAudit ? file : [])),
    );
    for (const { latest } of moved.size > 0 ? currentFiles(history) : []) {
      if (!moved.has(latest.firstAudit)) continue;
      const step = stepOf(latest);
      step.cause.step = decisionStep(number);
      applyAudit(
        step,
        latest,
        exposed.filter((secret) => secret.audit <= number),
      );
    }
    const since = redated.get(number);
    if (since) applyPolicy(tasks, { step: decisionStep(number), at: since });
  }
}

/** Gives open tasks their new deadlines. Any update works those out, so an empty one is enough. */
function applyPolicy(tasks: TaskSet, cause: Cause): void {
  for (const task of tasks.all())
    if (isOutstanding(statusOf(task)))
      tasks.update(
        task,
        cause,
        (same) => same,
        () => [],
      );
  tasks.save();
}

function extentInSeries(
  db: Db,
  series: StoredSeries,
  history: StoredAudit[],
  all: StoredAudit[],
  audit: StoredAudit,
): Extent {
  const { firstAudit, extent, whole } = audit;
  // The files that it was judged against may have been removed since.
  if (extent && series.replayFloor > 0) return extent;
  if (history.some((other) => other.extent === 'whole' && other.firstAudit > firstAudit)) return 'older';
  const sameFile = history.find((other) => other.firstAudit === firstAudit);
  if (sameFile?.extent) return sameFile.extent;
  // An earlier file may be left only as its later re-checks.
  const seen = new Set(history.map((other) => other.firstAudit));
  const earlier = [
    ...history,
    ...all.filter((other) => other.extent !== null && !seen.has(other.firstAudit)),
  ].filter((other) => other.firstAudit < firstAudit);
  const sample = (): ReturnType<typeof storedSample> => storedSample(db, audit.number);
  return extentOf(db, series, earlier, { files: audit.files, whole, sample });
}

/** The latest file again within a day, with nothing more found, keeps the news of the audit that it repeats. */
function newsAfter(history: StoredAudit[], audit: StoredAudit, hasNews: () => boolean): number {
  const earlier = history.filter(({ extent, number }) => extent !== 'older' && number < audit.number);
  const previous = earlier.at(-1);
  if (!previous) return 0;
  const repeated = earlier.find((other) => other.newsAfter === previous.newsAfter) ?? previous;
  const isRepeat =
    audit.recheckOf === null &&
    inputFingerprint(previous.files) === inputFingerprint(audit.files) &&
    daysSince(repeated.startedAt, new Date(audit.startedAt)) < 1;
  return isRepeat && !hasNews() ? previous.newsAfter : previous.number;
}
