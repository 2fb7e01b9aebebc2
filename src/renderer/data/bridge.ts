import type { Problem } from '../../shared/errors.ts';
import type { Bridge, CallInput, CallName, CallOutputs, Outcome } from '../../shared/ipc.ts';

declare global {
  interface Window {
    exposureAudit: Bridge;
  }
}

const NO_ANSWER: Problem = {
  code: 'no-answer',
  message: 'The app did not answer.',
  remedy: 'Try again. If it keeps happening, restart Exposure Audit.',
};

/** Asks main. It never rejects: a failure comes back as a problem. */
export async function call<Name extends CallName>(
  name: Name,
  input: CallInput<Name>,
): Promise<Outcome<CallOutputs[Name]>> {
  try {
    return await window.exposureAudit.call(name, input);
  } catch {
    return { ok: false, problem: NO_ANSWER };
  }
}
