import { offlineAudit, offlineVault } from '../support/workloads.ts';
import type { Scenario } from '../support/bench.ts';
import { atMost, count, peakMemory, seconds, timesBaseline } from '../support/results.ts';

/** How the local checks grow with the vault. */
export const offline: Scenario = async (bench) => {
  const [many, few] = [bench.size(100_000), bench.size(10_000)];
  const released = bench.releasedCommand();
  const { large, small, before } = await bench.race({
    large: offlineAudit(bench, many),
    small: offlineAudit(bench, few),
    before: async () =>
      (await released?.(['vault', offlineVault(bench, few), '--offline'], {})) ?? { seconds: 0 },
  });

  const work = `${count(many)} entries, offline`;
  return [
    timesBaseline(seconds(work, large), seconds(`${count(few)} entries`, small), 11),
    atMost(peakMemory(work, large), 700),
    ...(released
      ? [
          timesBaseline(
            seconds(`${count(few)} entries, offline`, small),
            seconds('the last release', before),
            1.3,
          ),
        ]
      : []),
  ];
};
