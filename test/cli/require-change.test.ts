import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { strong, vault } from '../../src/core/testing/inputs.ts';
import { unwrapped, workbench } from './support/workbench.ts';

const ANN = 'ann@firm.example';
const staff = (mail: number) =>
  vault([
    { title: 'Mail', password: strong(mail), username: ANN },
    { title: 'Bank', password: strong(2), username: ANN },
    { title: 'Wiki', password: strong(2) },
  ]);

test("a leaver's logins are required to change, followed, carried in a backup and withdrawn", async () => {
  const w = await workbench();
  const ask = ['require-change', '--reason', 'Left the firm', '--person', ANN];
  const required = async () =>
    (await w.json(['tasks'])).value.tasks.filter(({ reasons }: { reasons: string[] }) =>
      reasons.includes('required'),
    );
  await w.run(['vault', w.file('staff.json', staff(1))]);

  const dry = await w.run([...ask, '--dry-run']);
  expect(unwrapped(dry.stdout)).toMatch(/would cover 2 logins and 1 other.*Wiki.*Same password/);
  for (const [args, code] of [
    [[...ask, '--row', '1'], 'usage'],
    [['require-change', '--person', ANN], 'usage'],
    [ask.with(-1, 'nobody@firm.example'), 'nothing-selected'],
  ] as const)
    expect(await w.json([...args])).toMatchObject({ status: 2, value: { error: { code } } });
  expect(await required()).toEqual([]);

  expect(await w.json([...ask, '--due', '2099-01-31'])).toMatchObject({
    status: 0,
    value: { id: 1, due: '2099-01-31' },
  });
  const password = { input: 'a long enough passphrase for a backup\n' };
  expect((await w.run(['backup', '--out', 'backup.age', '--password-stdin'], password)).status).toBe(0);
  await w.run(['workspace', 'create', 'Copy']);
  await w.run(['restore', 'backup.age', '--workspace', 'Copy', '--password-stdin'], password);
  expect(unwrapped((await w.run(['overview', '--workspace', 'Copy'])).stdout)).toContain(
    'Left the firm: 0 of 3 changed',
  );

  await w.run(['vault', w.file('staff.json', staff(3))]);
  expect(unwrapped((await w.run(['overview'])).stdout)).toContain('Left the firm: 1 of 3 changed');
  expect((await w.run(['require-change', '--withdraw', '1'])).status).toBe(0);
  expect(await required()).toEqual([]);
});

test('the overview and the search lead with a malware log, and the address can be given an owner', async () => {
  const exposures = [
    { id: 'log', title: 'Stealer logs', category: 'Malware', date: new Date().toISOString() },
  ];
  const w = await workbench({ data: { addresses: [{ address: ANN, exposureIds: ['log'] }], exposures } });
  await w.run(['emails', w.file('staff.txt', `bo@firm.example\n${ANN}\n`)]);
  expect(unwrapped((await w.run(['overview'])).stdout).trim()).toMatch(
    /^ann@firm.example is in a recent malware log/,
  );
  expect((await w.run(['search', ANN])).stdout).toContain('Malware log: Stealer logs');
  expect((await w.run(['mark', 'latest', '--row', '2', '--owner', 'Help desk'])).status).toBe(0);
  await w.run(['report', 'latest', '--format', 'csv', '--out', 'report.csv']);
  expect(readFileSync(join(w.cwd, 'report.csv'), 'utf8')).toMatch(/ann@firm.example.*Help desk/);
});
