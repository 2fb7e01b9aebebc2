import type { Engine, RunOptions } from '../../core/engine-api.ts';
import { requireCorpusSetting } from '../../core/engine.ts';
import { corpusTools } from '../../core/index.ts';
import type { CorpusDownload, InspectedCorpus } from '../../shared/corpus.ts';

export interface CorpusTasks {
  inspectCorpus(path: string): Promise<InspectedCorpus>;
  /** Throws when the setting has been lost. */
  requireCorpusSetting(): void;
  canHoldCorpus(path: string): Promise<boolean>;
  downloadedShare(path: string): Promise<number>;
  downloadCorpus(path: string, proxyUrl: string | undefined): Promise<CorpusDownload>;
}

export function corpusTasks(engine: () => Engine, { signal, onProgress }: RunOptions): CorpusTasks {
  return {
    inspectCorpus: async (path) => (await corpusTools()).inspectCorpus(path),
    requireCorpusSetting: () => requireCorpusSetting(engine().folder),
    canHoldCorpus: async (path) => (await corpusTools()).canHoldCorpus(path),
    downloadedShare: async (path) => (await corpusTools()).downloadedShare(path),
    downloadCorpus: async (path, proxyUrl) =>
      (await corpusTools()).downloadCorpus(path, { proxyUrl, signal, onProgress }),
  };
}
