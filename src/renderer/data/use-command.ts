import { useRef, useState } from 'react';
import type { Problem } from '../../shared/errors.ts';
import type { CallInput, CallName, CallOutputs, Outcome } from '../../shared/ipc.ts';
import { call } from './bridge.ts';

export interface Command<Name extends CallName> {
  run: (input: CallInput<Name>) => Promise<Outcome<CallOutputs[Name]>>;
  data: CallOutputs[Name] | undefined;
  problem: Problem | undefined;
  pending: boolean;
  /** Forgets the last answer, and any on its way. */
  reset: () => void;
}

/** A call that the user sets off. Only the answer is kept, never the input, which may be a secret. */
export function useCommand<Name extends CallName>(name: Name): Command<Name> {
  const [state, setState] = useState<Outcome<CallOutputs[Name]> | 'pending'>();
  const latest = useRef(0);
  const outcome = state === 'pending' ? undefined : state;
  return {
    async run(input) {
      const turn = ++latest.current;
      setState('pending');
      const answer = await call(name, input);
      if (turn === latest.current) setState(answer);
      return answer;
    },
    data: outcome?.ok ? outcome.value : undefined,
    problem: outcome?.ok === false ? outcome.problem : undefined,
    pending: state === 'pending',
    reset() {
      latest.current++;
      setState(undefined);
    },
  };
}
