import { siteListUrl } from '../../core/index.ts';
import { SITE_LIST_IDS } from '../../shared/site-lists.ts';
import { systemProxyFor } from '../connection.ts';
import type { Handlers } from '../ipc/handlers.ts';
import type { Context } from './context.ts';
import { askForPaths } from './dialogs.ts';

/** The system's proxy for each list's origin. Undefined where it has none for any. */
export async function siteProxies(): Promise<Record<string, string> | undefined> {
  const origins = [...new Set(SITE_LIST_IDS.map((id) => siteListUrl(id).origin))];
  const proxies = await Promise.all(origins.map(systemProxyFor));
  const found = proxies.flatMap((proxy, index) =>
    proxy ? [[origins[index] as string, proxy] as const] : [],
  );
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}

export function siteListHandlers({
  processes,
  window,
}: Context): Pick<Handlers, 'updateSiteLists' | 'removeSiteLists'> {
  return {
    async updateSiteLists({ from }) {
      if (from === 'network')
        return processes.background('updateSiteLists', { proxies: await siteProxies() });
      const [folder] = await askForPaths(window, {
        title: 'Choose the folder of lists',
        properties: ['openDirectory'],
      });
      return folder ? processes.background('updateSiteLists', { from: folder }) : null;
    },
    async removeSiteLists() {
      await processes.background('removeSiteLists');
      return null;
    },
  };
}
