import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { writeHistory } from '../inputs/history.ts';
import type { Bench, Scenario } from '../support/bench.ts';
import { atMost, peakMemory, seconds } from '../support/results.ts';

const PASSPHRASE = { input: 'plover cinder maple orbit\n' };

/** A long history, saved and then restored into an empty data folder. */
export const backup: Scenario = async (bench) => {
  const size = await writeHistory(bench);
  const file = bench.path('backup.age');
  const restored = bench.path('restored');
  const runs = await bench.race({
    backup: () => bench.command(['backup', '--out', file, '--force', '--password-stdin'], PASSPHRASE),
    restore() {
      rmSync(restored, { recursive: true, force: true });
      return bench.command(['restore', file, '--password-stdin'], {
        ...PASSPHRASE,
        env: { EXPOSURE_AUDIT_HOME: restored },
      });
    },
  });
  assert.deepEqual(auditsIn(bench, restored), auditsIn(bench, bench.app.dataFolder));

  return [
    { figure: seconds(`${size}: backup`, runs.backup) },
    atMost(peakMemory(`${size}: backup`, runs.backup), 300),
    { figure: seconds(`${size}: restore`, runs.restore) },
    { figure: peakMemory(`${size}: restore`, runs.restore) },
  ];
};

function auditsIn(bench: Bench, folder: string): unknown {
  const engine = bench.openEngine(folder);
  try {
    return engine.queries.listAudits({}).map((audit) => ({
      ...audit,
      page: engine.queries.tableRows({ id: audit.id, sort: 'row', descending: true, limit: 1 }),
    }));
  } finally {
    engine.close();
  }
}
