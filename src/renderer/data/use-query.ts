import { use, useEffect, useEffectEvent, useState } from 'react';
import type { Problem } from '../../shared/errors.ts';
import type { CallInput, CallName, CallOutputs, Outcome } from '../../shared/ipc.ts';
import { call } from './bridge.ts';
import { RevisionContext } from './revision.ts';

export interface Query<Value> {
  data: Value | undefined;
  problem: Problem | undefined;
  /** The latest question has no answer yet. */
  loading: boolean;
  reload: () => void;
}

interface QueryOptions {
  /** False for calls that use the network or the keychain, or are costly: they repeat only on `reload`. */
  live?: boolean;
  /** Keeps showing the answer to the previous input while the next is on its way. */
  keepPrevious?: boolean;
}

/** Asks whenever the input changes, and drops replies that were overtaken. A null input asks nothing. */
export function useQuery<Name extends CallName>(
  name: Name,
  input: CallInput<Name> | null,
  { live = true, keepPrevious = false }: QueryOptions = {},
): Query<CallOutputs[Name]> {
  const revision = use(RevisionContext);
  const [attempt, setAttempt] = useState(0);
  const [answer, setAnswer] = useState<{
    key: string;
    request: string;
    outcome: Outcome<CallOutputs[Name]>;
  }>();
  const key = JSON.stringify([name, input]);
  const request = `${key} ${attempt} ${live ? revision : 0}`;
  const ask = useEffectEvent(() => (input === null ? undefined : call(name, input)));

  useEffect(() => {
    let current = true;
    void ask()?.then((outcome) => current && setAnswer({ key, request, outcome }));
    return () => {
      current = false;
    };
  }, [key, request]);

  const outcome = answer?.key === key || keepPrevious ? answer?.outcome : undefined;
  return {
    data: outcome?.ok ? outcome.value : undefined,
    problem: outcome?.ok === false ? outcome.problem : undefined,
    loading: input !== null && answer?.request !== request,
    reload: () => setAttempt((count) => count + 1),
  };
}
