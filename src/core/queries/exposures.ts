import {
  isListedBreach,
  newestFirst,
  type AuditExposure,
  type ExposureOverview,
} from '../../shared/exposures.ts';
import { currentFiles, historyOf } from '../series/history.ts';
import type { Db, Store } from '../store/database.ts';
import { cachedExposure, readAuditExposures } from '../store/exposures.ts';
import { allSeries } from '../store/series.ts';
import type { AuditScope } from '../store/table-query.ts';
import { matchesInScope } from '../store/tasks.ts';
import { scopeOf } from '../tasks/scope.ts';

/**
 * The audit's own exposures, and then those that only its tasks recall. None of its items was found in those, but a listed
 * breach counts the passwords that it concerns.
 */
export function exposuresInScope(db: Db, scope: AuditScope): AuditExposure[] {
  const own = readAuditExposures(db, scope.audit.number);
  const known = new Set(own.map(({ id }) => id));
  const ids = matchesInScope(db, scope).flatMap(([, , , exposureIds]) =>
    exposureIds.filter((id) => !known.has(id)),
  );
  const recalled = [...Map.groupBy(ids, (id) => id)].map(([id, { length }]): AuditExposure => {
    const { record = null, fetchedAt = null } = cachedExposure(db, scope.demo, id) ?? {};
    return { id, record, fetchedAt, items: isListedBreach(id) ? length : 0 };
  });
  return [...own, ...recalled];
}

/** The exposures that the cards and addresses of any series are known to be in, newest first. */
export function allExposures(store: Store, demo: boolean): ExposureOverview[] {
  const { db } = store;
  const overviews = new Map<string, ExposureOverview & { secrets: Set<string> }>();
  for (const series of allSeries(db)) {
    const history = historyOf(db, series.number, demo);
    const latest = history.findLast(({ extent }) => extent !== 'older');
    if (!latest) continue;
    const scope = scopeOf(store, latest, history);
    const records = new Map(exposuresInScope(db, scope).map((exposure) => [exposure.id, exposure]));
    for (const [kind, , secret, ids] of matchesInScope(db, scope)) {
      // A login's exposures are those of its addresses, which have tasks of their own.
      for (const id of kind === 'password' ? [] : ids) {
        const exposure = records.get(id) as AuditExposure;
        const overview = overviews.get(id) ?? { ...exposure, audits: [], secrets: new Set<string>() };
        overviews.set(id, overview.record ? overview : { ...overview, ...exposure });
        overview.secrets.add(secret);
      }
    }
    const files = new Set(currentFiles(history).map((file) => file.latest.firstAudit));
    // The last audit of each current file that found it. A later one may have had no answers.
    const named = new Set<string>();
    for (const { id, name, number, firstAudit } of history
      .filter((one) => files.has(one.firstAudit))
      .reverse())
      for (const { id: exposure, items } of readAuditExposures(db, number))
        if (named.size < named.add(`${firstAudit} ${exposure}`).size)
          overviews.get(exposure)?.audits.push({ id, name, items });
  }
  return [...overviews.values()]
    .map(({ secrets, ...overview }) => ({ ...overview, items: secrets.size }))
    .sort(newestFirst);
}
