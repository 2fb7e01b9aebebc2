import assert from 'node:assert/strict';
import { card } from '../../src/core/testing/inputs.ts';
import type { Scenario } from '../support/bench.ts';
import { atMost, count, seconds } from '../support/results.ts';
import { startService } from '../support/service.ts';

const DONE = { kind: 'done', owner: '', reason: '', until: null } as const;

/** Support's list, in another case than the file's, for the exposed tenth of a card file. */
export const idList: Scenario = async (bench) => {
  const listed = bench.size(10_000);
  const cards = Array.from({ length: listed * 10 }, (_, index) =>
    card(index, String(45_320_000 + (index % 97))),
  );
  const exposed = [...cards.keys()].filter((index) => index % 10 === 0);
  await using service = await startService({
    data: { cards: exposed.map((index) => cards[index] ?? ''), otherCardsPerPrefix: 0 },
  });
  const file = bench.app.file(
    'cards.csv',
    ['id,pan', ...cards.map((pan, index) => `cus_${index},${pan}`)].join('\n'),
  );
  await bench.audit(['cards', file], { env: service.env });
  const path = bench.app.file('contacted.txt', exposed.map((index) => ` CUS_${index}`).join('\r\n'));
  const { decision } = await bench.race({
    async decision() {
      using engine = bench.openEngine();
      const { id } = engine.queries.audit({ id: 'latest' });
      const started = performance.now();
      const { open } = await engine.matchList(id, { files: [{ path }] });
      const { undo } = engine.queries.decideMany({ id, on: { view: {}, only: open }, decision: DONE });
      const taken = (performance.now() - started) / 1000;
      assert.equal(engine.queries.progress({ id }).done, listed);
      engine.queries.undoDecisions({ undo });
      return { seconds: taken };
    },
  });
  const name = `Deciding from a list of ${count(listed)} IDs, among ${count(cards.length)} cards`;
  return [
    atMost({ name, value: decision.seconds * 1000, unit: 'ms' }, 1000),
    {
      figure: seconds(
        'The same as a whole command',
        await bench.command(['decide', 'latest', 'done', '--from', path]),
      ),
    },
  ];
};
