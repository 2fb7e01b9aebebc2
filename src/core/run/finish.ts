import { KIND_FACTS } from '../../shared/kinds.ts';
import type { SiteListStatus } from '../../shared/site-lists.ts';
import { ITEM_KINDS } from '../../shared/verdicts.ts';
import type { LookupGatherer } from '../kinds/lookups.ts';
import { logActivity } from '../store/activity.ts';
import { allAudits, findAudit, saveAudit, type StoredAudit } from '../store/audits.ts';
import { carriedWriter } from '../store/carried.ts';
import { checkpointAfter } from '../store/checkpoint-after.ts';
import { checkpoint, inTransaction, type Store } from '../store/database.ts';
import { applyKnownExposures } from '../store/exposed-secrets.ts';
import { tryLock } from '../store/locks.ts';
import { applyAnswers, setPendingReasons, pruneSealed } from '../store/pending.ts';
import { countTotals } from '../store/totals.ts';
import { describeFromCache } from '../sources/exposure-cache.ts';
import type { Reasons } from '../sources/source.ts';
import { takeInAudit } from '../tasks/replay.ts';
import { checkSitesOf } from './check-sites.ts';

export interface Ending {
  /** Why each kind's look-ups went unanswered. A kind that was not asked about keeps its reason. */
  reasons: Reasons;
  /** Set when the run did not reach its end. */
  cutShort?: 'cancelled' | 'interrupted';
  carriedOf?: LookupGatherer['carriedOf'];
  siteLists?: SiteListStatus[];
}

const INTERRUPTED: Ending = {
  reasons: Object.fromEntries(ITEM_KINDS.map((kind) => [kind, 'interrupted'])),
  cutShort: 'interrupted',
};

/** Every step can be repeated, so a kill part-way does no harm. */
export function finishRun(store: Store, audit: StoredAudit, ending: Ending): Promise<void> {
  applyAnswers(store.db, audit.number);
  return checkpointAfter(store, () => saveOutcome(store, audit, ending));
}

export function finishInterrupted(store: Store, audit: StoredAudit): void {
  applyAnswers(store.db, audit.number);
  saveOutcome(store, audit, INTERRUPTED);
  checkpoint(store.db);
}

/** Counts the totals, sets the audit's state and updates the tasks. */
function saveOutcome(store: Store, audit: StoredAudit, ending: Ending): void {
  const { db } = store;
  const { reasons, cutShort, carriedOf } = ending;
  checkSitesOf(store, audit, ending.siteLists);
  // The verdicts of an audit that has been complete never change.
  if (audit.imported && audit.finishedAt === null) {
    inTransaction(db, () => {
      const carry = carriedWriter(db, audit.number);
      for (const item of applyKnownExposures(db, audit, KIND_FACTS[audit.kind].items))
        carry(item, carriedOf?.(item) ?? {});
    });
  }
  if (Object.values(reasons).some(Boolean)) setPendingReasons(db, audit.number, reasons);
  const undescribed = describeFromCache(store, audit);
  audit.missingDetails = undescribed.length;
  audit.withdrawnExposures = undescribed.filter((id) => audit.withdrawnExposures?.includes(id));
  audit.sealedPending = pruneSealed(db, audit.number, audit.kept);
  audit.totals = countTotals(db, audit);

  const awaitsDetails =
    (cutShort ?? reasons.details) !== undefined && audit.missingDetails > audit.withdrawnExposures.length;
  const complete = audit.imported && audit.totals.pending === 0 && !awaitsDetails;
  const firstReason = ITEM_KINDS.map((kind) => reasons[kind]).find(Boolean) ?? reasons.details;
  audit.state = complete ? 'complete' : 'stopped';
  audit.stopReason = complete ? null : (cutShort ?? firstReason ?? audit.stopReason ?? 'interrupted');
  if (complete) {
    audit.finishedAt ??= store.now().toISOString();
    audit.fileCheck = null;
  }
  inTransaction(db, () => {
    saveAudit(db, audit);
    takeInAudit(db, findAudit(db, audit.id));
  });
  Object.assign(audit, findAudit(db, audit.id));
}

/** An audit that is marked as running, but whose lock is free, has lost its process. */
export function recoverAbandoned(store: Store): void {
  if (store.db.readonly || !store.db.prepare(`SELECT 1 FROM audits WHERE state = 'running'`).get()) return;
  for (const { id, state } of allAudits(store.db)) {
    if (state !== 'running') continue;
    try {
      using lock = tryLock(store.folder, id);
      if (lock) recoverIfAbandoned(store, findAudit(store.db, id));
    } catch {
      // History must still open on a full disk. The audit is listed as incomplete, and is recovered later.
    }
  }
}

/** The caller holds the audit's lock. */
export function recoverIfAbandoned(store: Store, audit: StoredAudit): void {
  if (audit.state !== 'running') return;
  finishInterrupted(store, audit);
  logActivity(
    store,
    'look-up',
    audit.id,
    'The run was interrupted. The answers that it had saved were kept.',
  );
}
