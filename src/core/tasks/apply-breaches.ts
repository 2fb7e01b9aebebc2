// A breach that is listed after a vault was audited needs no new audit: it is added to the logins that the series holds.
import { dayOf } from '../../shared/days.ts';
import { vaultRows } from '../kinds/vault/file-rows.ts';
import { readPasswordAges } from '../store/password-ages.ts';
import { readSiteBreaches, type LaterCheck } from '../store/site-breaches.ts';
import { rowTasks, type SeriesStep } from './apply-audit.ts';
import { contextOf, evidenceReader } from './evidence.ts';
import { heldRows } from './file-rows.ts';

export function applyBreaches(step: SeriesStep, { number, at }: LaterCheck): void {
  const { db, files } = step;
  const byRow = rowTasks(step);
  const held = heldRows(db, files, (file) => vaultRows(db, file));
  for (const [audit, rows] of Map.groupBy(held, (row) => row.audit)) {
    const breaches = readSiteBreaches(db, audit, number);
    const changes = readPasswordAges(db, audit.firstAudit);
    const readEvidence = evidenceReader(db, audit, { rows, changes, exposed: new Map(), breaches });
    for (const row of rows.filter(({ entry }) => entry && breaches.has(entry.row))) {
      const seen = readEvidence(row, byRow.taskOf(row)).map((secret) => ({
        ...secret,
        reasons: secret.reasons.filter(({ code }) => code === 'site-breached'),
      }));
      byRow.addTo(row, seen, { ...contextOf(audit), number, at, day: dayOf(at) });
    }
  }
  step.tasks.save();
}
