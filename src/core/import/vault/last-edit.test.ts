import { expect, test } from 'vitest';
import { addLogin, writeKdbx } from './testing/kdbx.ts';
import { open } from './testing/open.ts';

const EDITED = '2011-03-04T05:06:07.000Z';
const SECONDS = Date.parse(EDITED) / 1000;
const password = 'vK7#pLw29-xqRt';
const passkeys = [{}];

test.each<[string, unknown, hasPasskey?: true]>([
  [
    'Bitwarden',
    {
      encrypted: false,
      items: [{ type: 1, revisionDate: EDITED, login: { password, fido2Credentials: passkeys } }],
    },
    true,
  ],
  [
    'Bitwarden with none',
    {
      encrypted: false,
      items: [{ type: 1, revisionDate: EDITED, login: { password, fido2Credentials: [] } }],
    },
  ],
  [
    'CXF',
    {
      items: [{ modifiedAt: SECONDS, credentials: [{ type: 'basic-auth', password }, { type: 'passkey' }] }],
    },
    true,
  ],
  [
    'Keeper',
    {
      records: [
        { title: 'A', password, last_modified: SECONDS * 1000, custom_fields: { '$passkey::1': {} } },
      ],
    },
    true,
  ],
  [
    'Proton Pass',
    {
      vaults: {
        a: { items: [{ modifyTime: SECONDS, data: { type: 'login', content: { password, passkeys } } }] },
      },
    },
    true,
  ],
  [
    '1PUX',
    {
      accounts: [
        { vaults: [{ items: [{ updatedAt: SECONDS, categoryUuid: '005', details: { password } }] }] },
      ],
    },
  ],
  [
    'Enpass',
    { items: [{ category: 'login', updated_at: SECONDS, fields: [{ type: 'password', value: password }] }] },
  ],
  [
    'KeePassXC CSV',
    `Group,Title,Username,Password,URL,Notes,TOTP,Icon,Last Modified\nRoot,A,ann,${password},,,,0,${EDITED}\n`,
  ],
  ['any table', `Name,Password,Date modified\nA,${password},${EDITED}\n`],
])('%s gives the last edit, and whether a passkey is saved', async (_, content, hasPasskey) => {
  const [entry] = (await open(content)).entries;
  expect([entry?.editedAt, entry?.hasPasskey, entry?.passwordChangedAt]).toEqual([
    EDITED,
    hasPasskey,
    undefined,
  ]);
});

test.each(['45123', '1.6E+09', '03/04/11', '0001-01-01T00:00:00Z', 'never'])(
  '%s is no date of an edit',
  async (cell) => {
    expect(
      (await open(`Name,Password,Modified\nA,${password},${cell}\n`)).entries[0]?.editedAt,
    ).toBeUndefined();
  },
);

test.each(['03/04/2011', '4 März 2011 10:15', '2011/3/4'])(
  'an edit on %s was by the end of that year',
  async (cell) => {
    expect((await open(`Name,Password,Modified\nA,${password},${cell}\n`)).entries[0]?.editedAt).toMatch(
      /^2011-12-31/,
    );
  },
);

test('a KeePass entry that refers to another’s password is not dated by its own edit', async () => {
  const bytes = await writeKdbx({ password, kdf: 'Aes', rounds: 10 }, (database) => {
    addLogin(database, 'Own', password).fields.set('KPEX_PASSKEY_CREDENTIAL_ID', 'abc');
    addLogin(database, 'Copy', '{REF:P@T:Own}');
  });
  const { entries } = await open(bytes, { password });
  expect(entries.map(({ editedAt, hasPasskey }) => [editedAt !== undefined, hasPasskey])).toEqual([
    [true, true],
    [false, undefined],
  ]);
});
