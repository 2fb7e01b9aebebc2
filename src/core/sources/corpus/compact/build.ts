import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { CorpusState } from '../../../../shared/corpus.ts';
import { RANGE_COUNT } from '../../hash-list.ts';
import { refusal } from '../messages.ts';
import { eachShard, type OnProgress } from './each-shard.ts';
import {
  discardStaging,
  ensureSpace,
  isCompactCorpus,
  lockFolder,
  moveFile,
  readManifest,
  STAGING_FOLDER,
  writeManifest,
} from './folder.ts';
import { checksumSeed, encodeRecord } from './record.ts';
import { RANGES_PER_SHARD, SHARD_COUNT, shardPath, writeShard, type Slot } from './shard.ts';
import { readTextCorpus, type TextCorpus } from './text-ranges.ts';
import { addToTotals, noTotals, stateOf } from './totals.ts';

const BYTES_PER_HASH = 4.5;
const BYTES_PER_EMPTY_RANGE = 32;

/** Writes the compact form of a text corpus. One that is in `folder` stays in use until the whole text has been read. */
export async function buildCorpus(
  from: string,
  folder: string,
  onProgress?: OnProgress,
): Promise<CorpusState> {
  const text = readTextCorpus(from);
  using _lock = lockFolder(folder);
  const before = isCompactCorpus(folder) ? readManifest(folder) : undefined;
  const discard = (): void => discardStaging(folder);
  discard();
  ensureSpace(folder, text.estimatedHashes * BYTES_PER_HASH + RANGE_COUNT * BYTES_PER_EMPTY_RANGE);

  const manifest = { demo: false, date: text.date, totals: noTotals() };
  if (!before) writeManifest(folder, { ...manifest, building: true });
  const staging = join(folder, STAGING_FOLDER);
  process.once('exit', discard);
  try {
    mkdirSync(staging);
    await eachShard('building-corpus', onProgress, (shard) => {
      const slots = nextSlots(text, shard);
      writeShard(staging, shard, slots);
      addToTotals(manifest.totals, slots);
    });
    if (before && !before.demo && before.totals.soundRanges > manifest.totals.soundRanges)
      throw refusal('corpus-would-lose-ranges');
    // A kill here leaves some old shards and some new ones, and each still answers for its own ranges.
    for (let shard = 0; shard < SHARD_COUNT; shard++)
      moveFile(shardPath(staging, shard), shardPath(folder, shard));
    writeManifest(folder, manifest);
  } finally {
    text.ranges.return();
    process.off('exit', discard);
    discard();
  }
  return stateOf(manifest);
}

function nextSlots({ ranges }: TextCorpus, shard: number): Slot[] {
  return Array.from({ length: RANGES_PER_SHARD }, (_, index) => {
    const range = ranges.next().value;
    if (!range || (range.incomplete && range.hashes.size === 0)) return 'missing';
    return encodeRecord(range.hashes, checksumSeed(shard * RANGES_PER_SHARD + index, false), range);
  });
}
