import { counted } from '../../shared/format.ts';
import { logActivity } from '../store/activity.ts';
import { allAudits, deleteAuditRows, findAudit, saveAudit, type StoredAudit } from '../store/audits.ts';
import { checkpoint, inTransaction, type Store } from '../store/database.ts';
import { removeLock } from '../store/locks.ts';
import { wipeSealed } from '../store/pending.ts';
import { readSettings } from '../store/settings.ts';
import { lockAuditNow } from './audit-lock.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

export function deleteAudit(
  store: Store,
  { id, number }: StoredAudit,
  detail = 'The audit was deleted.',
): void {
  {
    using _lock = lockAuditNow(store, id);
    inTransaction(store.db, () => {
      deleteAuditRows(store.db, number);
      logActivity(store, 'delete', id, detail);
    });
  }
  removeLock(store.folder, id);
  checkpoint(store.db);
}

/** Each re-check keeps its own copy, so the audit's whole line is wiped with it. */
export function forgetAudit(store: Store, audit: StoredAudit): void {
  const first = audit.recheckOf ?? audit.id;
  const line = allAudits(store.db).filter(
    ({ id, recheckOf, kept }) => id === audit.id || (kept && (recheckOf ?? id) === first),
  );
  using locks = new DisposableStack();
  for (const { id } of line) locks.use(lockAuditNow(store, id));
  inTransaction(store.db, () => {
    for (const { id, number } of line) {
      wipeSealed(store.db, number);
      saveAudit(store.db, { ...findAudit(store.db, id), kept: false, sealedPending: 0 });
      logActivity(store, 'forget', id, 'Its sealed look-ups were wiped.');
    }
  });
  checkpoint(store.db);
}

export function applyRetention(store: Store): void {
  const days = readSettings(store.db).retentionDays;
  if (days === null) return;
  const oldest = store.now().getTime() - days * DAY_MS;
  for (const audit of allAudits(store.db)) {
    if (Date.parse(audit.startedAt) >= oldest) continue;
    try {
      deleteAudit(store, audit, `The audit was removed, being older than ${counted(days, 'day')}.`);
    } catch {
      // It is running, or the disk is full. The next start tries again.
    }
  }
}
