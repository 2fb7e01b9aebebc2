import type { Scenario } from '../support/bench.ts';
import { atMost, count, peakMemory, seconds, timesBaseline } from '../support/results.ts';
import { startService } from '../support/service.ts';
import { CONCURRENCY, LATENCY_MS, passwordCheck } from '../support/workloads.ts';

/** As in the real corpus, at about 77 KB a reply. */
const LINES_PER_RANGE = 1970;

/** A vault audit with no account, against ranges of real size. */
export const pwned: Scenario = async (bench) => {
  const passwords = bench.size(10_000);
  const check = passwordCheck(bench, passwords);
  const data = { passwords: check.exposed, linesPerRange: LINES_PER_RANGE };
  await using service = await startService({ latencyMs: LATENCY_MS, data });
  const env = { EXPOSURE_AUDIT_PWNED_URL: service.env.EXPOSURE_AUDIT_BASE_URL ?? '' };
  const { ours, bare } = await bench.race({
    ours: () => check.ours(env, ['--pwned']),
    bare: () => check.baseline('range-loop.ts', CONCURRENCY, service.env),
  });

  const work = `${count(passwords)} passwords from Pwned Passwords, ${LATENCY_MS} ms a reply`;
  return [
    timesBaseline(seconds(work, ours), seconds('a bare undici loop', bare), 1.25),
    atMost(peakMemory(work, ours), 300),
  ];
};
