import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Progress } from '../../../../shared/audits.ts';
import { createMeter } from '../../../progress.ts';
import { RANGE_COUNT } from '../../hash-list.ts';
import { RANGES_PER_SHARD, SHARD_COUNT } from './shard.ts';

export type OnProgress = (progress: Progress) => void;

/** Works through the shards in order, reporting progress, and letting Ctrl-C be heard between them. */
export async function eachShard(
  phase: Progress['phase'],
  onProgress: OnProgress | undefined,
  work: (shard: number) => void,
): Promise<void> {
  const meter = createMeter(onProgress);
  meter.start(phase, RANGE_COUNT);
  for (let shard = 0; shard < SHARD_COUNT; shard++) {
    work(shard);
    meter.advance(RANGES_PER_SHARD);
    await nextTurn();
  }
}
