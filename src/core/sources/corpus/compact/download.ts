import { setImmediate as nextTurn } from 'node:timers/promises';
import pMap from 'p-map';
import type { CorpusDownload } from '../../../../shared/corpus.ts';
import { DAY_MS } from '../../../../shared/days.ts';
import type { PendingReason } from '../../../../shared/reasons.ts';
import { createMeter } from '../../../progress.ts';
import { prefixText, RANGE_COUNT } from '../../hash-list.ts';
import { ServiceFailure, type Reply } from '../../http/api.ts';
import { createRangeClient, type RangeClientOptions } from '../../pwned/client.ts';
import { proveServer, type Proof } from '../../pwned/proof.ts';
import { isWholeRange } from '../../spread.ts';
import { refusal } from '../messages.ts';
import type { OnProgress } from './each-shard.ts';
import {
  discardStaging,
  ensureSpace,
  isCompactCorpus,
  lockFolder,
  usableManifest,
  writeManifest,
  type Manifest,
} from './folder.ts';
import { checksumSeed, encodeRecord, etagOf, hashCount } from './record.ts';
import { RANGES_PER_SHARD, readShard, SHARD_COUNT, writeShard, type Slot } from './shard.ts';
import { addToTotals, isSound, noTotals, stateOf } from './totals.ts';

const DEFAULT_CONCURRENCY = 32;
/** Several shards are fetched at once, so that a slow range holds up only its own. A kill loses no more than these. */
const SHARDS_AT_ONCE = 4;
const SAVE_EVERY_MS = 2000;
/** An older unfinished download becomes an update, so that one range that never answers cannot hold the rest back. */
const LONGEST_PAUSE_MS = 30 * DAY_MS;
/** This many ranges in a row with no answer mean a wrong address or an outage, and end the run. */
const MOST_UNANSWERED = 2 * RANGES_PER_SHARD;
/** The corpus's size is judged from the first shard to arrive, which may be a little smaller than the rest. */
const SPACE_MARGIN = 1.05;

export type DownloadOptions = Partial<RangeClientOptions> & { onProgress?: OnProgress };

/**
 * Fetches Pwned Passwords into `folder`. It continues an unfinished download, or else updates what is there. The
 * signal pauses it. Neither that nor a fault of the network rejects: the result is then not complete.
 */
