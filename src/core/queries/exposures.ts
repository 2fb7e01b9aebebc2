import type { ExposureOverview } from '../../shared/exposures.ts';
import { allAudits, type StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { readAuditExposures } from '../store/exposures.ts';

/** Each source's newest audit. An incomplete one lacks answers, so those back to the last complete one count too. */
function currentAudits(db: Db, demo: boolean): StoredAudit[] {
  const finished = new Set<string>();
  return allAudits(db).filter((audit) => {
    const source = `${audit.kind}:${audit.source}`;
    if (audit.demo !== demo || finished.has(source)) return false;
    if (audit.state === 'complete') finished.add(source);
    return true;
  });
}

/** Newest first. */
export function allExposures(db: Db, demo: boolean): ExposureOverview[] {
  const overviews = new Map<string, ExposureOverview & { sources: Set<string> }>();
  for (const { number, id, name, kind, source } of currentAudits(db, demo)) {
    for (const exposure of readAuditExposures(db, number)) {
      const overview = overviews.get(exposure.id) ?? {
        ...exposure,
        items: 0,
        audits: [],
        sources: new Set(),
      };
      overviews.set(exposure.id, overview);
      if (!overview.record)
        Object.assign(overview, { record: exposure.record, fetchedAt: exposure.fetchedAt });
      if (overview.sources.has(`${kind}:${source}`)) continue;
      overview.sources.add(`${kind}:${source}`);
      overview.items += exposure.items;
      overview.audits.push({ id, name, items: exposure.items });
    }
  }
  return [...overviews.values()]
    .map(({ sources: _sources, ...overview }) => overview)
    .sort((first, second) => (second.record?.date ?? '').localeCompare(first.record?.date ?? ''));
}
