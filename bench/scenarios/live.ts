import assert from 'node:assert/strict';
import { signedInBitwarden } from '../../test/bitwarden/signed-in.ts';
import { everydayLogins, exposedPasswords } from '../inputs/logins.ts';
import type { Scenario } from '../support/bench.ts';
import { count, peakMemory, seconds, timesBaseline } from '../support/results.ts';
import { startService } from '../support/service.ts';

/** A vault read through Bitwarden's real program, against that program's own calls and an audit of its export. */
export const live: Scenario = async (bench) => {
  const logins = everydayLogins(bench.size(5000));
  await using service = await startService({ data: { passwords: exposedPasswords(logins) } });
  using bitwarden = await signedInBitwarden(bench.path('bitwarden'), logins);
  const session = { BW_SESSION: bitwarden.session };
  const exported = bench.app.file(
    'export.json',
    await bitwarden.bw(['export', '--raw', '--format', 'json'], session),
  );
  const totals: unknown[] = [];
  let calls: string[] = [];

  async function audit(args: string[]): ReturnType<typeof bench.audit> {
    const done = await bench.audit(['vault', ...args], {
      env: { ...service.env, ...bitwarden.env, ...session },
    });
    totals.push(done.totals.items);
    return done;
  }
  const { direct, file, program } = await bench.race({
    async direct() {
      const before = bitwarden.calls().length;
      const done = await audit(['--from', 'bitwarden']);
      calls = bitwarden.calls().slice(before);
      return done;
    },
    file: () => audit([exported]),
    async program() {
      const started = performance.now();
      for (const call of calls) await bitwarden.bw(call.split(' '), session);
      return { seconds: (performance.now() - started) / 1000 };
    },
  });
  for (const each of totals) assert.deepEqual(each, totals[0]);

  const work = `${count(logins.length)} logins from bw`;
  const apart = { seconds: program.seconds + file.seconds };
  return [
    timesBaseline(seconds(work, direct), seconds("bw's calls, then its export", apart), 1.1),
    timesBaseline(peakMemory(`${work}, without bw's own`, direct), peakMemory('its export', file), 1.1),
  ];
};
