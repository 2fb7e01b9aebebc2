import { execSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import iconv from 'iconv-lite';
import { temporaryKeyring } from '../src/core/import/containers/testing/gpg.ts';
import { card, strong } from '../src/core/testing/inputs.ts';
import { expect, test } from './support/app.ts';
import { screenOf } from './support/screens.ts';

test('an encrypted file is unlocked once, whatever is then changed about how it is read', async ({
  app,
  service,
}) => {
  using keyring = temporaryKeyring();
  const sandbox = await service({ data: { passwords: [`hasło ${strong(1)}`] } });
  const page = await app.launch({
    welcomed: true,
    account: sandbox.account,
    env: { GNUPGHOME: keyring.home },
  });
  const { button, field, text, row, inspect } = screenOf(app);

  await expect(button('Choose a file…')).toBeVisible();
  await app.drop([
    app.file('cards.csv.gpg', keyring.encrypt(`id,card number\nC-1,${card(1)}\n`, 'open sesame')),
  ]);
  await expect(text('This PGP file is encrypted.')).toBeVisible();
  await expect(button('Choose key file…')).toBeHidden();
  await inspect('unlock-cards');
  await field('Password').fill('open sesame');
  await button('Unlock').click();
  await expect(text('Ready to check 1 card')).toBeVisible();
  await button('Back').click();

  const table = `Name,User,Dostep (stary),URL\nRouter,ann,hasło ${strong(1)},https://a.example\n`;
  await app.drop([
    app.file('logins.csv.gpg', keyring.encrypt(iconv.encode(table, 'windows-1250'), 'open sesame')),
  ]);
  await field('Password').fill('open sesame');
  await button('Unlock').click();
  await button('Passwords').click();
  await expect(page.getByRole('dialog', { name: 'Choose the columns' })).toBeVisible();
  await expect(row(/Dostep \(stary\)/)).toBeVisible();
  await inspect('real-headers');
  await field('Password').selectOption('3');
  await button('Use these columns').click();
  await expect(text(/guessed to be/)).toBeVisible();
  await inspect('encoding');
  await field('Encoding').selectOption('windows-1250');
  await expect(field('Encoding')).toHaveValue('windows-1250');
  await expect(text(/guessed to be/)).toBeHidden();
  await button('Check for exposure').click();
  await expect(row(/Router/)).toContainText('Exposed');
});

test('gpg decrypts a dropped file once, since a smart card asks each time', async ({ app }) => {
  test.skip(process.platform === 'win32', 'The wrapper around gpg is a shell script.');
  using keyring = temporaryKeyring();
  keyring.addKey('ann@firm.example', '');
  const cards = keyring.gpg(['--encrypt', '-r', 'ann@firm.example'], `id,card number\nC-1,${card(1)}\n`);
  const gpg = execSync('command -v gpg').toString().trim();
  chmodSync(app.file('gpg', `#!/bin/sh\necho run >> '${app.path('runs')}'\nexec '${gpg}' "$@"\n`), 0o755);
  await app.launch({
    welcomed: true,
    env: { GNUPGHOME: keyring.home, PATH: `${app.path('')}${delimiter}${process.env.PATH}` },
  });
  const { button, text } = screenOf(app);

  await expect(button('Choose a file…')).toBeVisible();
  await app.drop([app.file('cards.csv.gpg', cards)]);
  await expect(text(/1 card/).first()).toBeVisible();
  expect(readFileSync(app.path('runs'), 'utf8')).toBe('run\n');
  expect(await app.processIds('audit')).toHaveLength(1);
  await button('Back').click();
  await expect.poll(() => app.processIds('audit')).toEqual([]);
});

test('files of every kind are dropped together, and each is told by its content or asked about', async ({
  app,
  service,
}) => {
  const { account, requests } = await service({});
  await app.launch({ welcomed: true, account });
  const { button, field, text, row, goTo, inspect } = screenOf(app);
  await goTo('Settings');
  const customers = (n: number) => `email,card number\nuser${n}@mail.example,${card(n)}`;
  await app.drop([
    app.file('shop.csv', customers(1)),
    app.file('club.csv', customers(2)),
    app.file('logins.csv', `name,password\nRouter,${strong(1)}`),
    app.file('staff.txt', `ann@firm.example:${strong(2)}`),
  ]);
  await expect(text('Ready to check 2 cards')).toBeVisible();
  await field('Read as').selectOption('Email addresses');
  await expect(text('Ready to check 1 address')).toBeVisible();
  await field('Read as').selectOption('Payment cards');
  await expect(text('Ready to check 2 cards')).toBeVisible();
  expect(requests).toEqual([]);
  await button('Check for exposure').click();

  await expect(text('File 3 of 4. Nothing')).toBeVisible();
  await expect(field('Read as')).toHaveValue('vault');
  await button('Check for exposure').click();

  await expect(text('It is not clear from what is in staff.txt.')).toBeVisible();
  await inspect('kind-unclear');
  await button('Email addresses').click();
  await expect(text('Only the addresses were read.')).toBeVisible();
  await button('Check for exposure').click();
  for (const series of [/shop.*Cards/, /logins.*Vault/, /staff.*Addresses/])
    await expect(row(series)).toBeVisible();
});
