import assert from 'node:assert/strict';
import { card } from '../../src/core/testing/inputs.ts';
import type { Scenario } from '../support/bench.ts';
import { atMost, count } from '../support/results.ts';
import { startService } from '../support/service.ts';

const DONE = { kind: 'done', owner: '', reason: '', until: null } as const;

/** Timed from outside the page, until the table and its open count have been read again. */
export const decisions: Scenario = async (bench) => {
  const rows = bench.size(10_000);
  const cards = Array.from({ length: rows }, (_, index) => card(index, String(45_320_000 + (index % 100))));
  await using service = await startService({ data: { cards } });
  const { app } = bench;
  await app.launch({ welcomed: true, env: bench.env(service.env) });
  const lines = ['id,pan', ...cards.map((number, index) => `cus_${index},${number}`)];
  const { id } = await app.audit('cards', [app.file('exposed.csv', lines.join('\n'))]);
  const { decision } = await bench.race({
    async decision() {
      assert.equal((await app.call('progress', { id })).open, rows);
      const asked = performance.now();
      const { undo } = await app.call('decideMany', { id, on: { view: {} }, decision: DONE });
      await app.call('tableRows', { id, limit: 200 });
      const { done } = await app.call('progress', { id });
      const seconds = (performance.now() - asked) / 1000;
      assert.equal(done, rows);
      await app.call('undoDecisions', { undo });
      return { seconds };
    },
  });
  const name = `A decision on ${count(rows)} rows in the app, until the table shows it`;
  return [atMost({ name, value: decision.seconds * 1000, unit: 'ms' }, 1000)];
};
