import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { databaseIn, unlockWorkspace } from '../../src/core/workspaces/unlock.ts';
import { openKeyStores } from '../../src/core/index.ts';
import { writeCards } from '../inputs/cards.ts';
import type { Scenario } from '../support/bench.ts';
import type { Measure } from '../support/measure.ts';
import { count, seconds, timesBaseline } from '../support/results.ts';
import { startService } from '../support/service.ts';

const NO_CIPHER = join(import.meta.dirname, '..', 'baselines', 'no-cipher.cjs');

/** A card audit against the same one with the driver's cipher left off, which the product has no setting for. */
export const encryption: Scenario = async (bench) => {
  const file = writeCards(bench.path('cards.csv'), bench.size(1_000_000));
  await using service = await startService({ data: { cards: file.exposed } });
  const { dataFolder } = bench.app;

  async function audit(form: 'encrypted' | 'plain'): Promise<Measure> {
    rmSync(dataFolder, { recursive: true, force: true });
    const preload = form === 'plain' ? NO_CIPHER : undefined;
    const run = await bench.command(['cards', file.path], { env: service.env, preload, statuses: [1] });
    assert.equal(databaseIn(dataFolder).form, form);
    await unlockWorkspace(openKeyStores(bench.env()), dataFolder);
    using engine = bench.openEngine();
    const { exposed, 'not-found': notFound } = engine.queries.audit({ id: 'latest' }).totals.items.card;
    assert.ok(exposed >= file.exposed.length);
    assert.equal(exposed + notFound, file.rows);
    return run;
  }

  const { encrypted, plain } = await bench.race({
    encrypted: () => audit('encrypted'),
    plain: () => audit('plain'),
  });
  return [
    timesBaseline(
      seconds(`${count(file.rows)} cards, stored encrypted`, encrypted),
      seconds('stored in plain', plain),
      1.15,
    ),
  ];
};
