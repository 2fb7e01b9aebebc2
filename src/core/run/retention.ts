// Removes old audits, and keeps what they taught: open tasks, and the fingerprints of exposed secrets.
import { DAY_MS } from '../../shared/days.ts';
import { counted, formatCount, formatDay } from '../../shared/format.ts';
import { KIND_FACTS } from '../../shared/kinds.ts';
import { inputFingerprint } from '../series/extent.ts';
import { presentStates } from '../series/history.ts';
import { allAudits, deleteAuditRows, type StoredAudit } from '../store/audits.ts';
import { checkpoint, inTransaction, type Db, type Store } from '../store/database.ts';
import { unplacedDecisions } from '../store/decisions.ts';
import { forgetCustomersWithoutTasks } from '../store/exposed-secrets.ts';
import { forgetUnusedRequests } from '../store/requests.ts';
import { seriesNumbered, updateSeries } from '../store/series.ts';
import { readSettings } from '../store/settings.ts';
import { closedTasksWithoutRows, deleteTasks } from '../store/tasks.ts';
import { freezeTasks, seriesAffectedBy } from '../tasks/replay.ts';
import { deleteAudit, removeAudit } from './removal.ts';

const MOST_NAMED = 5;

/** Oldest first. The files that say what a series holds now are kept at any age, unless they are demos. */
export function pastRetention(store: Store, days: number): StoredAudit[] {
  const oldest = store.now().getTime() - days * DAY_MS;
  const current = new Set(
    presentStates(store.db).flatMap(({ files }) =>
      files.flatMap(({ latest, latestComplete }) => [latest.id, latestComplete.id]),
    ),
  );
  return allAudits(store.db)
    .filter(({ id, demo, startedAt }) => Date.parse(startedAt) < oldest && (demo || !current.has(id)))
    .reverse();
}

/** Gives a sentence on what was removed or held back, or null if there was nothing. */
export function applyRetention(store: Store, isConfirmed = false): string | null {
  const { db } = store;
  const days = readSettings(db).retentionDays;
  const old = days === null ? [] : pastRetention(store, days);
  if (days === null || old.length === 0) return null;
  const period = `the retention period of ${counted(days, 'day')}`;
  const all = allAudits(db).length;
  // A wrong clock looks just like this.
  if (!isConfirmed && old.length > all / 2)
    return `${formatCount(old.length)} of the ${counted(all, 'audit')} are older than ${period}. That is most of this workspace, so none was removed. If today's date is right, set the period again to remove them.`;

  const removed = old.flatMap((audit) => {
    const what = `${KIND_FACTS[audit.kind].name}, ${formatDay(audit.startedAt)}${audit.kept ? ', kept for re-checks' : ''}`;
    const detail = `The audit (${what}) was removed, being older than ${counted(days, 'day')}.`;
    try {
      if (audit.demo) deleteAudit(store, audit, detail);
      else removeAudit(store, audit, detail, () => retire(db, audit));
      return `${audit.id} (${what})`;
    } catch {
      // The audit is running, or the disk is full. The next clean-up tries again.
      return [];
    }
  });
  if (removed.length === 0) return null;
  inTransaction(db, () => {
    deleteTasks(db, closedTasksWithoutRows(db));
    forgetCustomersWithoutTasks(db);
    forgetUnusedRequests(db);
  });
  checkpoint(db);
  const others = removed.length > MOST_NAMED ? ', and the others that the activity log lists' : '';
  return `Removed ${counted(removed.length, 'audit')} older than ${period}: ${removed.slice(0, MOST_NAMED).join(', ')}${others}.`;
}

function retire(db: Db, audit: StoredAudit): void {
  if (audit.extent !== null) {
    for (const series of seriesAffectedBy(db, audit)) freezeTasks(db, series, audit.number);
    // The file's fingerprint is kept, so that it is recognised as an older file if it is audited again.
    const known = JSON.parse(seriesNumbered(db, audit.seriesNumber).removedFiles) as string[];
    const files = [...new Set([...known, inputFingerprint(audit.files)])];
    updateSeries(db, audit.seriesNumber, 'removed_files', JSON.stringify(files));
  }
  deleteAuditRows(db, audit.number);
  // A decision on its rows can follow later audits, and cannot be replayed once no audit has those rows.
  const last = unplacedDecisions(db, audit.seriesNumber).at(-1);
  if (last) freezeTasks(db, seriesNumbered(db, audit.seriesNumber), last.afterAudit);
}
