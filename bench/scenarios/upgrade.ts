import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { ROOT } from '../../scripts/runtime/paths.js';
import { writeCards } from '../inputs/cards.ts';
import type { Scenario } from '../support/bench.ts';
import { count, seconds, timesBaseline } from '../support/results.ts';
import { startService } from '../support/service.ts';
import { cardAudit } from '../support/workloads.ts';

const COLUMNS =
  'verdict, findings, label, reference, last4, brand, kind, full_number, file, row, source, fingerprint';

/** The first start on a database of format 1 that holds a large card audit, against that audit. */
export const upgrade: Scenario = async (bench) => {
  const file = writeCards(bench.path('cards.csv'), bench.size(1_000_000));
  await using service = await startService({ data: { cards: file.exposed } });
  const home = bench.path('released');
  const { audit, firstStart } = await bench.race({
    audit: () => cardAudit(bench, file, service),
    async firstStart() {
      writeReleased(home, bench.app.dataFolder);
      const run = await bench.command(['list'], { env: { EXPOSURE_AUDIT_HOME: home } });
      using db = disposable(new Database(join(home, 'audits.db')));
      assert.ok(
        Number(
          db
            .prepare('SELECT count(*) FROM items JOIN audits ON audits.number = audit AND series')
            .pluck()
            .get(),
        ) > file.rows,
      );
      return run;
    },
  });
  return [
    timesBaseline(
      seconds(`upgrade of a history of ${count(file.rows)} cards`, firstStart),
      seconds('their audit', audit),
      1,
    ),
  ];
};

function disposable(db: Database.Database): Database.Database & Disposable {
  return Object.assign(db, { [Symbol.dispose]: () => void db.close() });
}

/** The released data folder, with the rows of a new audit in place of those of its last card audit. */
function writeReleased(home: string, audited: string): void {
  rmSync(home, { recursive: true, force: true });
  mkdirSync(home);
  copyFileSync(join(ROOT, 'test', 'released', 'format-1', 'audits.db'), join(home, 'audits.db'));
  using db = disposable(new Database(join(home, 'audits.db')));
  db.prepare('ATTACH ? AS audited').run(join(audited, 'audits.db'));
  db.exec(`
    INSERT OR REPLACE INTO main.items (id, owed, ${COLUMNS})
    SELECT ((SELECT max(number) FROM main.audits WHERE facts ->> 'kind' = 'cards') << 32) + number, 0, ${COLUMNS} FROM audited.items`);
}
