import { RANGE_COUNT, splitHash } from '../../hash-list.ts';
import type { LayoutReader } from '../corpus.ts';
import { usableManifest } from './folder.ts';
import { isIncomplete, searchRecord } from './record.ts';
import { readRange } from './shard.ts';
import { factsOf } from './totals.ts';

export function openCompact(folder: string): LayoutReader {
  const manifest = usableManifest(folder);
  return {
    estimatedHashes: manifest.totals.hashes,
    compact: factsOf(manifest),
    faults: manifest.totals.soundRanges < RANGE_COUNT ? ['corpus-ranges-missing'] : [],
    search(hash) {
      const { prefix, head, tail } = splitHash(hash);
      const record = readRange(folder, prefix, manifest);
      if (record === 'missing') return 'corpus-ranges-missing';
      if (record === 'damaged') return 'corpus-damaged';
      return searchRecord(record, head, tail) || (isIncomplete(record) ? 'corpus-ranges-missing' : 0);
    },
    close() {},
  };
}
