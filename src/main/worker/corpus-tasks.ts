import type { Engine, RunOptions } from '../../core/engine-api.ts';
import { corpusTools } from '../../core/index.ts';
import type { CorpusDownload, InspectedCorpus } from '../../shared/corpus.ts';

export interface CorpusTasks {
  inspectCorpus(path: string): Promise<InspectedCorpus>;
  canHoldCorpus(path: string): Promise<boolean>;
  downloadedShare(path: string): Promise<number>;
  /** The corpus is put to use once it is complete. Until then the settings remember where to go on. */
  downloadCorpus(path: string, proxyUrl: string | undefined): Promise<CorpusDownload>;
}

export function corpusTasks(engine: () => Engine, { signal, onProgress }: RunOptions): CorpusTasks {
  return {
    inspectCorpus: async (path) => (await corpusTools()).inspectCorpus(path),
    canHoldCorpus: async (path) => (await corpusTools()).canHoldCorpus(path),
    downloadedShare: async (path) => (await corpusTools()).downloadedShare(path),
    async downloadCorpus(path, proxyUrl) {
      engine().queries.saveSettings({ corpusDownloadPath: path });
      const result = await (await corpusTools()).downloadCorpus(path, { proxyUrl, signal, onProgress });
      if (result.complete) engine().queries.saveSettings({ corpusPath: path, corpusDownloadPath: null });
      return result;
    },
  };
}
