import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { writeCorpus } from '../../src/core/sources/corpus/testing/write-corpus.ts';
import { distinctLogins, exposedPasswords } from '../inputs/logins.ts';
import { writeBitwarden } from '../inputs/vaults.ts';
import type { Scenario } from '../support/bench.ts';
import type { Measure } from '../support/measure.ts';
import { atMost, count, peakMemory, seconds, timesBaseline } from '../support/results.ts';

/** Building the compact form from text, and auditing on each. The files have just been written, so all are cached. */
export const compactCorpus: Scenario = async (bench) => {
  const logins = distinctLogins(bench.size(10_000));
  const passwords = exposedPasswords(logins);
  const vault = writeBitwarden(bench.path('vault.json'), logins);
  const hashes = bench.size(30_000_000);
  const [text, tenthText] = [bench.path('large.txt'), bench.path('small.txt')];
  writeCorpus(text, { hashes, passwords });
  writeCorpus(tenthText, { hashes: Math.ceil(hashes / 10) });

  async function build(from: string): Promise<Measure> {
    rmSync(`${from}.compact`, { recursive: true, force: true });
    return bench.command(['corpus', 'build', from, `${from}.compact`]);
  }

  async function audit(path: string): Promise<Measure> {
    const run = await bench.audit(['vault', vault, '--corpus', path, '--offline', '--skip', 'emails']);
    assert.deepEqual([run.totals.items.password.exposed, run.totals.pending], [passwords.length, 0]);
    return run;
  }

  const { built, tenth, parsed } = await bench.race({
    built: () => build(text),
    tenth: () => build(tenthText),
    async parsed() {
      const run = await bench.script('baselines/parse-corpus.ts', [text]);
      assert.equal(Number(run.stdout), hashes + passwords.length);
      return run;
    },
  });
  const { compact, plain } = await bench.race({
    compact: () => audit(`${text}.compact`),
    plain: () => audit(text),
  });

  const name = `Compact corpus of ${count(hashes)} hashes, built`;
  return [
    timesBaseline(seconds(name, built), seconds('only parsing them', parsed), 2),
    atMost(peakMemory(name, built), 300),
    timesBaseline(peakMemory(name, built), peakMemory('a tenth as many', tenth), 1.25),
    timesBaseline(
      seconds(`${count(logins.length)} passwords on the compact corpus`, compact),
      seconds('on its text', plain),
      1,
    ),
  ];
};
