import { AUDIT_KIND_WORDS } from '../../shared/audits.ts';
import { DAY_MS } from '../../shared/days.ts';
import { counted, formatDay } from '../../shared/format.ts';
import { presentStates } from '../series/history.ts';
import { keepSightings } from '../series/sightings.ts';
import { logActivity } from '../store/activity.ts';
import {
  allAudits,
  auditsOfSeries,
  deleteAuditRows,
  findAudit,
  saveAudit,
  type StoredAudit,
} from '../store/audits.ts';
import { checkpoint, inTransaction, type Store } from '../store/database.ts';
import { removeLock } from '../store/locks.ts';
import { wipeSealed } from '../store/pending.ts';
import { readSettings } from '../store/settings.ts';
import { lockAuditNow } from './audit-lock.ts';

const MOST_NAMED = 5;

export function deleteAudit(
  store: Store,
  { id, number }: StoredAudit,
  detail = 'The audit was deleted.',
): void {
  {
    using _lock = lockAuditNow(store, id);
    inTransaction(store.db, () => {
      // First, while the log can still tell whether it was a demo.
      logActivity(store, 'delete', id, detail);
      deleteAuditRows(store.db, number);
    });
  }
  removeLock(store.folder, id);
  checkpoint(store.db);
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

/** Gives a sentence on what was removed, or null if nothing was. */
export function applyRetention(store: Store): string | null {
  const days = readSettings(store.db).retentionDays;
  if (days === null) return null;
  const oldest = store.now().getTime() - days * DAY_MS;
  const removed: string[] = [];
  const isOld = ({ startedAt }: StoredAudit): boolean => Date.parse(startedAt) < oldest;
  for (const { history } of presentStates(store.db))
    if (history.some(isOld)) for (const audit of history) if (!isOld(audit)) keepSightings(store, audit);
  for (const audit of allAudits(store.db).filter(isOld)) {
    const what = `${AUDIT_KIND_WORDS[audit.kind]}, ${formatDay(audit.startedAt)}${audit.kept ? ', kept for re-checks' : ''}`;
    try {
      deleteAudit(store, audit, `The audit (${what}) was removed, being older than ${counted(days, 'day')}.`);
      removed.push(`${audit.id} (${what})`);
    } catch {
      // It is running, or the disk is full. The next start tries again.
    }
  }
  if (removed.length === 0) return null;
  const others = removed.length > MOST_NAMED ? ', and the others that the activity log lists' : '';
  return `Removed ${counted(removed.length, 'audit')} older than the retention period of ${counted(days, 'day')}: ${removed.slice(0, MOST_NAMED).join(', ')}${others}.`;
}
