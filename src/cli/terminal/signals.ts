import { UserError } from '../../shared/errors.ts';

/** One Ctrl-C arrives several times: from the terminal, and again from npm and the launcher. */
const ECHO_MS = 1500;

/** Runs work that stops in good order when its signal fires. */
export type Cancellable = <Value>(work: (signal: AbortSignal) => Promise<Value>) => Promise<Value>;

export function cancelled(): UserError {
  return new UserError(
    'cancelled',
    'Stopped before the command had finished.',
    'Run it again when you are ready.',
  );
}

export interface Watch {
  /** Rejects when the command must end at once: on a stray error, or a signal that no work is taking. */
  stopped: Promise<never>;
  cancellable: Cancellable;
}

export function watchProcess(): Watch {
  const { promise: stopped, reject: stop } = Promise.withResolvers<never>();
  let listener: AbortController | undefined;
  let signalledAt = -Infinity;

  function onSignal(): void {
    if (performance.now() - signalledAt < ECHO_MS) return;
    signalledAt = performance.now();
    if (listener && !listener.signal.aborted) listener.abort();
    else stop(cancelled());
  }

  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, onSignal);
  process.on('uncaughtException', stop);

  return {
    stopped,
    async cancellable(work) {
      listener = new AbortController();
      try {
        return await work(listener.signal);
      } finally {
        listener = undefined;
      }
    },
  };
}
