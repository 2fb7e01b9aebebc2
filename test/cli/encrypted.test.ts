import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryKeyring } from '../../src/core/import/containers/testing/gpg.ts';
import { card, strong, vault } from '../../src/core/testing/inputs.ts';
import { unwrapped, workbench } from './support/workbench.ts';

const CARDS = `customer,card number\nC-1,${card(1)}\nC-2,${card(2)}\n`;

test('an encrypted card file is audited and finished with its password, and is no exception to PCI DSS 3.5.1', async () => {
  const w = await workbench({ data: { cards: [card(1)] } });
  using keyring = temporaryKeyring();
  const path = w.file('cards.csv.gpg', keyring.encrypt(CARDS, 'open sesame'));
  const unlocked = { env: { GNUPGHOME: keyring.home }, input: 'open sesame\n' };
  expect((await w.run(['cards', path, '--password-stdin', '--offline'], unlocked)).status).toBe(3);
  expect((await w.run(['resume', 'latest', path, '--password-stdin'], unlocked)).status).toBe(1);

  const exceptions = async () => {
    await w.run(['report', 'latest', '--format', 'json', '--out', 'report.json', '--force']);
    const { controls } = JSON.parse(readFileSync(join(w.cwd, 'report.json'), 'utf8'));
    return controls.find(({ reference }: { reference: string }) => reference === '3.5.1').exceptions;
  };
  expect(await exceptions()).toHaveLength(0);
  await w.run(['cards', w.file('cards.csv', CARDS)]);
  expect(await exceptions()).toHaveLength(2);
});

test('a file that was altered near its end is refused with nothing saved, sent or left behind', async () => {
  const w = await workbench();
  using keyring = temporaryKeyring();
  const rows = Array.from({ length: 30_000 }, (_, row) => `C-${row},${card(row)}\n`);
  const bytes = keyring.encrypt(CARDS + rows.join(''), 'open sesame', '-z0');
  bytes[bytes.length - 100]! ^= 1;
  const { status, stderr } = await w.run(['cards', w.file('cards.csv.gpg', bytes), '--password-stdin'], {
    env: { GNUPGHOME: keyring.home },
    input: 'open sesame\n',
  });
  expect([status, unwrapped(stderr)]).toEqual([2, expect.stringContaining('fails its integrity check')]);
  expect(w.sandbox.requests).toEqual([]);
  expect((await w.run(['show', 'latest'])).status).toBe(2);
  expect([...readdirSync(w.temporary), ...readdirSync(w.cwd)]).toEqual([]);
});

test('"-" reads standard input, and leaves no export to delete', async () => {
  const w = await workbench({ data: { passwords: [strong(1)] } });
  const input = vault([{ title: 'Router', password: strong(1) }]);
  const { status, stdout } = await w.run(['vault', '-'], { input });
  expect([status, stdout]).toEqual([1, expect.stringContaining('Router')]);
  expect(unwrapped(stdout)).not.toMatch(/delete it/i);

  await w.run(['cards', '-', '--offline'], { input: CARDS });
  expect((await w.run(['resume', 'latest', '-'], { input: CARDS })).status).toBeLessThan(2);
  for (const [args, code] of [
    [['vault', '-', '--password-stdin'], 'stdin-twice'],
    [['cards', '-', '-'], 'stdin-twice'],
    [['emails', '-'], 'empty-file'],
  ] as const) {
    expect(await w.json([...args], { input: '' })).toMatchObject({ status: 2, value: { error: { code } } });
  }
});
