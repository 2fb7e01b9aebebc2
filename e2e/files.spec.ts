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

  await text('Payment cards').click();
  await app.drop([
    app.file('cards.csv.gpg', keyring.encrypt(`id,card number\nC-1,${card(1)}\n`, 'open sesame')),
  ]);
  await expect(text('This PGP file is encrypted.')).toBeVisible();
  await expect(button('Choose key file…')).toBeHidden();
  await inspect('unlock-cards');
  await field('Password').fill('open sesame');
  await button('Unlock').click();
  await expect(text('Before anything is sent')).toBeVisible();
  await button('Back').click();

  await text('Password vault').click();
  const table = `Name,User,Dostep (stary),URL\nRouter,ann,hasło ${strong(1)},https://a.example\n`;
  await app.drop([
    app.file('logins.csv.gpg', keyring.encrypt(iconv.encode(table, 'windows-1250'), 'open sesame')),
  ]);
  await field('Password').fill('open sesame');
  await button('Unlock').click();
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
  await button('Start the audit').click();
  await expect(row(/Router/)).toContainText('Exposed');
});
