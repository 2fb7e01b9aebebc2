import type { Connection } from '../../core/engine-api.ts';
import { connectionFor } from '../connection.ts';
import type { Handlers } from '../ipc/handlers.ts';
import type { Context } from './context.ts';

export function serviceHandlers({
  processes,
  secrets,
}: Context): Pick<Handlers, 'listDomains' | 'checkDomain' | 'fetchExposure'> {
  async function connection(demo: boolean): Promise<Connection> {
    if (demo) return { account: await processes.sandboxAccount() };
    return connectionFor((await secrets.current()).account);
  }

  return {
    listDomains: async ({ demo, ...options }) =>
      processes.background('listDomains', await connection(demo), options),
    checkDomain: async ({ demo, domain }) =>
      processes.background('checkDomain', await connection(demo), domain),
    fetchExposure: async ({ demo, exposureId }) =>
      processes.background('fetchExposure', await connection(demo), exposureId),
  };
}
