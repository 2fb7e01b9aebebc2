import { existsSync } from 'node:fs';
import type { CorpusState, RangeFault } from '../../../../shared/corpus.ts';
import { prefixText } from '../../hash-list.ts';
import { refusal } from '../messages.ts';
import { eachShard, type OnProgress } from './each-shard.ts';
import { isCompactCorpus, usableManifest } from './folder.ts';
import { RANGES_PER_SHARD, readShard } from './shard.ts';
import { addToTotals, isSound, noTotals, stateOf } from './totals.ts';

/** Reads every range against its checksum and the size of the others, and writes nothing. */
export async function checkCorpus(
  folder: string,
  onProgress?: OnProgress,
): Promise<CorpusState & { faults: RangeFault[] }> {
  if (!isCompactCorpus(folder)) throw refusal(existsSync(folder) ? 'corpus-not-compact' : 'corpus-not-found');
  const manifest = usableManifest(folder);
  const totals = noTotals();
  const faults: RangeFault[] = [];
  let open: RangeFault | undefined;
  await eachShard('checking-corpus', onProgress, (shard) => {
    const slots = readShard(folder, shard, manifest);
    addToTotals(totals, slots);
    slots.forEach((slot, index) => {
      if (isSound(slot)) return void (open = undefined);
      const fault = typeof slot === 'string' ? slot : 'incomplete';
      const prefix = prefixText(shard * RANGES_PER_SHARD + index);
      if (open?.fault === fault) open.last = prefix;
      else faults.push((open = { fault, first: prefix, last: prefix }));
    });
  });
  return { ...stateOf({ ...manifest, totals }), faults };
}
