import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { ensureSystemPackages } from '../../scripts/runtime/system-packages.js';
import { writeCorpus } from '../../src/core/sources/corpus/testing/write-corpus.ts';
import { distinctLogins, exposedPasswords } from '../inputs/logins.ts';
import { KDBX_PASSWORD, writeKeePass } from '../inputs/vaults.ts';
import type { Scenario } from '../support/bench.ts';
import { type Measure, measureProcess } from '../support/measure.ts';
import { count, fasterThan, seconds, timesBaseline } from '../support/results.ts';

/** A KDBX against a local corpus. The corpus has just been written, so every contender finds it cached. */
export const corpus: Scenario = async (bench) => {
  ensureSystemPackages({ keepassxc: 'keepassxc-cli' });
  const logins = distinctLogins(bench.size(1000));
  const passwords = exposedPasswords(logins);
  const vault = await writeKeePass(bench.path('vault.kdbx'), logins);
  const [large, small] = [bench.path('large.txt'), bench.path('small.txt')];
  writeCorpus(large, { hashes: bench.size(32_000_000), passwords });
  writeCorpus(small, { hashes: bench.size(3_200_000), passwords });
  const input = `${KDBX_PASSWORD}\n`;

  async function audit(path: string): Promise<Measure> {
    const args = ['vault', vault, '--password-stdin', '--corpus', path, '--offline', '--skip', 'emails'];
    const run = await bench.audit(args, { input });
    assert.deepEqual([run.totals.items.password.exposed, run.totals.pending], [passwords.length, 0]);
    return run;
  }

  const { ours, tenth, keepassxc } = await bench.race({
    ours: () => audit(large),
    tenth: () => audit(small),
    async keepassxc() {
      const env = bench.env({ XDG_CONFIG_HOME: bench.path('config'), LC_ALL: 'C.UTF-8' });
      const run = await measureProcess('keepassxc-cli', ['analyze', '--hibp', large, vault], { env, input });
      assert.equal(run.stdout.match(/has been leaked/g)?.length, passwords.length);
      return run;
    },
  });

  const gigabytes = (statSync(large).size / 1e9).toPrecision(2);
  const figure = seconds(`${count(logins.length)}-entry KDBX, ${gigabytes} GB corpus`, ours);
  return [
    fasterThan(figure, seconds('keepassxc-cli analyze --hibp', keepassxc), 5),
    timesBaseline(figure, seconds('a corpus a tenth the size', tenth), 1.2),
  ];
};
