import assert from 'node:assert/strict';
import { everydayLogins } from '../inputs/logins.ts';
import { writeBitwarden } from '../inputs/vaults.ts';
import type { Scenario } from '../support/bench.ts';
import { atMost, count } from '../support/results.ts';

/** Each run starts from a new audit, so that most of the tasks have yet to be opened. */
export const requests: Scenario = async (bench) => {
  const logins = bench.size(10_000);
  const vault = writeBitwarden(bench.path('vault.json'), everydayLogins(logins));
  const { request } = await bench.race({
    async request() {
      await bench.audit(['vault', vault, '--offline']);
      using engine = bench.openEngine();
      const asked = performance.now();
      engine.queries.requireChange({
        on: { id: 'latest', selection: { view: {} } },
        reason: 'The vault was copied',
      });
      const seconds = (performance.now() - asked) / 1000;
      assert.equal(engine.queries.overview({}).requests[0]?.unchanged, logins);
      return { seconds };
    },
  });
  const name = `Requiring a change of ${count(logins)} logins`;
  return [atMost({ name, value: request.seconds * 1000, unit: 'ms' }, 1000)];
};