export async function downloadCorpus(folder: string, options: DownloadOptions = {}): Promise<CorpusDownload> {
  const { concurrency = DEFAULT_CONCURRENCY } = options;
  const shardsAtOnce = Math.min(SHARDS_AT_ONCE, concurrency);
  await using client = createRangeClient({ ...options, concurrency });
  using _lock = lockFolder(folder);
  discardStaging(folder);
  const before = isCompactCorpus(folder) ? usableManifest(folder) : undefined;
  const allShards = Array.from({ length: SHARD_COUNT }, (_, shard) => shard);
  const isRecent = Date.now() - Date.parse(before?.download?.startedAt ?? '') < LONGEST_PAUSE_MS;
  const unfinished = isRecent ? before?.download : undefined;
  const startedAt = unfinished?.startedAt ?? new Date().toISOString();
  const outdated = new Set(unfinished?.shards ?? allShards);
  const totals = noTotals();
  const meter = createMeter(options.onProgress);
  /** For a new corpus, the first reply decides. */
  let demo = before?.demo;
  let shardsSeen = 0;
  let fetchedRanges = 0;
  let unanswered = 0;
  let savedAt = performance.now();
  let hasWritten = false;
  let stopReason: PendingReason | null = null;
  let isStopped = false;
  let error: unknown;

  function manifest(): Manifest {
    const isDone = shardsSeen === SHARD_COUNT && outdated.size === 0;
    // Until every shard has been seen, this run's totals may cover less than the last ones did.
    const older = shardsSeen < SHARD_COUNT && before && before.totals.soundRanges > totals.soundRanges;
    return {
      demo: demo ?? false,
      date: isDone ? startedAt : (before?.date ?? startedAt),
      totals: older ? before.totals : totals,
      download: isDone ? undefined : { startedAt, shards: [...outdated] },
    };
  }

  /** While another program has the manifest open, the download goes on, and a later save makes up for this one. */
  function saveProgress(): void {
    writeManifest(folder, manifest(), { skipIfInUse: true });
    savedAt = performance.now();
  }

  function giveUp(reason: PendingReason, onAll: boolean): undefined {
    if (!isStopped) stopReason = reason;
    if (onAll || ++unanswered >= MOST_UNANSWERED) stop();
  }

  function stop(): void {
    isStopped = true;
    void client.close();
  }

  function accept<Value>({ value, sandbox }: Reply<Value>): Value | null {
    if (value && sandbox !== (demo ??= sandbox)) throw refusal(sandbox ? 'corpus-is-real' : 'corpus-is-demo');
    return value;
  }

  function onFailure(failure: unknown): undefined {
    if (failure instanceof ServiceFailure) return giveUp(failure.reason, failure.scope !== 'request');
    throw failure;
  }

  /** The same record when the range has not changed, and nothing when no whole range came. */
  async function fetchRecord(
    proof: Proof,
    prefix: number,
    old: Slot | undefined,
  ): Promise<Buffer | undefined> {
    const held = isSound(old) ? old : undefined;
    const value = accept(await client.download(prefixText(prefix), held && etagOf(held)));
    if (!value) return giveUp('service-fault', false);
    if (value !== 'unchanged') {
      const usualSize = Math.max(proof.usualSize, held ? hashCount(held) : 0);
      if (!proof.isCredible(value.hashes) || !isWholeRange(value.hashes, usualSize))
        return giveUp('pwned-partial', false);
    }
    unanswered = 0;
    meter.advance();
    if (value === 'unchanged') return held;
    fetchedRanges++;
    return encodeRecord(value.hashes, checksumSeed(prefix, demo ?? false), value);
  }

  /** Checks the space before the first write, so that a full disk or a wrong address leaves the folder as it was. */
  function begin(slots: Slot[]): void {
    const sample = noTotals();
    addToTotals(sample, slots);
    const expected = (sample.bytes / sample.soundRanges) * RANGE_COUNT * SPACE_MARGIN;
    ensureSpace(folder, expected - (before?.totals.bytes ?? 0));
    writeManifest(folder, manifest(), { skipIfInUse: before !== undefined });
    hasWritten = true;
  }

  async function bringUpToDate(proof: Proof, shard: number): Promise<void> {
    if (options.signal?.aborted) giveUp('cancelled', true);
    if (isStopped) return;
    const old = readShard(folder, shard, { demo: demo ?? false, totals: before?.totals ?? noTotals() });
    const slots = [...old];
    const wanted = [...old.keys()].filter((index) => outdated.has(shard) || !isSound(old[index]));
    meter.advance(RANGES_PER_SHARD - wanted.length);
    const answered = await pMap(
      wanted,
      async (index) => {
        const record = await fetchRecord(proof, shard * RANGES_PER_SHARD + index, old[index]).catch(
          onFailure,
        );
        if (record) slots[index] = record;
        return record !== undefined;
      },
      { concurrency: Math.floor(concurrency / shardsAtOnce) },
    );
    if (error) return;
    if (slots.some((slot, index) => slot !== old[index])) {
      if (!hasWritten) begin(slots);
      writeShard(folder, shard, slots);
    }
    if (answered.includes(false)) outdated.add(shard);
    else outdated.delete(shard);
    addToTotals(totals, slots);
    shardsSeen++;
    if ((before || hasWritten) && performance.now() - savedAt >= SAVE_EVERY_MS) saveProgress();
    await nextTurn();
  }

  meter.start('downloading-corpus', RANGE_COUNT);
  const proof = await proveServer(async (prefix) => accept(await client.range(prefix))).catch(onFailure);
  if (!proof) {
    giveUp('pwned-unconfirmed', true);
    return { ...stateOf(manifest()), fetchedRanges, stopReason };
  }
  // Every shard in hand must end before the lock is given up, so an error is thrown only afterwards.
  const fail = (cause: unknown): void => {
    error ??= cause;
    stop();
  };
  await pMap(allShards, (shard) => bringUpToDate(proof, shard).catch(fail), { concurrency: shardsAtOnce });
  if (error) throw error;
  if (before || hasWritten) writeManifest(folder, manifest());
  return { ...stateOf(manifest()), fetchedRanges, stopReason };
}

/** How far the folder's unfinished download has come, from 0 to 1. */
export function downloadedShare(folder: string): number {
  return isCompactCorpus(folder)
    ? 1 - (usableManifest(folder).download?.shards.length ?? 0) / SHARD_COUNT
    : 0;
}
