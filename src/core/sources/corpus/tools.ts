// What front ends do with a corpus outside an audit.
import type { InspectedCorpus } from '../../../shared/corpus.ts';
import { openCorpus } from './open-corpus.ts';

export { buildCorpus } from './compact/build.ts';
export { checkCorpus } from './compact/check.ts';
export { downloadCorpus, downloadedShare } from './compact/download.ts';
export { canHoldCorpus } from './compact/folder.ts';

/** Describes a corpus, and throws a `UserError` for one that cannot be used. */
export function inspectCorpus(path: string): InspectedCorpus {
  const corpus = openCorpus(path);
  corpus.close();
  return {
    estimatedHashes: corpus.estimatedHashes,
    ...corpus.compact,
    notes: corpus.notices.map(({ text }) => text),
  };
}
