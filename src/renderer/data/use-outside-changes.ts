import { useQuery } from '@tanstack/react-query';
import { call } from './bridge.ts';
import { refreshQueries } from './use-query.ts';

const POLL_MS = 1000;

/** Keeps the screens current while another process, such as the command line, changes the database. */
export function useOutsideChanges(): void {
  useQuery({
    queryKey: ['dataVersion'],
    async queryFn({ client, queryKey }) {
      const seen = client.getQueryData<string | null>(queryKey);
      const outcome = await call('dataVersion', {});
      const version = outcome.ok ? outcome.value : null;
      // Awaited, so that a stream of changes cannot ask faster than the answers come.
      if (seen !== undefined && version !== seen) await refreshQueries();
      return version;
    },
    refetchInterval: POLL_MS,
    notifyOnChangeProps: [],
  });
}
