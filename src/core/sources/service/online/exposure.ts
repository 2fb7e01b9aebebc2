import { UserError } from '../../../../shared/errors.ts';
import type { FetchedExposure } from '../../../../shared/exposures.ts';
import type { Connection } from '../../../engine-inputs.ts';
import { normaliseBaseUrl } from '../client/base-url.ts';
import type { Store } from '../../../store/database.ts';
import { cachedExposure } from '../../../store/exposures.ts';
import { isFresh, rememberExposure } from '../../exposure-cache.ts';
import { isOutOfReach, withService } from './service-call.ts';

export async function fetchExposure(
  store: Store,
  connection: Connection,
  id: string,
): Promise<FetchedExposure> {
  if (id.trim() === '')
    throw new UserError(
      'exposure-not-found',
      'The exposure ID is empty.',
      "Copy it from an audit's findings.",
    );
  const saved = savedExposure(store, connection, id);
  if (saved && !saved.stale) return saved;
  try {
    return await withService(store, connection, async (service, baseUrl) => {
      const { value, sandbox } = await service.exposure(id);
      if (!value) {
        throw new UserError(
          'exposure-not-found',
          'The service has no details of an exposure with that ID.',
          'Check the ID. A finding that names it still stands.',
        );
      }
      const { record, fetchedAt } = rememberExposure(store, value, baseUrl, sandbox);
      return { record, fetchedAt, stale: false, demo: sandbox };
    });
  } catch (error) {
    if (saved && isOutOfReach(error)) return saved;
    throw error;
  }
}

/** The sandbox's record serves only the sandbox that gave it, or a user with no service at all. */
function savedExposure(store: Store, { account }: Connection, id: string): FetchedExposure | undefined {
  const real = cachedExposure(store.db, false, id);
  const invented = cachedExposure(store.db, true, id);
  const isSandbox = account ? invented?.service === normaliseBaseUrl(account.baseUrl) : !real;
  const cached = isSandbox ? invented : real;
  return (
    cached && {
      record: cached.record,
      fetchedAt: cached.fetchedAt,
      stale: !isFresh(store, cached),
      demo: isSandbox,
    }
  );
}
