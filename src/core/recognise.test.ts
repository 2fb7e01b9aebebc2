import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { temporaryKeyring } from './import/containers/testing/gpg.ts';
import { recognise } from './recognise.ts';
import { resourcePath } from './resources.ts';
import { card, strong, vault } from './testing/inputs.ts';

const lines = (header: string, line: (n: number) => string) =>
  [header, ...[1, 2, 3, 4, 5].map(line)].filter(Boolean).join('\n');
const piped = (content: string | Buffer) => ({ piped: Buffer.from(content) });
const contentOf = async (content: string | Buffer, password?: string) =>
  (await recognise({ files: [piped(content)], password })).content;

const CARDS = lines('id,card number', (n) => `C-${n},${card(n)}`);
const ADDRESSES = lines('', (n) => `user${n}@firm.example`);
const LOGINS = lines(
  'name,url,username,password',
  (n) => `Site ${n},https://${n}.example,ann@firm.example,${strong(n)}`,
);
const cardItem = (n: number) => ({ id: `c${n}`, type: 3, name: 'Card', card: { number: card(n) } });

test.for([
  ['a browser’s export', 'vault', LOGINS],
  [
    'a vault with cards in it',
    'vault',
    vault([{ title: 'Bank', password: strong(1) }], [1, 2, 3].map(cardItem)),
  ],
  ['a vault of cards alone', 'vault', vault([], [1, 2].map(cardItem))],
  [
    'a table of logins with one card',
    'vault',
    lines('title,password,card number', (n) => `Site ${n},${strong(n)},${n === 1 ? card(n) : ''}`),
  ],
  [
    'a table of addresses and passwords',
    'vault',
    lines('email,password', (n) => `user${n}@firm.example,${strong(n)}`),
  ],
  [
    'a vault that is cut short',
    'vault',
    vault([{ title: 'Bank', password: strong(1) }], [cardItem(1)]).slice(0, -9),
  ],
  ['a card file', 'cards', CARDS],
  ['bare card numbers', 'cards', lines('', (n) => card(n))],
  ['cards on one line', 'cards', `${card(1)} ${card(2)}`],
  [
    'customers with cards and addresses',
    'cards',
    lines('email,name,pan', (n) => `user${n}@firm.example,Ann Ash,${card(n)}`),
  ],
  ['the same with no header', 'cards', lines('', (n) => `user${n}@firm.example,${card(n)}`)],
  [
    'customers of whom few have a card',
    'cards',
    lines('email,card number', (n) => `user${n}@firm.example,${n === 1 ? card(n) : ''}`),
  ],
  [
    'first 8 and last 4 digits',
    'cards',
    lines('email,first8,last4', (n) => `user${n}@firm.example,45320151,100${n}`),
  ],
  [
    'cards as JSON',
    'cards',
    JSON.stringify([1, 2].map((n) => ({ email: 'ann@firm.example', card: { number: card(n) } }))),
  ],
  ['cards as JSON Lines', 'cards', lines('', (n) => JSON.stringify({ id: n, card_number: card(n) }))],
  ['bare addresses', 'emails', ADDRESSES],
  ['addresses from a mail client', 'emails', 'Ann Ash <ann@firm.example>, Ben Birch <ben@firm.example>'],
  [
    'a staff list',
    'emails',
    lines(
      'Name,Email,Employee ID,Phone,Password last set',
      (n) => `Ann Ash,user${n}@firm.example,E-1000${n},+44163296000${n},2026-01-0${n}`,
    ),
  ],
  [
    'customers with passwords and cards',
    'unclear',
    lines('email,password,pan', (n) => `user${n}@firm.example,${strong(n)},${card(n)}`),
  ],
  [
    'the same as JSON',
    'unclear',
    JSON.stringify([1, 2].map((n) => ({ password: strong(n), card_number: card(n) }))),
  ],
  [
    'passwords under a name that we lack',
    'unclear',
    lines('Name,Email,Dostep', (n) => `Ann,user${n}@firm.example,${strong(n)}`),
  ],
  ['addresses beside single words', 'unclear', lines('', (n) => `user${n}@firm.example,dragon`)],
  [
    'addresses with passwords after a colon',
    'unclear',
    lines('', (n) => `user${n}@firm.example:${strong(n)}`),
  ],
  [
    'addresses with a card in a note',
    'unclear',
    lines('email,note', (n) => `user${n}@firm.example,${n === 1 ? card(n) : 'Call back'}`),
  ],
  ['hashes, which may be of passwords', 'unclear', lines('', (n) => `${'ab'.repeat(31)}c${n}`)],
  [
    'bare passwords, one like an address',
    'unclear',
    lines('', (n) => (n === 1 ? 'p@ssw0rd.com' : strong(n))),
  ],
] as const)('%s: %s', async ([, content, text]) => {
  expect(await contentOf(text)).toBe(content);
  expect(await contentOf(gzipSync(text))).toBe(content);
});

test('an encrypted file is looked into once it is unlocked', async () => {
  using keyring = temporaryKeyring();
  const locked = keyring.encrypt(CARDS, 'open sesame');
  await expect(contentOf(locked)).rejects.toMatchObject({ code: 'password-needed' });
  await expect(contentOf(locked, 'mistyped')).rejects.toMatchObject({ code: 'wrong-password' });
  expect(await contentOf(locked, 'open sesame')).toBe('cards');
  await expect(recognise({ files: [CARDS, locked].map(piped) })).rejects.toThrow('File 2 of 2');
});

test('what no reader takes is refused, and not asked about', async () => {
  await expect(contentOf('%PDF-1.7')).rejects.toMatchObject({ code: 'pdf-file' });
});

test('card files go together, as far as the first file of another kind', async () => {
  const of = (...texts: string[]) => recognise({ files: texts.map(piped) });
  expect(await of(CARDS, CARDS, LOGINS, CARDS)).toEqual({ content: 'cards', files: 2 });
  expect(await of(CARDS, '%PDF-1.7')).toEqual({ content: 'cards', files: 1 });
  expect(await of(LOGINS, LOGINS)).toEqual({ content: 'vault', files: 1 });
});

test.for([
  ['larkfield-vault.json', 'vault'],
  ['larkfield-cards.csv', 'cards'],
  ['larkfield-addresses.csv', 'emails'],
] as const)('the sample %s: %s', async ([name, content]) => {
  expect(await contentOf(readFileSync(resourcePath('samples', name)))).toBe(content);
});

describe("other projects' files", () => {
  const shared = join(import.meta.dirname, '..', '..', '..', 'shared');
  const answers = (folder: string) => JSON.parse(readFileSync(join(shared, folder, 'expected.json'), 'utf8'));
  const found = async (folder: string, name: string, password?: string) =>
    (await recognise({ files: [{ path: join(shared, folder, name) }], password })).content;

  test('every export is a vault', async (context) => {
    context.skip(!existsSync(join(shared, 'exports')), '../shared/exports is not there');
    for (const { file, password } of answers('exports'))
      expect.soft(await found('exports', file, password ?? undefined), file).toBe('vault');
  });

  test('each hard case is of its own kind', async (context) => {
    context.skip(!existsSync(join(shared, 'cases')), '../shared/cases is not there');
    const cases: Record<string, { command?: string }> = answers('cases');
    for (const [name, { command = 'vault' }] of Object.entries(cases))
      expect.soft(await found('cases', name, 'open-sesame'), name).toBe(command);
  });
});
