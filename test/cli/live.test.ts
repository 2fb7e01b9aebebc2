import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { card, strong } from '../../src/core/testing/inputs.ts';
import { bwItems, bwStatus, fakeBitwarden, UNLOCK } from '../../src/core/testing/programs.ts';
import { searchWhile } from '../../src/core/testing/search.ts';
import { signedInBitwarden } from '../bitwarden/signed-in.ts';
import { MASTER_PASSWORD, type StoredLogin } from '../bitwarden/stand-in.ts';
import { onLinux, until, unwrapped, workbench } from './support/workbench.ts';

test.skipIf(process.platform === 'win32')(
  "Bitwarden's real program is read, a fix is confirmed, and a failed sync is refused",
  { timeout: 300_000 },
  async () => {
    const logins: StoredLogin[] = [
      { title: 'Mail', password: strong('mail'), place: 'folder' },
      { title: 'Payroll', password: strong('payroll'), place: 'collection' },
      { title: 'Bank', password: strong('bank'), place: 'collection', isHidden: true },
      { title: 'Forum', password: strong('forum'), isArchived: true },
    ];
    const passwords = logins.map(({ password }) => password);
    const w = await workbench({ data: { passwords } });
    using bitwarden = await signedInBitwarden(join(dirname(w.home), 'bitwarden'), logins);
    const hostile = { BW_CLEANEXIT: 'true', BW_QUIET: 'true', BW_RESPONSE: 'true' };
    const env = { ...bitwarden.env, ...hostile, BW_SESSION: bitwarden.session };
    const from = ['vault', '--from', 'bitwarden'];

    const first = await w.json(from, { env });
    expect(first).toMatchObject({ status: 1, value: { series: 'Bitwarden (owner@firm.example)' } });
    const items = first.value.items as { label: string; verdict: string }[];
    expect(Object.fromEntries(items.map(({ label, verdict }) => [label, verdict]))).toEqual({
      Mail: 'exposed',
      Payroll: 'exposed',
      Forum: 'exposed',
      Bank: 'not-checked',
    });
    await w.run(['report', 'latest', '--format', 'html', '--out', 'report.html']);
    const report = readFileSync(join(w.cwd, 'report.html'), 'utf8');
    for (const fact of [/bw 2026\.9\.0, last synced \d/, /Finance/, /Home/]) expect(report).toMatch(fact);

    // With no session, the vault is locked.
    logins[0]!.password = strong('new mail');
    const second = await w.run([...from, '--password-stdin'], {
      env: { ...env, BW_SESSION: undefined },
      input: `${MASTER_PASSWORD}\n`,
    });
    expect(unwrapped(second.stdout)).toMatch(/Confirmed fixed \(1\): Mail .*Payroll/);
    expect(bitwarden.calls().at(-1)).toBe('lock');

    bitwarden.stopServer();
    const refused = await w.run(from, { env });
    expect(refused.status).toBe(2);
    expect(unwrapped(refused.stderr)).toMatch(
      /sync failed because the server could not be reached.*--offline/,
    );

    // The stand-in's files are among these, and so is the note of every call's arguments.
    const secrets = [...passwords, logins[0]!.password, MASTER_PASSWORD, bitwarden.session];
    const { found, files } = searchWhile(dirname(w.home), secrets).end();
    expect(found).toEqual([]);
    expect(files).toEqual(
      expect.arrayContaining(['bitwarden/calls', 'bitwarden/data/data.json', 'data/audits.db']),
    );
    for (const secret of secrets) expect(JSON.stringify(w.results)).not.toContain(secret);
  },
);

test.runIf(onLinux)('the master password is asked for unseen, and resume needs no file', async () => {
  const w = await workbench();
  const items = [
    ...bwItems([{ title: 'Mail', password: strong(1) }]),
    { id: 'card', type: 3, card: { number: card(1) } },
  ];
  const bw = fakeBitwarden(items, {
    status: bwStatus({ status: 'locked' }),
    [UNLOCK]: '[ "$BW_PASSWORD" = planted ] && echo key',
  });
  const env = { PATH: `${join(bw.folder, 'bin')}${delimiter}${w.env.PATH}` };
  const terminal = w.onTerminal(['vault', '--from', 'bitwarden', '--offline'], env);
  await until(() => terminal.seen().includes('Bitwarden master password'));
  terminal.child.stdin.write('planted\r');
  const { status, stdout } = await terminal.done;
  expect(status).toBe(3);
  expect(unwrapped(stdout)).toContain('cached copy');
  expect(stdout).not.toMatch(/planted|FILE/);
  const resumed = await w.json(['resume', 'latest', '--password-stdin'], { env, input: 'planted\n' });
  expect(resumed.value.status).toBe('complete');

  await w.json(['require-change', '--row', '1', '--reason', 'Has left']);
  await w.json(['decide', 'latest', 'done', '--row', '1']);
  expect(unwrapped((await w.run(['overview'])).stdout)).toContain(
    'marked done. exposure-audit vault --from bitwarden',
  );
});
