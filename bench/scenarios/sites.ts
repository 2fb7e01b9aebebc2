import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { breach, inventedLists, writeLists } from '../../src/core/sites/testing/lists.ts';
import { updateSiteLists } from '../../src/core/sites/update.ts';
import { strong } from '../../src/core/testing/inputs.ts';
import { everydayLogins } from '../inputs/logins.ts';
import { writeBitwarden } from '../inputs/vaults.ts';
import type { Scenario } from '../support/bench.ts';
import type { Measure } from '../support/measure.ts';
import { atMost, count, seconds, timesBaseline } from '../support/results.ts';

const BREACHED_ONE_IN = 20;
const SECOND_FACTOR_ONE_IN = 4;
const PASSKEY_ONE_IN = 20;

/** What the lists about sites add to an audit. They are longer than the real ones. */
export const sites: Scenario = async (bench) => {
  const entries = bench.size(10_000);
  // Scoring people's passwords takes seconds, and varies from run to run by more than is measured here.
  const logins = everydayLogins(entries).map((login, index) => ({ ...login, password: strong(index) }));
  const path = writeBitwarden(bench.path('vault.json'), logins);
  const oneIn = (step: number): string[] =>
    Array.from({ length: Math.ceil(entries / step) }, (_, index) => `site-${index * step}.example`);
  const offering = (step: number, offer: object): Record<string, object> =>
    Object.fromEntries(oneIn(step).map((domain) => [domain, offer]));
  const listed = {
    breaches: oneIn(BREACHED_ONE_IN).map((domain) => breach(domain, domain, '2025-02-03')),
    '2fa': offering(SECOND_FACTOR_ONE_IN, { methods: ['totp'] }),
    passkeys: offering(PASSKEY_ONE_IN, { passwordless: 'allowed' }),
  };
  const prepared = bench.path('with-lists');
  await updateSiteLists(prepared, { from: writeLists(bench.path('lists'), inventedLists(listed, 2)) });

  async function audit(hasLists: boolean): Promise<Measure> {
    const { dataFolder } = bench.app;
    rmSync(dataFolder, { recursive: true, force: true });
    if (hasLists) cpSync(join(prepared, 'sites'), join(dataFolder, 'sites'), { recursive: true });
    const run = await bench.audit(['vault', path, '--offline'], { keepHistory: true });
    using engine = bench.openEngine();
    assert.equal(
      engine.queries.audit({ id: 'latest' }).breachedLogins,
      hasLists ? listed.breaches.length : 0,
    );
    return run;
  }

  const { listing, plain } = await bench.race({ listing: () => audit(true), plain: () => audit(false) });
  const work = `${count(entries)} entries, offline, with the lists about sites`;
  return [
    timesBaseline(seconds(work, listing), seconds('without them', plain)),
    atMost({ name: `${work}: time added`, value: (listing.seconds - plain.seconds) * 1000, unit: 'ms' }, 200),
  ];
};
