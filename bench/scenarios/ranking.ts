import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { similarGroups } from '../../src/core/audit/local/similar.ts';
import { openEngine } from '../../src/core/engine.ts';
import { everydayLogins } from '../inputs/logins.ts';
import type { Bench, Scenario } from '../support/bench.ts';
import { count, type Figure, timesBaseline } from '../support/results.ts';
import { offlineAudit } from '../support/workloads.ts';

async function rankingOf(bench: Bench, entries: number): Promise<() => Promise<{ seconds: number }>> {
  await offlineAudit(bench, entries)();
  const folder = bench.path(`data-${entries}`);
  renameSync(bench.app.dataFolder, folder);
  const passwords = everydayLogins(entries).map(({ password }) => password);
  return async () => {
    // A new engine each time, so that nothing is ranked already.
    const engine = openEngine(folder);
    const started = performance.now();
    const groups = similarGroups(passwords);
    const rows = engine.results.fixRows('latest');
    const seconds = (performance.now() - started) / 1000;
    engine.close();
    assert.ok(groups.size > 0);
    assert.equal(rows.length, entries);
    return { seconds };
  };
}

/** Timed in this process, since start-up and scoring would hide how these two steps grow. */
export const ranking: Scenario = async (bench) => {
  const [many, few] = [bench.size(50_000), bench.size(5000)];
  const contenders = { large: await rankingOf(bench, many), small: await rankingOf(bench, few) };
  // Compiling the code would otherwise count against whichever ran first.
  await contenders.small();
  const { large, small } = await bench.race(contenders);

  const time = (name: string, seconds: number): Figure => ({ name, value: seconds * 1000, unit: 'ms' });
  const figure = time(`${count(many)} entries: ranking and similarity`, large.seconds);
  return [timesBaseline(figure, time(`${count(few)} entries`, small.seconds), 11)];
};
