import { offlineAudit } from '../support/workloads.ts';
import type { Scenario } from '../support/bench.ts';
import { atMost, count, peakMemory, seconds, timesBaseline } from '../support/results.ts';

/** How the local checks grow with the vault. */
export const offline: Scenario = async (bench) => {
  const [many, few] = [bench.size(100_000), bench.size(10_000)];
  const { large, small } = await bench.race({
    large: offlineAudit(bench, many),
    small: offlineAudit(bench, few),
  });

  const work = `${count(many)} entries, offline`;
  return [
    timesBaseline(seconds(work, large), seconds(`${count(few)} entries`, small), 11),
    atMost(peakMemory(work, large), 600),
  ];
};
