import type { CorpusState } from '../../../../shared/corpus.ts';
import { RANGE_COUNT } from '../../hash-list.ts';
import { eachShard, type OnProgress } from './each-shard.ts';
import { ensureSpace, isCompactCorpus, lockFolder, readManifest, writeManifest } from './folder.ts';
import { checksumSeed, encodeRecord } from './record.ts';
import { RANGES_PER_SHARD, writeShard, type Slot } from './shard.ts';
import { readTextCorpus } from './text-ranges.ts';
import { addToTotals, noTotals, stateOf } from './totals.ts';

const BYTES_PER_HASH = 4.5;
const BYTES_PER_EMPTY_RANGE = 32;

/** Writes the compact form of a text corpus, one shard at a time. It replaces a compact corpus that is in `folder`. */
export async function buildCorpus(
  from: string,
  folder: string,
  onProgress?: OnProgress,
): Promise<CorpusState> {
  const text = readTextCorpus(from);
  using _lock = lockFolder(folder);
  const replaced = isCompactCorpus(folder) ? readManifest(folder).totals.bytes : 0;
  ensureSpace(folder, text.estimatedHashes * BYTES_PER_HASH + RANGE_COUNT * BYTES_PER_EMPTY_RANGE - replaced);

  const manifest = { demo: false, date: text.date, totals: noTotals() };
  writeManifest(folder, { ...manifest, building: true });
  try {
    await eachShard('building-corpus', onProgress, (shard) => {
      const slots: Slot[] = [];
      while (slots.length < RANGES_PER_SHARD) {
        const seed = checksumSeed(shard * RANGES_PER_SHARD + slots.length, false);
        const range = text.ranges.next().value;
        slots.push(
          range && (range.hashes.size > 0 || !range.incomplete)
            ? encodeRecord(range.hashes, seed, range)
            : 'missing',
        );
      }
      writeShard(folder, shard, slots);
      addToTotals(manifest.totals, slots);
    });
  } finally {
    text.ranges.return();
  }
  writeManifest(folder, manifest);
  return stateOf(manifest);
}
