import assert from 'node:assert/strict';
import { verifyPack } from '../../src/core/report/index.ts';
import { startSandbox } from '../../src/sandbox/server.ts';
import { writeCards } from '../inputs/cards.ts';
import { distinctLogins, exposedPasswords } from '../inputs/logins.ts';
import { writeBitwarden } from '../inputs/vaults.ts';
import type { Bench, Scenario } from '../support/bench.ts';
import { atMost, count, peakMemory, seconds, timesBaseline } from '../support/results.ts';

const YEAR = 2025;
const MONTHS = 12;
const VAULTS = 9;

/** Audits nine vaults and a card file each month, with a million cards over the year. Gives the latest audits' IDs. */
async function writeYear(bench: Bench): Promise<{ latest: string[]; cards: number }> {
  const entries = bench.size(200);
  const file = writeCards(bench.path('cards.csv'), bench.size(1_000_000 / MONTHS));
  const logins = distinctLogins((VAULTS + 1) * entries + MONTHS);
  const data = { passwords: exposedPasswords(logins), cards: file.exposed };
  const sandbox = await startSandbox({ marked: false, data });
  const dataKey = { hex: bench.env().EXPOSURE_AUDIT_DATA_KEY ?? '', lasting: true };
  let month = 0;
  const engine = bench.openEngine(bench.app.dataFolder, { now: () => new Date(Date.UTC(YEAR, month, 15)) });
  const latest: string[] = [];
  try {
    for (; month < MONTHS; month++) {
      for (let series = 0; series <= VAULTS; series++) {
        // Each month one entry leaves a vault and another arrives.
        const own = logins.slice(series * entries + month, (series + 1) * entries + month);
        const kind = series < VAULTS ? 'vault' : 'cards';
        const path = kind === 'vault' ? writeBitwarden(bench.path('vault.json'), own) : file.path;
        const draft = await engine.open({ kind, files: [{ path }] }, { account: sandbox.account, dataKey });
        const audit = await draft.run({ series: `Series ${series + 1}`, skip: ['emails'], concurrency: 64 });
        assert.equal(audit.status, 'complete');
        latest[series] = audit.id;
      }
    }
    return { latest, cards: file.rows * MONTHS };
  } finally {
    engine.close();
    await sandbox.close();
  }
}

/** One pack for the year, against a pack of each series' latest audit. */
export const period: Scenario = async (bench) => {
  const { latest, cards } = await writeYear(bench);
  const path = bench.path('pack.zip');
  const out = ['--out', path, '--force'];
  const runs = await bench.race({
    async separate() {
      let total = 0;
      for (const id of latest) total += (await bench.command(['report', id, ...out])).seconds;
      return { seconds: total };
    },
    year: () => bench.command(['evidence', '--since', `${YEAR}-01-01`, '--until', `${YEAR}-12-31`, ...out]),
  });
  const check = await verifyPack(path);
  assert.deepEqual([check.valid, check.period?.audits], [true, latest.length * MONTHS]);
  const name = `A year of ${latest.length} series, ${count(cards)} cards: evidence pack`;
  return [
    timesBaseline(seconds(name, runs.year), seconds('their latest packs, one by one', runs.separate), 2),
    atMost(peakMemory(name, runs.year), 400),
  ];
};
