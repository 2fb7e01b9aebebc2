import type { ExposureOverview } from '../../shared/exposures.ts';
import { historyOf } from '../series/history.ts';
import { allSeries } from '../store/series.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { readAuditExposures } from '../store/exposures.ts';

/** Each series' latest audit. An incomplete one lacks answers, so those back to the last complete one count too. */
function currentAudits(db: Db, demo: boolean): StoredAudit[] {
  return allSeries(db).flatMap(({ number }) => {
    const history = historyOf(db, number, demo);
    const lastComplete = history.findLastIndex(({ state }) => state === 'complete');
    return history.slice(Math.max(0, lastComplete)).reverse();
  });
}

/** Newest first. */
export function allExposures(db: Db, demo: boolean): ExposureOverview[] {
  const overviews = new Map<string, ExposureOverview & { series: Set<number> }>();
  for (const { number, id, name, seriesNumber } of currentAudits(db, demo)) {
    for (const exposure of readAuditExposures(db, number)) {
      const overview = overviews.get(exposure.id) ?? {
        ...exposure,
        items: 0,
        audits: [],
        series: new Set(),
      };
      overviews.set(exposure.id, overview);
      if (!overview.record)
        Object.assign(overview, { record: exposure.record, fetchedAt: exposure.fetchedAt });
      if (overview.series.has(seriesNumber)) continue;
      overview.series.add(seriesNumber);
      overview.items += exposure.items;
      overview.audits.push({ id, name, items: exposure.items });
    }
  }
  return [...overviews.values()]
    .map(({ series: _series, ...overview }) => overview)
    .sort((first, second) => (second.record?.date ?? '').localeCompare(first.record?.date ?? ''));
}
