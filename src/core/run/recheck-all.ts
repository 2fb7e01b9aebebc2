import { listChanges } from '../../shared/changes.ts';
import type { Recheck } from '../../shared/overview.ts';
import { REASON_WORDS } from '../../shared/reasons.ts';
import { sharedRequestLimit } from '../../shared/request-limit.ts';
import type { Access, RunOptions } from '../engine-api.ts';
import { toProblem } from '../problems.ts';
import { compareAudits } from '../series/compare/compare.ts';
import { seriesToRecheck } from '../series/watching.ts';
import { findAudit } from '../store/audits.ts';
import type { Store } from '../store/database.ts';
import { readSettings } from '../store/settings.ts';
import { recheckAudit } from './recheck.ts';

/** A series that cannot be re-checked counts as incomplete, and does not stop the others. */
export async function recheckAll(
  store: Store,
  access: Access,
  { only, ...options }: RunOptions & { only?: 'due' } = {},
): Promise<Recheck[]> {
  const limit = sharedRequestLimit(
    options.maxRequests ?? readSettings(store.db).recheckMaxRequests ?? undefined,
  );
  const rechecks: Recheck[] = [];
  for (const { latest, shown } of seriesToRecheck(store, only)) {
    const { series, kind } = latest;
    try {
      const { id, status, stopReason } = await recheckAudit(store, latest.id, access, {
        ...options,
        ...limit(),
      });
      // Against the last complete audit: a match that an incomplete one left unchecked would read as new.
      const { changes } = compareAudits(store.db, shown, findAudit(store.db, id));
      const cause = stopReason && REASON_WORDS[stopReason];
      rechecks.push({
        series,
        kind,
        id,
        status,
        cause,
        new: listChanges(changes, { change: 'new' }),
      });
    } catch (error) {
      const { message, remedy } = toProblem(error);
      rechecks.push({ series, kind, id: null, status: 'incomplete', cause: `${message} ${remedy}`, new: [] });
    }
  }
  return rechecks;
}
