import { keepPreviousData, QueryClient, skipToken, useQuery as useCached } from '@tanstack/react-query';
import { useId } from 'react';
import type { Problem } from '../../shared/errors.ts';
import type { CallInput, CallName, CallOutputs } from '../../shared/ipc.ts';
import { call } from './bridge.ts';

/** Calls go to main, so they need no network. An answer is dropped once nothing shows it. */
export const queryClient = new QueryClient({
  defaultOptions: { queries: { networkMode: 'always', gcTime: 0, refetchOnWindowFocus: false } },
});

/** Starts the key of each query that reads the data folder, and so is asked again when that changes. */
export const LIVE = 'live';

let latestRefresh: Promise<void> | undefined;

/** Call after changing anything in the data folder. Resolves once the new answers have come. */
export async function refreshQueries(): Promise<void> {
  // An answer that is on its way may be from before the change.
  latestRefresh = queryClient
    .cancelQueries({ queryKey: [LIVE] })
    .then(() => queryClient.invalidateQueries({ queryKey: [LIVE] }));
  // A later refresh cancels this one, which then ends with the old answers still shown.
  let awaited: Promise<void> | undefined;
  while (awaited !== latestRefresh) await (awaited = latestRefresh);
}

export interface Query<Value> {
  data: Value | undefined;
  problem: Problem | undefined;
  /** The latest question has no answer yet. */
  loading: boolean;
  reload: () => void;
}

interface QueryOptions<Value> {
  /** False for calls that use the network or the keychain, or are costly: they repeat only on `reload`. */
  live?: boolean;
  /** Keeps showing the answer to the previous input while the next is on its way. */
  keepPrevious?: boolean;
  /** Asks again after this many milliseconds, for as long as it gives a number. */
  repeat?: (data: Value) => number | false | undefined;
}

/** Calls that carry a secret. The cache holds inputs and answers, so they go through `useCommand`. */
type SecretCall =
  | 'signIn'
  | 'testConnection'
  | 'recogniseInput'
  | 'openDraft'
  | 'resumeAudit'
  | 'matchList'
  | 'saveBackup'
  | 'restoreBackup'
  | 'restoreKey'
  | 'recoveryKey';

/** Asks whenever the input changes. A null input asks nothing. */
export function useQuery<Name extends Exclude<CallName, SecretCall>>(
  name: Name,
  input: CallInput<Name> | null,
  { live = true, keepPrevious = false, repeat }: QueryOptions<CallOutputs[Name]> = {},
): Query<CallOutputs[Name]> {
  const component = useId();
  const query = useCached({
    queryKey: [live ? LIVE : component, name, input],
    queryFn: input === null ? skipToken : () => call(name, input),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: ({ state: { data } }) => data?.ok && repeat?.(data.value),
  });
  const outcome = query.data;
  return {
    data: outcome?.ok ? outcome.value : undefined,
    problem: outcome?.ok === false ? outcome.problem : undefined,
    loading: query.isFetching,
    reload: () => void (input !== null && query.refetch()),
  };
}
