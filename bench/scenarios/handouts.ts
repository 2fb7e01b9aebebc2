import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { everydayLogins } from '../inputs/logins.ts';
import { writeBitwarden } from '../inputs/vaults.ts';
import type { Scenario } from '../support/bench.ts';
import { count, seconds, timesBaseline } from '../support/results.ts';
import { report } from '../support/workloads.ts';

const OWNERS = 50;

/** A PDF and a draft for each of 50 owners, against one PDF report of the same audit. */
export const handouts: Scenario = async (bench) => {
  const entries = Math.max(OWNERS, bench.size(5000));
  await bench.audit([
    'vault',
    writeBitwarden(bench.path('vault.json'), everydayLogins(entries), OWNERS),
    '--offline',
  ]);
  const engine = bench.openEngine();
  for (const { folder } of engine.queries.folders({ id: 'latest' }))
    engine.queries.setMarks({ id: 'latest', target: { folder }, marks: { owner: `Lead of ${folder}` } });
  engine.close();

  const out = bench.path('handouts');
  const times = await bench.race({
    pdf: () => report(bench, 'pdf'),
    async handouts() {
      const run = await bench.command(['report', 'latest', '--format', 'handouts', '--out', out]);
      assert.equal(readdirSync(out).length, 2 * OWNERS);
      rmSync(out, { recursive: true });
      return run;
    },
  });
  const name = `${count(entries)} entries: ${OWNERS} handouts`;
  return [timesBaseline(seconds(name, times.handouts), seconds('one PDF report', times.pdf), 3)];
};
