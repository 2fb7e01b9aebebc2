import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/runtime/paths.js';
import { databaseKeyOf } from '../../src/core/secrets/keys.ts';
import { cipherFor, connect } from '../../src/core/store/cipher.ts';
import { writeCards } from '../inputs/cards.ts';
import type { Bench, Scenario } from '../support/bench.ts';
import { count, seconds, timesBaseline } from '../support/results.ts';
import { startService } from '../support/service.ts';
import { cardAudit } from '../support/workloads.ts';

/** That of test/released. */
const RELEASED_KEY = '5a'.repeat(32);
const COLUMNS =
  'verdict, findings, label, reference, last4, brand, kind, full_number, file, row, source, fingerprint';

/** The first start, which encrypts and migrates, on a database of format 1 that holds a large card audit, against that audit. */
export const upgrade: Scenario = async (bench) => {
  const file = writeCards(bench.path('cards.csv'), bench.size(1_000_000));
  await using service = await startService({ data: { cards: file.exposed } });
  const home = bench.path('released');
  const { audit, firstStart } = await bench.race({
    audit: () => cardAudit(bench, file, service),
    async firstStart() {
      writeReleased(bench, home);
      const run = await bench.command(['list'], {
        env: { EXPOSURE_AUDIT_HOME: home, EXPOSURE_AUDIT_DATA_KEY: RELEASED_KEY },
      });
      using db = connect(join(home, 'audits.db'), databaseKeyOf(RELEASED_KEY));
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

/** The released data folder, with the rows of a new audit in place of those of its last card audit. */
function writeReleased(bench: Bench, home: string): void {
  rmSync(home, { recursive: true, force: true });
  mkdirSync(home);
  copyFileSync(join(ROOT, 'test', 'released', 'format-1', 'audits.db'), join(home, 'audits.db'));
  using db = connect(join(home, 'audits.db'), null);
  const { settings, secret } = cipherFor(bench.databaseKey);
  db.exec(settings).prepare('ATTACH ? AS audited KEY ?').run(join(bench.app.dataFolder, 'audits.db'), secret);
  db.exec(`
    INSERT OR REPLACE INTO main.items (id, owed, ${COLUMNS})
    SELECT ((SELECT max(number) FROM main.audits WHERE facts ->> 'kind' = 'cards') << 32) + number, 0, ${COLUMNS} FROM audited.items`);
}
