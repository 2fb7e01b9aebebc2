import assert from 'node:assert/strict';
import { writeHistory } from '../inputs/history.ts';
import type { Scenario } from '../support/bench.ts';
import { atMost, type Figure } from '../support/results.ts';
import { startUpResult } from '../support/start-up.ts';

/** The overview and the first window, on a large history. */
export const overview: Scenario = async (bench) => {
  const history = await writeHistory(bench);
  // A new engine each time, so that nothing is remembered but what the database holds.
  function timeOverview(): Promise<{ seconds: number }> {
    const engine = bench.openEngine();
    const started = performance.now();
    const { series, sharedPasswords } = engine.queries.overview({});
    const seconds = (performance.now() - started) / 1000;
    engine.close();
    assert.ok(sharedPasswords.length > 0 && series.every(({ open }) => open.urgent > 0));
    return Promise.resolve({ seconds });
  }
  const figure = (name: string, { seconds }: { seconds: number }): Figure => ({
    name,
    value: seconds * 1000,
    unit: 'ms',
  });
  const first = await timeOverview();
  const { later } = await bench.race({ later: timeOverview });
  return [
    atMost(figure(`Overview of ${history}`, later), 300),
    { figure: figure('The first overview, with every series to count', first) },
    await startUpResult(bench, history),
  ];
};
