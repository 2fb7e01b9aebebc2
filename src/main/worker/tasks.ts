// All that main can ask of a worker. Arguments and results are plain data.
import type { Access, DataKey, Engine, OpenedBackup, RunOptions, SaveTarget } from '../../core/engine-api.ts';
import { requireCorpusSetting } from '../../core/engine.ts';
import {
  backupReadingTools,
  corpusTools,
  siteListTools,
  unlockTools,
  workspaceSummaryTools,
} from '../../core/index.ts';
import type { Output } from '../../core/report/index.ts';
import type { QueryName } from '../../shared/queries.ts';
import { auditTasks } from './audit-tasks.ts';

export type Tasks = ReturnType<typeof createTasks>;

/** The worker's own workspace. Both functions throw when it does not open. */
interface OwnWorkspace {
  folder: string;
  databaseKey: () => string;
  engine: () => Engine;
}

const reports = () => import('../../core/report/index.ts');
const sampleHistory = () => import('../../sandbox/sample-history.ts');

/** A task that loads a function when it is first needed, and passes its arguments on. */
function calling<Module, Args extends unknown[], Result>(
  load: () => Promise<Module>,
  pick: (module: Module) => (...args: Args) => Result,
) {
  return async (...args: Args) => pick(await load())(...args);
}

export function createTasks({ folder, databaseKey, engine }: OwnWorkspace, run: RunOptions) {
  /** Like `calling`, for a function of the reports, which takes the engine first. */
  const reporting = <Args extends unknown[], Result>(
    pick: (module: Awaited<ReturnType<typeof reports>>) => (engine: Engine, ...args: Args) => Result,
  ) =>
    calling(
      reports,
      (module) =>
        (...args: Args) =>
          pick(module)(engine(), ...args),
    );
  let backup: OpenedBackup | undefined;

  return {
    ...auditTasks(engine, run),
    query: (name: QueryName, input: unknown) =>
      (engine().queries[name] as (input: unknown) => unknown)(input),
    matchList: (...args: Parameters<Engine['matchList']>) => engine().matchList(...args),
    testConnection: (...args: Parameters<Engine['testConnection']>) => engine().testConnection(...args),
    listDomains: (...args: Parameters<Engine['listDomains']>) => engine().listDomains(...args),
    checkDomain: (...args: Parameters<Engine['checkDomain']>) => engine().checkDomain(...args),
    fetchExposure: (...args: Parameters<Engine['fetchExposure']>) => engine().fetchExposure(...args),
    updateSiteLists: (...args: Parameters<Engine['updateSiteLists']>) => engine().updateSiteLists(...args),
    removeSiteLists: async () => (await siteListTools()).removeCopies(folder),

    controls: reporting(({ assessControls }) => assessControls),
    reportHtml: reporting(({ reportHtml }) => reportHtml),
    writeReport: reporting(({ writeReport }) => writeReport),
    writePeriodPack: reporting(({ writePeriodPack }) => writePeriodPack),
    writePeriodReport: reporting(({ writePeriodReport }) => writePeriodReport),
    writeHandouts: reporting(({ writeHandouts }) => writeHandouts),
    writePersonHandouts: reporting(({ writePersonHandouts }) => writePersonHandouts),
    writeActionList: reporting(({ writeActionList }) => writeActionList),
    writeChanges: reporting(({ writeChanges }) => writeChanges),
    writeActivityLog: reporting(({ writeActivityLog }) => writeActivityLog),
    verifyPack: calling(reports, ({ verifyPack }) => verifyPack),
    reportFileName: async (id: string, format: Output) =>
      (await reports()).reportFileName(engine().queries.audit({ id }), format),

    /** Throws when the setting has been lost. */
    requireCorpusSetting: () => requireCorpusSetting(engine().folder),
    inspectCorpus: calling(corpusTools, ({ inspectCorpus }) => inspectCorpus),
    canHoldCorpus: calling(corpusTools, ({ canHoldCorpus }) => canHoldCorpus),
    downloadedShare: calling(corpusTools, ({ downloadedShare }) => downloadedShare),
    downloadCorpus: async (path: string, proxyUrl: string | undefined) =>
      (await corpusTools()).downloadCorpus(path, {
        proxyUrl,
        signal: run.signal,
        onProgress: run.onProgress,
      }),

    writeBackup: (key: DataKey, target: SaveTarget, passphrase: string) =>
      engine().writeBackup(key, target, () => passphrase),
    /** The backup stays open, for `installBackup`, until the process ends. */
    async openBackup(path: string, passphrase: string) {
      backup = await (await backupReadingTools()).openBackup(folder, path, () => passphrase);
      return backup.dataKey;
    },
    installBackup(before: string | null, after: string) {
      if (!backup) throw new Error('No backup is open.');
      return backup.install(before, after);
    },
    changeDatabaseKey: calling(unlockTools, ({ changeDatabaseKey }) => changeDatabaseKey),
    async workspaceSummaries(workspaces: { id: string; folder: string; databaseKey?: string }[]) {
      const { summariseWorkspace } = await workspaceSummaryTools();
      return Object.fromEntries(
        workspaces.map((one) => [one.id, summariseWorkspace(one.folder, one.databaseKey)]),
      );
    },

    addSamples: async (access: Access) => (await sampleHistory()).addSamples(folder, databaseKey(), access),
    removeSamples: async () => (await sampleHistory()).removeSamples(engine()),
    /** The sandbox serves until its process ends. */
    async startSandbox() {
      const { startSandbox } = await import('../../sandbox/server.ts');
      return (await startSandbox()).account;
    },
  };
}
