import { DAY_MS } from '../../shared/days.ts';
import type { Exposure } from '../../shared/exposures.ts';
import { scrubCardNumbers } from '../scrub.ts';
import type { StoredAudit } from '../store/audits.ts';
import { inTransaction, type Store } from '../store/database.ts';
import {
  cachedExposure,
  cacheExposure,
  describeAuditExposure,
  listAuditExposures,
  type CachedExposure,
} from '../store/exposures.ts';

/** How long an exposure's details are reused, as the service advises. */
const FRESH_MS = 30 * DAY_MS;

export function isFresh(store: Store, { fetchedAt }: CachedExposure): boolean {
  const age = store.now().getTime() - Date.parse(fetchedAt);
  return age >= 0 && age < FRESH_MS;
}

/** Caches a record that has just arrived. The sandbox's stay apart from real ones. */
export function rememberExposure(
  store: Store,
  record: Exposure,
  service: string,
  demo: boolean,
): CachedExposure {
  const cached = { record: withoutCardNumbers(record), fetchedAt: store.now().toISOString(), service };
  cacheExposure(store.db, demo, record.id, cached);
  return cached;
}

/** A paste's title or address can quote one of its cards. */
function withoutCardNumbers(record: Exposure): Exposure {
  return {
    ...record,
    title: scrubCardNumbers(record.title),
    sourceURLs: record.sourceURLs.map(scrubCardNumbers),
  };
}

/** Copies in the cached records that `isGoodEnough`, and gives the IDs that are still without details. */
export function describeFromCache(
  { db }: Store,
  audit: StoredAudit,
  isGoodEnough: (cached: CachedExposure) => boolean = () => true,
): string[] {
  return inTransaction(db, () =>
    listAuditExposures(db, audit.number).filter((id) => {
      const cached = cachedExposure(db, audit.demo, id);
      if (!cached || !isGoodEnough(cached)) return true;
      describeAuditExposure(db, audit.number, id, cached);
      return false;
    }),
  );
}
