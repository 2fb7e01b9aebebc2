import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { openDatabase } from '../../src/core/store/database.ts';
import { distinctLogins, exposedPasswords } from '../inputs/logins.ts';
import { writeBitwarden } from '../inputs/vaults.ts';
import type { Scenario } from '../support/bench.ts';
import { count, seconds, timesBaseline, type Figure } from '../support/results.ts';
import { startService } from '../support/service.ts';

const LOGINS = 200;

/** A series with a long history: its first overview, and building its tasks as an upgrade does. */
export const rechecks: Scenario = async (bench) => {
  const logins = distinctLogins(LOGINS);
  await using service = await startService({ data: { passwords: exposedPasswords(logins) } });
  const path = writeBitwarden(bench.path('vault.json'), logins);
  const audit = await bench.audit(['vault', path, '--keep'], { env: service.env });
  const [few, many] = [bench.size(50), bench.size(500)];
  const [shorter, longer] = [bench.path('shorter'), bench.app.dataFolder];
  const access = {
    account: service.account,
    dataKey: { hex: bench.env().EXPOSURE_AUDIT_DATA_KEY ?? '', lasting: true },
  };
  for (let done = 1; done <= many; done++) {
    {
      using engine = bench.openEngine();
      await engine.recheck('latest', access, { concurrency: 64 });
    }
    if (done === few) cpSync(longer, shorter, { recursive: true });
  }

  function firstOverview(folder: string): Promise<{ seconds: number }> {
    const started = performance.now();
    using engine = bench.openEngine(folder);
    assert.equal(engine.queries.overview({}).exposed.password, exposedPasswords(logins).length);
    return Promise.resolve({ seconds: (performance.now() - started) / 1000 });
  }
  const times = await bench.race({
    few: () => firstOverview(shorter),
    many: () => firstOverview(longer),
    build() {
      {
        using db = openDatabase(longer, bench.databaseKey);
        db.exec('UPDATE series SET replay_from = 0; UPDATE audits SET extent = NULL, applied = 0');
      }
      return firstOverview(longer);
    },
  });
  const time = (name: string, measure: { seconds: number }): Figure => ({
    name,
    value: measure.seconds * 1000,
    unit: 'ms',
  });
  return [
    timesBaseline(
      time(`The first overview after ${count(many)} re-checks`, times.many),
      time(`after ${count(few)}`, times.few),
      10,
    ),
    timesBaseline(
      seconds(`Building the tasks of ${count(many)} re-checks of ${LOGINS} logins`, times.build),
      seconds('one audit, and a second for each 100', { seconds: audit.seconds + many / 100 }),
      1,
    ),
  ];
};
