import type { ConnectionTest } from '../../../../shared/settings.ts';
import type { Connection } from '../../../engine-inputs.ts';
import type { Store } from '../../../store/database.ts';
import { ServiceFailure, type Reply } from '../../http/api.ts';
import { PROBES, type Service } from '../client/service.ts';
import { withService } from './service-call.ts';

/** Shows that the service works: probes each endpoint until one answers 200, since the account may lack some of them. */
export async function proveService(service: Service): Promise<Omit<ConnectionTest, 'baseUrl'>> {
  const probes: (() => Promise<Reply<unknown>>)[] = [
    () => service.passwordCandidates(PROBES.passwordPrefix),
    () => service.addressExposures([PROBES.addressHash]),
    () => service.exposedCards(PROBES.cardPrefix),
  ];
  let failure = new ServiceFailure('unconfirmed', 'service');
  for (const probe of probes) {
    const startedAt = performance.now();
    try {
      const { value, sandbox } = await probe();
      if (value) return { demo: sandbox, milliseconds: Math.round(performance.now() - startedAt) };
    } catch (error) {
      if (!(error instanceof ServiceFailure) || error.reason !== 'forbidden') throw error;
      failure = error;
    }
  }
  throw failure;
}

export function testConnection(store: Store, connection: Connection): Promise<ConnectionTest> {
  return withService(store, connection, async (service, baseUrl) => ({
    baseUrl,
    ...(await proveService(service)),
  }));
}
