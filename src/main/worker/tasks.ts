import { siteListTools, unlockTools, workspaceSummaryTools, type Account } from '../../core/index.ts';
import type { Access, Engine, RunOptions } from '../../core/engine-api.ts';
import type { QueryName } from '../../shared/queries.ts';
import type { CallOutputs } from '../../shared/ipc.ts';
import { auditTasks, type AuditTasks } from './audit-tasks.ts';
import { backupTasks, type BackupTasks } from './backup-tasks.ts';
import { corpusTasks, type CorpusTasks } from './corpus-tasks.ts';
import { reportTasks, type ReportTasks } from './report-tasks.ts';

type ServiceTasks = Pick<Engine, 'testConnection' | 'listDomains' | 'checkDomain' | 'fetchExposure'>;

/** All that main can ask of a worker. Arguments and results are plain data. */
export interface Tasks extends AuditTasks, BackupTasks, CorpusTasks, ReportTasks, ServiceTasks {
  query(name: QueryName, input: unknown): unknown;
  erase: Engine['erase'];
  updateSiteLists: Engine['updateSiteLists'];
  removeSiteLists(): Promise<void>;
  changeDatabaseKey(folder: string, from: string | null, to: string): Promise<void>;
  workspaceSummaries(
    workspaces: { id: string; folder: string; databaseKey?: string }[],
  ): Promise<CallOutputs['workspaceSummaries']>;
  /** It serves until its process ends. */
  startSandbox(): Promise<Account>;
  addSamples(access: Access): Promise<void>;
  removeSamples(): Promise<void>;
}

const sampleHistory = (): Promise<typeof import('../../sandbox/sample-history.ts')> =>
  import('../../sandbox/sample-history.ts');

/** The worker's own. Both functions throw when the workspace does not open. */
interface OwnWorkspace {
  folder: string;
  databaseKey: () => string;
  engine: () => Engine;
}

export function createTasks({ folder, databaseKey, engine }: OwnWorkspace, run: RunOptions): Tasks {
  return {
    ...auditTasks(engine, run),
    ...corpusTasks(engine, run),
    ...backupTasks(folder, engine),
    ...reportTasks(engine),
    query: (name, input) => (engine().queries[name] as (input: unknown) => unknown)(input),
    erase: (...args) => engine().erase(...args),
    updateSiteLists: (options) => engine().updateSiteLists(options),
    removeSiteLists: async () => (await siteListTools()).removeCopies(folder),
    testConnection: (...args) => engine().testConnection(...args),
    listDomains: (...args) => engine().listDomains(...args),
    checkDomain: (...args) => engine().checkDomain(...args),
    fetchExposure: (...args) => engine().fetchExposure(...args),
    changeDatabaseKey: async (...args) => (await unlockTools()).changeDatabaseKey(...args),
    async workspaceSummaries(workspaces) {
      const { summariseWorkspace } = await workspaceSummaryTools();
      return Object.fromEntries(
        workspaces.map((one) => [one.id, summariseWorkspace(one.folder, one.databaseKey)]),
      );
    },
    addSamples: async (access) => (await sampleHistory()).addSamples(folder, databaseKey(), access),
    removeSamples: async () => (await sampleHistory()).removeSamples(engine()),
    async startSandbox() {
      const { startSandbox } = await import('../../sandbox/server.ts');
      return (await startSandbox()).account;
    },
  };
}
