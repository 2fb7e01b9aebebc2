import { restoreSuperseded } from '../series/superseded.ts';
import { logActivity } from '../store/activity.ts';
import { auditsOfSeries, deleteAuditRows, findAudit, saveAudit, type StoredAudit } from '../store/audits.ts';
import { checkpoint, inTransaction, type Store } from '../store/database.ts';
import { forgetExposed } from '../store/exposed-secrets.ts';
import { removeLock } from '../store/locks.ts';
import { wipeSealed } from '../store/pending.ts';
import { forgetUnusedRequests } from '../store/requests.ts';
import { tidySeries } from '../store/series.ts';
import { requestReplayAfter, updateTasks } from '../tasks/replay.ts';
import { lockAuditNow } from './audit-lock.ts';

/** The tasks become what they would have been without it, as far as retention and erasure have left that open. */
export function deleteAudit(store: Store, audit: StoredAudit, detail = 'The audit was deleted.'): void {
  const { db } = store;
  removeAudit(store, audit, detail, () => {
    requestReplayAfter(db, audit);
    deleteAuditRows(db, audit.number);
    forgetExposed(db, audit.number);
    restoreSuperseded(db, audit);
  });
  checkpoint(db);
}

/** `deleteRows` is called in a transaction, while the audit is locked. */
export function removeAudit(store: Store, audit: StoredAudit, detail: string, deleteRows: () => void): void {
  const { db } = store;
  {
    using _lock = lockAuditNow(store, audit.id);
    inTransaction(db, () => {
      // The deletion is logged first, while the log can still tell whether the audit was a demo.
      logActivity(store, 'delete', audit.id, detail);
      deleteRows();
      tidySeries(db, audit.seriesNumber, audit.firstAudit);
      updateTasks(db);
      forgetUnusedRequests(db);
    });
  }
  removeLock(store.folder, audit.id);
}

/** Each re-check keeps its own copy, so all the audits of the same export are wiped together. */
export function forgetAudit(store: Store, audit: StoredAudit): void {
  const audits = auditsOfSeries(store.db, audit.seriesNumber).filter(
    ({ id, firstAudit, kept }) => id === audit.id || (kept && firstAudit === audit.firstAudit),
  );
  using locks = new DisposableStack();
  for (const { id } of audits) locks.use(lockAuditNow(store, id));
  inTransaction(store.db, () => {
    for (const { id, number } of audits) {
      wipeSealed(store.db, number);
      saveAudit(store.db, { ...findAudit(store.db, id), kept: false, sealedPending: 0 });
      logActivity(store, 'forget', id, 'Its sealed look-ups were wiped.');
    }
  });
  checkpoint(store.db);
}
