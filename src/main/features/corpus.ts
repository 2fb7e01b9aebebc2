import { join } from 'node:path';
import { pwnedUrl, toProblem } from '../../core/index.ts';
import type { DownloadStatus } from '../../shared/corpus.ts';
import { systemProxyFor } from '../connection.ts';
import type { Handlers } from '../ipc/handlers.ts';
import { noKey, startWorker } from '../processes/worker-process.ts';
import type { Context } from './context.ts';
import { askForPaths } from './dialogs.ts';

type CorpusCall =
  | 'corpus'
  | 'chooseCorpus'
  | 'corpusDownload'
  | 'startCorpusDownload'
  | 'pauseCorpusDownload'
  | 'dismissCorpusDownload';

async function run(
  { download, home, log, processes }: Context,
  path: string,
  proxyUrl: string | undefined,
): Promise<void> {
  const current: DownloadStatus = (download.status = { path, running: true, done: 0, secondsLeft: null });
  const started = (download.worker = startWorker('download', home, noKey, log));
  started.onProgress(({ done, total, secondsLeft }) => {
    Object.assign(current, { done: done / (total ?? 1), secondsLeft });
  });
  try {
    // The corpus is put to use once it is complete. Until then the settings remember where to go on.
    await processes.query('saveSettings', { corpusDownloadPath: path });
    const { complete, stopReason } = await started.perform('downloadCorpus', path, proxyUrl);
    if (complete) {
      await processes.query('saveSettings', { corpusPath: path, corpusDownloadPath: null });
      download.status = null;
    } else current.stopReason = stopReason;
  } catch (error) {
    current.problem = toProblem(error);
  }
  current.running = false;
  download.worker = undefined;
  await started.end();
}

export function corpusHandlers(context: Context): Pick<Handlers, CorpusCall> {
  const { download, processes, window } = context;

  async function ask(title: string, what: 'openFile' | 'openDirectory'): Promise<string | undefined> {
    return (await askForPaths(window, { title, properties: [what, 'createDirectory'] }))[0];
  }

  async function askForDownloadFolder(): Promise<string | undefined> {
    const chosen = await ask('Choose where to keep the corpus, of about 9 GB', 'openDirectory');
    if (!chosen || (await processes.background('canHoldCorpus', chosen))) return chosen;
    return join(chosen, 'Pwned Passwords');
  }

  return {
    async corpus() {
      const { corpusPath } = await processes.query('settings', {});
      if (corpusPath) return processes.background('inspectCorpus', corpusPath);
      await processes.background('requireCorpusSetting');
      return null;
    },
    async chooseCorpus({ layout }) {
      const corpusPath =
        layout === 'none'
          ? null
          : await (layout === 'file'
              ? ask('Choose the ordered SHA-1 file', 'openFile')
              : ask('Choose a compact corpus, or a folder of prefix files', 'openDirectory'));
      const { estimatedHashes = null, notes = [] } = corpusPath
        ? await processes.background('inspectCorpus', corpusPath)
        : {};
      const changes = corpusPath === undefined ? {} : { corpusPath };
      return { settings: await processes.query('saveSettings', changes), estimatedHashes, notes };
    },
    async corpusDownload() {
      if (download.status) return download.status;
      const { corpusDownloadPath: path } = await processes.query('settings', {});
      if (!path) return null;
      const done = await processes.background('downloadedShare', path);
      return { path, running: false, done, secondsLeft: null, stopReason: 'cancelled' };
    },
    async startCorpusDownload({ into }) {
      const proxyUrl = await systemProxyFor(pwnedUrl());
      const { corpusPath, corpusDownloadPath } = await processes.query('settings', {});
      const path =
        into === 'new' ? await askForDownloadFolder() : into === 'in-use' ? corpusPath : corpusDownloadPath;
      if (path && !download.worker) void run(context, path, proxyUrl);
      return null;
    },
    pauseCorpusDownload() {
      download.worker?.cancel();
      return null;
    },
    async dismissCorpusDownload() {
      if (download.worker) return null;
      download.status = null;
      await processes.query('saveSettings', { corpusDownloadPath: null });
      return null;
    },
  };
}
