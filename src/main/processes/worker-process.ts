import { utilityProcess } from 'electron';
import { toProblem } from '../../core/index.ts';
import type { Progress } from '../../shared/audits.ts';
import { fromProblem, UserError } from '../../shared/errors.ts';
import type { Outcome } from '../../shared/ipc.ts';
import { builtPath } from '../built-path.ts';
import type { Log } from '../log.ts';
import type { FromWorker, TaskArguments, TaskName, TaskResult, ToWorker } from '../worker/protocol.ts';

const END_PATIENCE_MS = 5000;

export type Role = 'queries' | 'background' | 'audit' | 'download' | 'sandbox' | 'rewrite';

export type Perform = <Name extends TaskName>(
  name: Name,
  ...args: TaskArguments<Name>
) => Promise<TaskResult<Name>>;

export interface WorkerProcess {
  /** Rejects with `process-died` when the process dies first, and with `cancelled` when we killed it. */
  perform: Perform;
  onProgress(listener: (progress: Progress) => void): void;
  cancel(): void;
  /** False from the moment it is told to end. */
  isUsable(): boolean;
  tasksInHand(): number;
  /** Lets it finish and close the database, and kills it if that takes long. */
  end(): Promise<void>;
  kill(): Promise<void>;
}

/** Each task is sent with what `databaseKey` then gives, and waits for it. */
export function startWorker(
  role: Role,
  folder: string,
  databaseKey: () => Promise<Outcome<string>>,
  log: Log,
): WorkerProcess {
  const child = utilityProcess.fork(builtPath('main', 'worker.js'), [folder, role], {
    serviceName: `Exposure Audit ${role}`,
    env: { ...process.env },
    // What a library or a crash prints can quote a secret.
    stdio: 'ignore',
  });
  const waiting = new Map<number, PromiseWithResolvers<unknown>>();
  const exit = Promise.withResolvers<void>();
  let state: 'usable' | 'ending' | 'killed' = 'usable';
  let exited = false;
  let nextId = 0;
  /** Keeps tasks in their order. */
  let sent = Promise.resolve();
  let reportProgress: ((progress: Progress) => void) | undefined;

  const loss = (): UserError => (state === 'killed' ? cancelled() : processDied());
  const isUsable = (): boolean => state === 'usable' && !exited;
  // A message to a process that is just exiting can crash Electron's main process.
  const post = (message: ToWorker): void => {
    if (isUsable()) child.postMessage(message);
  };

  child.on('message', (message: FromWorker) => {
    if (message.type === 'progress') return reportProgress?.(message.progress);
    const { id, outcome } = message;
    if (outcome.ok) waiting.get(id)?.resolve(outcome.value);
    else waiting.get(id)?.reject(fromProblem(outcome.problem));
    waiting.delete(id);
  });
  // A fatal error comes with a report of the process's state, which is dropped. `exit` follows.
  child.on('error', () => undefined);
  child.once('exit', (status) => {
    exited = true;
    if (state === 'usable') log.write('process-died', role, status);
    for (const task of waiting.values()) task.reject(loss());
    waiting.clear();
    exit.resolve();
  });

  function kill(): Promise<void> {
    state = 'killed';
    if (exited) return exit.promise;
    // Electron's own kill() only asks, which a stuck process may not hear.
    if (child.pid === undefined) child.once('spawn', () => void kill());
    else killOutright(child.pid);
    return exit.promise;
  }

  return {
    perform<Name extends TaskName>(name: Name, ...args: TaskArguments<Name>) {
      if (!isUsable()) return Promise.reject(loss());
      const task = Promise.withResolvers<unknown>();
      const id = ++nextId;
      waiting.set(id, task);
      sent = Promise.all([databaseKey(), sent]).then(([key]) => {
        if (isUsable()) post({ type: 'task', id, name, args, databaseKey: key });
        else task.reject(cancelled());
      });
      return task.promise as Promise<TaskResult<Name>>;
    },
    onProgress(listener) {
      reportProgress = listener;
    },
    cancel: () => post({ type: 'cancel' }),
    isUsable,
    tasksInHand: () => waiting.size,
    async end() {
      post({ type: 'end' });
      if (state === 'usable') state = 'ending';
      const timer = setTimeout(() => void kill(), END_PATIENCE_MS);
      await exit.promise;
      clearTimeout(timer);
    },
    kill,
  };
}

/** The key of a process that opens no engine, and so need not wait for a key. */
export async function noKey(): Promise<Outcome<string>> {
  return { ok: false, problem: toProblem(cancelled()) };
}

function killOutright(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // The process has just ended by itself.
  }
}

export function cancelled(): UserError {
  return new UserError('cancelled', 'The work was cancelled.', 'Start it again when you are ready.');
}

function processDied(): UserError {
  return new UserError(
    'process-died',
    'The process doing this work stopped unexpectedly, perhaps for lack of memory.',
    'Try again. Everything saved so far is intact, and an interrupted audit can be finished.',
  );
}
