import type { Engine, RunOptions } from '../../core/engine-api.ts';
import { corpusTools, type Account } from '../../core/index.ts';
import type { QueryName } from '../../shared/queries.ts';
import { auditTasks, type AuditTasks } from './audit-tasks.ts';
import { reportTasks, type ReportTasks } from './report-tasks.ts';

type ServiceTasks = Pick<Engine, 'testConnection' | 'listDomains' | 'checkDomain' | 'fetchExposure'>;

/** All that main can ask of a worker. Arguments and results are plain data. */
export interface Tasks extends AuditTasks, ReportTasks, ServiceTasks {
  query(name: QueryName, input: unknown): unknown;
  describeCorpus(path: string): Promise<{ estimatedHashes: number; notes: string[] }>;
  /** It serves until its process ends. */
  startSandbox(): Promise<Account>;
}

export function createTasks(engine: () => Engine, run: RunOptions): Tasks {
  return {
    ...auditTasks(engine, run),
    ...reportTasks(engine),
    query: (name, input) => (engine().queries[name] as (input: unknown) => unknown)(input),
    testConnection: (...args) => engine().testConnection(...args),
    listDomains: (...args) => engine().listDomains(...args),
    checkDomain: (...args) => engine().checkDomain(...args),
    fetchExposure: (...args) => engine().fetchExposure(...args),
    async describeCorpus(path) {
      const { openCorpus } = await corpusTools();
      const corpus = openCorpus(path);
      corpus.close();
      return { estimatedHashes: corpus.estimatedHashes, notes: corpus.notices.map(({ text }) => text) };
    },
    async startSandbox() {
      const { startSandbox } = await import('../../sandbox/server.ts');
      return (await startSandbox()).account;
    },
  };
}
