import { isFresh, rememberExposure } from '../online/exposure-cache.ts';
import type { StoredAudit } from '../../../store/audits.ts';
import { inTransaction, type Store } from '../../../store/database.ts';
import {
  cachedExposure,
  describeAuditExposure,
  listAuditExposures,
  type CachedExposure,
} from '../../../store/exposures.ts';
import type { Session } from './session.ts';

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

/** Whatever fails here leaves its finding standing, with its details unavailable. */
export async function fetchDetails(store: Store, session: Session): Promise<void> {
  const { service, audit, answers, baseUrl, meter } = session;
  answers.flush();
  const missing = describeFromCache(store, audit, (cached) => isFresh(store, cached));
  if (missing.length === 0 || session.stopped) return;
  meter.start('details', missing.length);
  await session.queue().run(missing, session.concurrency, async (id) => {
    audit.sent.exposureIds++;
    const reply = await service.exposure(id);
    meter.advance();
    const record = session.accept(reply);
    if (!record) return;
    answers.write(() => {
      const cached = rememberExposure(store, record, baseUrl, reply.sandbox);
      describeAuditExposure(store.db, audit.number, id, cached);
    }, 1);
  });
}
