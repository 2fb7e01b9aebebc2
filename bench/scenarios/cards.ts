import assert from 'node:assert/strict';
import { writeCards } from '../inputs/cards.ts';
import { cardAudit, CONCURRENCY } from '../support/workloads.ts';
import type { Scenario } from '../support/bench.ts';
import { atMost, count, peakMemory, seconds, timesBaseline } from '../support/results.ts';
import { startService } from '../support/service.ts';

/** A whole card audit against a plain script that stores nothing. */
export const cards: Scenario = async (bench) => {
  const many = writeCards(bench.path('many.csv'), bench.size(1_000_000));
  const few = writeCards(bench.path('few.csv'), bench.size(100_000));
  await using service = await startService({ data: { cards: many.exposed } });
  const released = bench.releasedCommand();
  const { large, small, bare, before } = await bench.race({
    before: async () => (await released?.(['cards', many.path], service.env)) ?? { seconds: 0 },
    large: () => cardAudit(bench, many, service),
    small: () => cardAudit(bench, few, service),
    async bare() {
      const run = await bench.script('baselines/card-loop.ts', [many.path, String(CONCURRENCY)], service.env);
      assert.ok(Number.parseInt(run.stdout, 10) >= many.exposed.length);
      return run;
    },
  });

  const work = `${count(many.rows)} cards`;
  return [
    timesBaseline(seconds(work, large), seconds('a plain script', bare), 1.2),
    ...(released ? [timesBaseline(seconds(work, large), seconds('the last release', before), 1.2)] : []),
    timesBaseline(seconds(work, large), seconds(`${count(few.rows)} cards`, small), 11),
    atMost(peakMemory(work, large), 500),
  ];
};
