import { toProblem, type Account, type KeyStores, type UnlockOptions } from '../../core/index.ts';
import type { Outcome } from '../../shared/ipc.ts';
import type { QueryInput, QueryName, QueryOutputs } from '../../shared/queries.ts';
import type { Log } from '../log.ts';
import { holdKeys, type HeldKeys } from '../workspace-keys.ts';
import { createPool } from './pool.ts';
import {
  cancelled,
  noKey,
  startWorker,
  type Perform,
  type Role,
  type WorkerProcess,
} from './worker-process.ts';

/** Main's way to one workspace's engine, which runs only in utility processes. */
export interface Processes {
  keys: HeldKeys;
  /** Has a change of key done in a process of its own. */
  unlocking: UnlockOptions;
  query<Name extends QueryName>(name: Name, input: QueryInput<Name>): Promise<QueryOutputs[Name]>;
  /** Work that may be long, kept away from the process that pages the tables. */
  background: Perform;
  /** Starts a process for one audit. The caller ends it. */
  startAuditProcess(): WorkerProcess;
  /** Starts a process for a restore, which works whether or not the workspace opens. The caller ends it. */
  startRewriteProcess(): WorkerProcess;
  /** Starts the bundled sandbox if it is not running. */
  sandboxAccount(): Promise<Account>;
  /** Ends every process, which closes the database. Later work starts new ones. */
  release(): Promise<void>;
  /** Like `release`, but refuses later work until `restart`. */
  stop(): Promise<void>;
  restart(): void;
}

export function startProcesses(stores: KeyStores, folder: string, log: Log): Processes {
  const running = new Set<WorkerProcess>();
  let stopping = false;
  const unlocking: UnlockOptions = {
    async changeKey(...args) {
      const worker = start('rewrite');
      await worker.perform('changeDatabaseKey', ...args).finally(() => worker.end());
    },
  };
  const keys = holdKeys(stores, folder, unlocking);
  const databaseKey = (): Promise<Outcome<string>> =>
    keys.current().then(
      (found) => ({ ok: true, value: found.databaseKey }),
      (error: unknown) => ({ ok: false, problem: toProblem(error) }),
    );

  function start(role: Role): WorkerProcess {
    if (stopping) throw cancelled();
    for (const worker of running) if (!worker.isUsable()) running.delete(worker);
    const worker = startWorker(role, folder, role === 'rewrite' ? noKey : databaseKey, log);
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
    keys,
    unlocking,
    async query<Name extends QueryName>(name: Name, input: QueryInput<Name>) {
      if (!queries.isUsable()) queries = start('queries');
      const perform = LONG_QUERIES.includes(name) ? background : queries.perform;
      const answer = perform('query', name, input).catch((error: unknown) => {
        // The database was replaced after its key was sent.
        if (toProblem(error).code !== 'key-changed') throw error;
        return perform('query', name, input);
      });
      return (await answer) as QueryOutputs[Name];
    },
    background,
    startAuditProcess: () => start('audit'),
    startRewriteProcess: () => start('rewrite'),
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

/** Queries that read or delete whole audits. */
const LONG_QUERIES: QueryName[] = [
  'compare',
  'previousAudit',
  'deleteAudit',
  'forgetAudit',
  'moveAudit',
  'applyRetention',
];
