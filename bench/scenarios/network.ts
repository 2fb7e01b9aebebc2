import { CONCURRENCY, LATENCY_MS, passwordCheck } from '../support/workloads.ts';
import type { Scenario } from '../support/bench.ts';
import { atMost, count, peakMemory, seconds, timesBaseline } from '../support/results.ts';
import { startService } from '../support/service.ts';

/** How close a vault audit comes to the network's own limit. */
export const network: Scenario = async (bench) => {
  const passwords = bench.size(10_000);
  const check = passwordCheck(bench, passwords);
  await using service = await startService({ latencyMs: LATENCY_MS, data: { passwords: check.exposed } });
  const { ours, bare } = await bench.race({
    ours: () => check.ours(service.env),
    bare: () => check.baseline('undici-loop.ts', CONCURRENCY, service.env),
  });

  const work = `${count(passwords)} passwords, ${LATENCY_MS} ms a reply`;
  const limit = { seconds: (passwords * LATENCY_MS) / 1000 / CONCURRENCY };
  return [
    timesBaseline(seconds(work, ours), seconds(`requests x latency / ${CONCURRENCY}`, limit)),
    timesBaseline(seconds(work, ours), seconds('a bare undici loop', bare), 1.1),
    atMost(peakMemory(work, ours), 300),
  ];
};
