import assert from 'node:assert/strict';
import { findAudit } from '../../src/core/store/audits.ts';
import { inTransaction, openDatabase } from '../../src/core/store/database.ts';
import { applyKnownExposures } from '../../src/core/store/exposed-secrets.ts';
import { auditStep, rewindTasks } from '../../src/core/store/tasks.ts';
import { takeInAudit } from '../../src/core/tasks/replay.ts';
import { writeCards } from '../inputs/cards.ts';
import { everydayLogins } from '../inputs/logins.ts';
import { writeBitwarden } from '../inputs/vaults.ts';
import type { Bench, Scenario } from '../support/bench.ts';
import { atMost, count, seconds, timesBaseline, type Result } from '../support/results.ts';
import { startService } from '../support/service.ts';

/** Takes the latest audit back out of the tasks, and times putting it in again. */
function timeUpdate(bench: Bench): { seconds: number } {
  using db = openDatabase(bench.app.dataFolder, bench.databaseKey);
  const audit = findAudit(db, 'latest');
  inTransaction(db, () => rewindTasks(db, audit.seriesNumber, auditStep(audit.number)));
  const started = performance.now();
  inTransaction(db, () => {
    applyKnownExposures(db, audit, ['password', 'card']);
    takeInAudit(db, audit);
  });
  return { seconds: (performance.now() - started) / 1000 };
}

/** For a series' first audit, which opens every task, and its second, which pairs every row. */
async function updates(bench: Bench, name: string, args: string[], env = {}): Promise<Result[]> {
  const results: Result[] = [];
  for (const turn of ['first', 'second']) {
    const audit = await bench.audit(args, { env, keepHistory: turn === 'second' });
    const { update } = await bench.race({ update: () => Promise.resolve(timeUpdate(bench)) });
    const rest = { seconds: audit.seconds - update.seconds };
    results.push(
      timesBaseline(
        seconds(`${name}, ${turn} audit: updating tasks`, update),
        seconds('the rest of the audit', rest),
        0.1,
      ),
    );
  }
  const { page, opening } = await bench.race({
    opening() {
      using engine = bench.openEngine();
      const asked = performance.now();
      const { tasks } = engine.queries.seriesSummary({ id: 'latest' });
      const groupBy = args[0] === 'vault' ? 'exposed-password' : undefined;
      const { total } = engine.queries.tableRows({ id: 'latest', status: 'open', groupBy, limit: 200 });
      assert.equal(total, tasks.open);
      return Promise.resolve({ seconds: (performance.now() - asked) / 1000 });
    },
    page() {
      using engine = bench.openEngine();
      const asked = performance.now();
      const [first] = engine.queries.tableRows({ id: 'latest', limit: 200 }).rows;
      assert.ok(first && 'row' in first && first.row.status === 'open');
      return Promise.resolve({ seconds: (performance.now() - asked) / 1000 });
    },
  });
  return [
    ...results,
    atMost({ name: `${name}: the table's first page`, value: page.seconds * 1000, unit: 'ms' }, 100),
    { figure: seconds(`${name}: the answer, tiles and first tasks`, opening) },
  ];
}

/** What keeping tasks adds to an audit. */
export const tasks: Scenario = async (bench) => {
  const file = writeCards(bench.path('cards.csv'), bench.size(1_000_000));
  await using service = await startService({ data: { cards: file.exposed } });
  const logins = bench.size(100_000);
  const vault = writeBitwarden(bench.path('vault.json'), everydayLogins(logins));
  return [
    ...(await updates(bench, `${count(file.rows)} cards`, ['cards', file.path], service.env)),
    ...(await updates(bench, `${count(logins)} logins, offline`, ['vault', vault, '--offline'])),
  ];
};
