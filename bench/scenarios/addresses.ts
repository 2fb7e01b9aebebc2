import assert from 'node:assert/strict';
import { ADDRESSES_PER_REQUEST } from '../../src/core/sources/service/client/service.ts';
import { LATENCY_MS } from '../support/workloads.ts';
import type { Scenario } from '../support/bench.ts';
import { atMost, count, peakMemory, seconds, timesBaseline, type Result } from '../support/results.ts';
import { type RequestCounts, startService } from '../support/service.ts';

const EXPOSED_ONE_IN = 5;

/** How many requests an address list takes. */
export const addresses: Scenario = async (bench) => {
  const list = Array.from({ length: bench.size(10_000) }, (_, index) => `person${index}@firm.example`);
  const exposures = Array.from({ length: bench.size(300) }, (_, index) => ({ id: `exposure-${index}` }));
  const exposed = list
    .filter((_, index) => index % EXPOSED_ONE_IN === 0)
    .map((address, index) => ({
      address,
      exposureIds: [index, index + 1].map((turn) => `exposure-${turn % exposures.length}`),
    }));
  const path = bench.app.file('addresses.txt', list.join('\n'));
  await using service = await startService({
    latencyMs: LATENCY_MS,
    data: { exposures, addresses: exposed },
  });

  async function audit(): Promise<RequestCounts> {
    const { totals } = await bench.audit(['emails', path], { env: service.env });
    assert.deepEqual([totals.items.email.exposed, totals.pending], [exposed.length, 0]);
    return service.takeCounts();
  }
  const first = await audit();

  const requests = (name: string, value: number | undefined, limit: number): Result =>
    atMost({ name: `${count(list.length)} addresses: ${name}`, value: value ?? 0, unit: 'requests' }, limit);
  return [
    requests('look-ups', first.addresses, Math.ceil(list.length / ADDRESSES_PER_REQUEST)),
    requests(`details of ${exposures.length} exposures`, first.exposures, 0),
  ];
};

/** The memory that the longest list takes, to audit and to re-check. */
export const manyAddresses: Scenario = async (bench) => {
  const list = Array.from({ length: bench.size(1_000_000) }, (_, index) => `person${index}@firm.example`);
  const exposed = list
    .filter((_, index) => index % 100 === 0)
    .map((address) => ({ address, exposureIds: ['forum'] }));
  const path = bench.app.file('addresses.txt', list.join('\n'));
  await using service = await startService({ data: { exposures: [{ id: 'forum' }], addresses: exposed } });

  async function run(args: string[], keepHistory: boolean): ReturnType<typeof bench.audit> {
    const result = await bench.audit(args, { env: service.env, keepHistory });
    assert.deepEqual([result.totals.items.email.exposed, result.totals.pending], [exposed.length, 0]);
    return result;
  }
  const { audit, recheck } = await bench.race({
    audit: () => run(['emails', path, '--keep'], false),
    recheck: () => run(['recheck', 'latest'], true),
  });
  const work = `${count(list.length)} addresses`;
  return [
    timesBaseline(seconds(`${work}, re-checked`, recheck), seconds('their audit', audit)),
    atMost(peakMemory(work, audit), 600),
    atMost(peakMemory(`${work}, re-checked`, recheck), 600),
  ];
};
