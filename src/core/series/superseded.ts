import { markUnapplied, type StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { requestReplay, seriesNumbered } from '../store/series.ts';
import { auditStep } from '../store/tasks.ts';
import { currentFiles, historyOf } from './history.ts';

/**
 * Call it once an audit has been deleted or moved. Retention or erasure may have made its step final, so that no replay
 * undoes it. The files that it had superseded are then applied again, or a task that it closed would stay closed.
 */
export function restoreSuperseded(
  db: Db,
  { seriesNumber, demo, number, firstAudit, extent }: StoredAudit,
): void {
  const { replayFloor } = seriesNumbered(db, seriesNumber);
  if (auditStep(number) >= replayFloor || extent === null || extent === 'older') return;
  const final = historyOf(db, seriesNumber, demo).filter((audit) => auditStep(audit.number) < replayFloor);
  if (final.some((audit) => audit.firstAudit === firstAudit)) return;
  for (const { latest, latestComplete } of currentFiles(final)) {
    for (const audit of latest.firstAudit < firstAudit ? [latestComplete, latest] : []) {
      markUnapplied(db, audit.number);
      requestReplay(db, seriesNumber, auditStep(audit.number));
    }
  }
}
