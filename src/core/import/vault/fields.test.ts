import { expect, test } from 'vitest';
import { keePassXml, pux, xmlEntry } from './testing/documents.ts';
import { open } from './testing/open.ts';

const CARD = '4111111111111111';
const bitwarden = (item: object) => ({ encrypted: false, items: [{ type: 1, name: 'A', ...item }] });
const hidden = (name: string, value: string, type = 1) =>
  bitwarden({ type, fields: [{ name, value, type: 1 }] });
const chrome = (note: string) => `name,url,username,password,note\nA,https://a.example,ann,,${note}\n`;

/** The first entry's problem, passwords or cards. Blank where it would be skipped. */
async function found(content: unknown) {
  const { problem, passwords, cards } = (await open(content)).entries[0]!;
  return (
    problem ?? [...passwords.map(({ readings }) => readings[0]), ...cards.map(({ number }) => number)].join()
  );
}

test.for<[string, unknown]>([
  [
    'a Bitwarden item',
    bitwarden({ type: 3, card: { brand: 'Visa' }, fields: [{ name: 'Nr', value: CARD }] }),
  ],
  ['a numbered column', `Title,Password,1: Cardholder,2: Nummer\nA,,Ann,${CARD}\n`],
  ['a row of the card type', `Title,Type,Password,Detail\nA,Credit card,,${CARD}\n`],
  ['labelled cells', `Visa|7,Credit Card,,,Karte|9|${CARD},PIN|0|1234\n`],
])('a card is found under any label in %s', async ([, content]) => expect(await found(content)).toBe(CARD));

test.for<[string, unknown]>([
  ['a hidden field of a login', hidden('Root', 'fern')],
  ['a hidden field of a note', hidden('Root', 'Fern-4', 2)],
  ['a field that mentions a password', hidden('Password of the router', 'fern', 2)],
  ['a note that labels a password', bitwarden({ type: 2, notes: 'Host: a\nPassword: fern4' })],
  ['a remark that gives a password', chrome('the pw is Fern-4.')],
  ['a password shifted into the note', chrome('Fern-Oak-4')],
  ['a column of unknown name', 'Title,Username,Password,Enable\nA,ann,,Fern-Oak-4\n'],
  ['a column called secret', 'Title,Username,Password,Secret\nA,ann,,fern\n'],
  ['a card number outside a card', `Title,Password,Detail\nA,,${CARD}\n`],
  ['a KeePass field', keePassXml(xmlEntry({ UserName: 'ann', Enable: 'Fern-Oak-4' }))],
])('%s is not passed over', async ([, content]) => expect(await found(content)).toBe('stray-secret'));

test.for<[string, unknown]>([
  ['an old password', bitwarden({ passwordHistory: [{ password: 'fern4' }] })],
  ['a field for an old password', hidden('Old password', 'Fern-Oak-4')],
  ['a PIN', hidden('PIN', '12345')],
  ['an API key', hidden('API key', 'Fern-Oak-4')],
  [
    'a deleted field',
    { items: [{ template_type: 'a', fields: [{ type: 'password', value: 'a', deleted: 1 }] }] },
  ],
  [
    'a one-time code',
    pux({ details: { sections: [{ fields: [{ title: 'x', value: { totp: 'JBSWY3DP' } }] }] } }),
  ],
  ['a note that says there is none', chrome('Password: none')],
  ['a remark about passwords', chrome('Ask Ann for the password before Friday.')],
  ['a remark', chrome('signs in with Google')],
  ['dates and IDs', 'Title,Password,Asset ID,Last used\nA,,AX-20931,2024-01-05\n'],
])('%s leaves nothing to check', async ([, content]) => expect(await found(content)).toBe(''));

test.for(['4.11111E+15', '4,111,111,111,111,111', '4111111111111112'])(
  'the damaged number %s is not passed over',
  async (number) => {
    expect(await found(`Title,Password,Cardholder,Number\nA,,Ann,"${number}"\n`)).toBe(number);
  },
);

test('custom fields are not searched beside a password', async () => {
  const item = { login: { password: 'fern4' }, fields: [{ name: 'Password', value: 'oak5' }] };
  expect(await found(bitwarden(item))).toBe('fern4');
});
