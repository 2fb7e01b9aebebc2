import assert from 'node:assert/strict';
import { ADDRESSES_PER_REQUEST } from '../../src/core/sources/service/client/service.ts';
import { LATENCY_MS } from '../support/workloads.ts';
import type { Scenario } from '../support/bench.ts';
import { atMost, count, type Result } from '../support/results.ts';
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
