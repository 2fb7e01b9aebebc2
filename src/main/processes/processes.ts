import type { Account } from '../../core/index.ts';
import type { QueryInput, QueryName, QueryOutputs } from '../../shared/queries.ts';
import type { Log } from '../log.ts';
import { createPool } from './pool.ts';
import { cancelled, startWorker, type Perform, type Role, type WorkerProcess } from './worker-process.ts';

/** Main's way to one workspace's engine, which runs only in utility processes. */
export interface Processes {
  query<Name extends QueryName>(name: Name, input: QueryInput<Name>): Promise<QueryOutputs[Name]>;
  /** Work that may be long, kept away from the process that pages the tables. */
  background: Perform;
  /** The caller ends it. */
  startAuditProcess(): WorkerProcess;
  /** Starts the bundled sandbox if it is not running. */
  sandboxAccount(): Promise<Account>;
  /** Ends every process, which closes the database. Later work starts new ones. */
  release(): Promise<void>;
  /** Like `release`, but refuses later work until `restart`. */
  stop(): Promise<void>;
  restart(): void;
}

export function startProcesses(folder: string, log: Log): Processes {
  const running = new Set<WorkerProcess>();
  let stopping = false;

  function start(role: Role): WorkerProcess {
    if (stopping) throw cancelled();
    for (const worker of running) if (!worker.isUsable()) running.delete(worker);
    const worker = startWorker(role, folder, log);
    running.add(worker);
    return worker;
  }

  async function release(): Promise<void> {
    await Promise.all([...running].map((worker) => worker.end()));
  }

  const background = createPool(() => start('background'));
  let queries = start('queries');
  let sandbox: { worker: WorkerProcess; account: Promise<Account> } | undefined;

  return {
    async query<Name extends QueryName>(name: Name, input: QueryInput<Name>) {
      if (!queries.isUsable()) queries = start('queries');
      const perform = LONG_QUERIES.includes(name) ? background : queries.perform;
      return (await perform('query', name, input)) as QueryOutputs[Name];
    },
    background,
    startAuditProcess: () => start('audit'),
    sandboxAccount() {
      if (!sandbox?.worker.isUsable()) {
        const worker = start('sandbox');
        sandbox = { worker, account: worker.perform('startSandbox') };
        // So that the next call tries afresh.
        sandbox.account.catch(() => worker.kill());
      }
      return sandbox.account;
    },
    release,
    restart: () => void (stopping = false),
    stop() {
      stopping = true;
      return release();
    },
  };
}

/** These read or delete whole audits. */
const LONG_QUERIES: QueryName[] = [
  'compare',
  'previousAudit',
  'deleteAudit',
  'forgetAudit',
  'moveAudit',
  'applyRetention',
];
