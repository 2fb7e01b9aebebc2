import type { CompactFacts, CorpusState } from '../../../../shared/corpus.ts';
import { RANGE_COUNT } from '../../hash-list.ts';
import type { Manifest } from './folder.ts';
import { falseMatchRate, hashCount, isIncomplete } from './record.ts';
import type { Slot } from './shard.ts';

export type Totals = Manifest['totals'];

export function noTotals(): Totals {
  return { hashes: 0, bytes: 0, soundRanges: 0, falseMatches: 0 };
}

export function isSound(slot: Slot | undefined): slot is Buffer {
  return typeof slot === 'object' && !isIncomplete(slot);
}

export function addToTotals(totals: Totals, slots: Slot[]): void {
  for (const slot of slots) {
    if (typeof slot === 'string') continue;
    totals.hashes += hashCount(slot);
    // With its entry in the shard's table.
    totals.bytes += slot.length + 4;
    totals.soundRanges += Number(isSound(slot));
    totals.falseMatches += falseMatchRate(slot);
  }
}

export function factsOf({ totals, date, demo }: Manifest): CompactFacts {
  // A hash falls in any range with the same chance, so the rate is the mean over the ranges that answer.
  return { date, bytes: totals.bytes, falseMatchRate: totals.falseMatches / (totals.soundRanges || 1), demo };
}

export function stateOf(manifest: Manifest): CorpusState {
  const { hashes, soundRanges } = manifest.totals;
  const complete = soundRanges === RANGE_COUNT && !manifest.download;
  return { estimatedHashes: hashes, ...factsOf(manifest), soundRanges, totalRanges: RANGE_COUNT, complete };
}
