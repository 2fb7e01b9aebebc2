import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from '../../e2e/support/driver.ts';
import type { QueryInput } from '../../src/shared/queries.ts';
import { customerId, writeCards } from '../inputs/cards.ts';
import type { Scenario } from '../support/bench.ts';
import { atMost, count, type Result } from '../support/results.ts';
import { startService } from '../support/service.ts';

/** Where a delay starts to be felt as sluggish. */
const RESPONSIVE_MS = 200;
const PAGE_ROWS = 200;

/** Audits a file in the app. Gives the longest that the page and main together took to answer meanwhile. */
async function slowestAnswerDuringAudit(app: App, path: string): Promise<number> {
  let running = true;
  let slowest = 0;
  const audit = app.audit('cards', [path]).finally(() => (running = false));
  const watch = async (): Promise<void> => {
    while (running) {
      const asked = performance.now();
      await app.call('jobs', {});
      slowest = Math.max(slowest, performance.now() - asked);
      await sleep(50);
    }
  };
  const [{ status }] = await Promise.all([audit, watch()]);
  assert.equal(status, 'complete');
  return slowest;
}

/** The table's queries, timed from outside the page, through the bridge and back. */
export const cardTable: Scenario = async (bench) => {
  const file = writeCards(bench.path('cards.csv'), bench.size(1_000_000));
  await using service = await startService({ data: { cards: file.exposed } });
  const { app } = bench;
  await app.launch({ welcomed: true, env: bench.env(service.env) });
  await app.call('listAudits', {});
  const slowest = await slowestAnswerDuringAudit(app, file.path);
  const table = { id: 'latest', limit: PAGE_ROWS } as const;
  const row = (name: string, value: number, limit: number): Result =>
    atMost({ name: `${count(file.rows)} cards in the app: ${name}`, value, unit: 'ms' }, limit);

  async function timed(
    name: string,
    query: Partial<QueryInput<'tableRows'>>,
    limit: number,
  ): Promise<Result> {
    const { page } = await bench.race({
      async page() {
        const asked = performance.now();
        const { rows } = await app.call('tableRows', { ...table, ...query });
        assert.ok(rows.length > 0 || query.verdict === 'possible');
        return { seconds: (performance.now() - asked) / 1000 };
      },
    });
    return row(name, page.seconds * 1000, limit);
  }

  const { next } = await app.call('tableRows', { ...table, sort: 'verdict', descending: true });
  return [
    row('slowest answer during the audit', slowest, RESPONSIVE_MS),
    await timed('first page', {}, 100),
    await timed('a page near the end', { sort: 'verdict', after: next ?? undefined }, 100),
    await timed('filter by a common verdict', { verdict: 'not-found' }, 100),
    await timed('filter by a rare verdict', { verdict: 'exposed' }, 100),
    await timed('filter by an absent verdict', { verdict: 'possible' }, 100),
    await timed('search for the last ID', { search: customerId(file.rows - 1) }, 500),
  ];
};
