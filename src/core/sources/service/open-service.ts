import type { Store } from '../../store/database.ts';
import type { ClientOptions } from '../http/api.ts';
import { normaliseBaseUrl } from './client/base-url.ts';
import type { Account, Service } from './client/service.ts';
import { requestCounter } from './usage.ts';

/** A client whose requests are added to the month's count. It is loaded here, since undici is slow to load. */
export async function openService(store: Store, account: Account, options: ClientOptions): Promise<Service> {
  const { createService } = await import('./client/client.ts');
  const counter = requestCounter(store.folder, () => store.now(), normaliseBaseUrl(account.baseUrl));
  const service = createService(account, {
    ...options,
    onRequest() {
      counter.add();
      options.onRequest?.();
    },
  });
  return { ...service, close: () => service.close().finally(() => counter.save()) };
}
