import { describe, expect, test } from 'vitest';
import { bitwardenLogins, JSON_LOGINS, pif, pux } from '../testing/documents.ts';
import { open, passwordsOf, refusal } from '../testing/open.ts';

describe.for(Object.entries(JSON_LOGINS))('%s', ([, write]) => {
  test.for([12345, 0, true, false, ['a']])(
    'a password of %j is reported, and the rest are read',
    async (odd) => {
      const vault = await open(write(odd, 'plum8'));
      expect(vault.entries.map((entry) => entry.problem)).toEqual(['unreadable', undefined]);
      expect(passwordsOf(vault)).toEqual(['plum8']);
    },
  );
});

test('malformed items keep their place, and their title where it can be read', async () => {
  const vault = await open(`{"encrypted": false, "items": [
    "text", {"type": 1, "name": "B", "login": "text"}, {"login": {"password": "bad \\q escape"}},
    {"type": 3, "card": {"number": 4111111111111111111}},
    {"type": 1, "name": 2024, "login": {"uris": 7, "Password": "plum8"}},
  ]}`);
  expect(vault.entries.map(({ title, problem }) => [title, problem])).toEqual([
    ['', 'unreadable'],
    ['B', 'unreadable'],
    ['', 'unreadable'],
    ['', 'unreadable'],
    ['2024', undefined],
  ]);
  expect(passwordsOf(vault)).toEqual(['plum8']);
});

test('a torn 1PIF record is reported, and the rest are read', async () => {
  const vault = await open(`${JSON_LOGINS['1password-1pif']!('plum8') as string}{"typeName":"passwords.Pass`);
  expect(vault.entries.map((entry) => entry.problem)).toEqual([undefined, 'unreadable']);
});

test('a lone 1PIF record in the trash is not live', async () => {
  const vault = await open(
    '{"typeName":"passwords.Password","trashed":true,"secureContents":{"password":"yew12"}}',
  );
  expect(vault.entries.map((entry) => entry.state)).toEqual(['trashed']);
});

test("question marks that an exporter wrote are kept, and entities aren't decoded", async () => {
  expect(passwordsOf(await open(bitwardenLogins('??pond5', 'fish&amp;chips')))).toEqual([
    '??pond5',
    'fish&amp;chips',
  ]);
});

test("only a personal Bitwarden export is said to lack shared items; an organisation's has collections", async () => {
  expect((await open(bitwardenLogins('a'))).notices).toEqual([
    { code: 'export-incomplete', text: expect.stringContaining('organisation') },
  ]);
  const organisation = await open({
    collections: [{ id: 'c', name: 'Finance' }],
    items: [{ type: 1, folderId: null, collectionIds: ['c'], login: { password: 'a' } }],
  });
  expect(organisation).toMatchObject({
    notices: [{ text: expect.not.stringContaining('shared') }],
    entries: [{ folder: 'Finance' }],
  });
});

test('an empty list of collections does not hide that an export is personal', async () => {
  const { notices } = await open({ ...bitwardenLogins('a'), folders: [], collections: [] });
  expect(notices).toMatchObject([{ code: 'export-incomplete' }]);
});

test("the bare list of items from Bitwarden's command line is read", async () => {
  const vault = await open(bitwardenLogins('fern4', 'plum8').items);
  expect([vault.formatId, ...passwordsOf(vault)]).toEqual(['bitwarden-json', 'fern4', 'plum8']);
});

test.for([
  '[error: cannot decrypt]',
  `2.${[16, 32, 32].map((length) => Buffer.alloc(length, 251).toString('base64')).join('|')}`,
])('%s, which Bitwarden left undecrypted, is never hashed', async (password) => {
  expect((await open(bitwardenLogins(password))).entries).toMatchObject([
    { passwords: [], problem: 'unreadable' },
  ]);
});

test.for<[string, unknown]>([
  ['a new kind of item', { encrypted: false, items: [{ type: 9, router: { password: 'fern4' } }] }],
  ['a flattened item', { encrypted: false, items: [{ type: 1, login_password: 'fern4' }] }],
  ['a new kind of credential', { items: [{ credentials: [{ type: 'vpn', password: 'fern4' }] }] }],
  ['a custom field', { shared_folders: [], records: [{ custom_fields: { Password: 'fern4' } }] }],
  [
    "a 1Password item's details",
    pux({ categoryUuid: '005', details: { loginFields: [], password: 'fern4' } }),
  ],
  [
    'an unmarked form field, beside a marked blank one',
    pux({
      details: {
        loginFields: [
          { designation: 'password', value: '' },
          { fieldType: 'P', value: 'fern4' },
        ],
      },
    }),
  ],
  [
    "a 1PUX login's added field",
    pux({
      categoryUuid: '001',
      details: { sections: [{ fields: [{ id: 'x7q', title: 'Password', value: { concealed: 'fern4' } }] }] },
    }),
  ],
  [
    "a 1PIF login's added field",
    pif({
      typeName: 'webforms.WebForm',
      secureContents: { sections: [{ fields: [{ n: 'x7q', t: 'password', v: 'fern4' }] }] },
    }),
  ],
  [
    'a field whose type is in another case',
    { items: [{ template_type: 'a', fields: [{ type: 'Password', value: 'fern4' }] }] },
  ],
  [
    "a Keeper record's labelled field",
    { records: [{ title: 'A', $type: 'Switch', custom_fields: { '$password:Enable:1': 'fern4' } }] },
  ],
])('a password is found in %s', async ([, document]) => {
  expect(passwordsOf(await open(document))).toEqual(['fern4']);
});

test.for([1_700_000_000, 1_700_000_000_000, '1700000000'])(
  'a history time of %j is understood',
  async (time) => {
    const secureContents = { password: 'a', passwordHistory: [{ time }] };
    const [entry] = (await open(pif({ typeName: 'passwords.Password', secureContents }))).entries;
    expect(entry?.passwordChangedAt).toBe('2023-11-14T22:13:20.000Z');
  },
);

test("Safari's cards alone say where the passwords are", async () => {
  expect((await open({ payment_cards: [{}] })).notices).toMatchObject([{ code: 'export-incomplete' }]);
});

const dated = (value: string) => ({ type: 'password', value, value_updated_at: 1_700_000_000 });

test.for<[string, unknown]>([
  [
    "a Bitwarden hidden field's change",
    [
      {
        type: 1,
        login: { password: 'a' },
        passwordHistory: [{ password: 'PIN: 12', lastUsedDate: '2024-01-01' }],
      },
    ],
  ],
  [
    'a 1Password history of the same password',
    pux({ details: { password: 'a', passwordHistory: [{ value: 'a', time: 1_700_000_000 }] } }),
  ],
  ['the date of one of two passwords', { items: [{ template_type: 'a', fields: [dated('a'), dated('b')] }] }],
])('%s does not date the password', async ([, document]) => {
  const [entry] = (await open(document)).entries;
  expect([entry?.passwords[0], entry?.passwordChangedAt]).toEqual([{ readings: ['a'] }, undefined]);
});

describe("1Password's command line", () => {
  const login = {
    id: 'a1',
    title: 'Shop }{',
    vault: { id: 'v', name: 'Work' },
    category: 'LOGIN',
    urls: [{ primary: true, href: 'https://a.example' }],
    fields: [
      { id: 'u', type: 'STRING', purpose: 'USERNAME', value: 'ann' },
      {
        id: 'p',
        type: 'CONCEALED',
        purpose: 'PASSWORD',
        value: 'fern4',
        password_details: { history: ['old'] },
      },
      { id: 'notesPlain', type: 'STRING', purpose: 'NOTES', label: 'notesPlain' },
      { id: 'o', type: 'OTP', value: 'otpauth://totp/x' },
    ],
  };
  const card = {
    id: 'c1',
    category: 'CREDIT_CARD',
    fields: [
      { id: 'ccnum', type: 'CREDIT_CARD_NUMBER', value: '4111111111111111' },
      { id: 'expiry', type: 'MONTH_YEAR', value: '203105' },
    ],
  };
  const printed = (joint: string, ...items: object[]) =>
    items.map((item) => JSON.stringify(item, null, 2)).join(joint);

  test.for([printed('\n', login, card), printed('', login, card), [login, card]])(
    'is read: %$',
    async (content) => {
      expect((await open(content)).entries).toMatchObject([
        {
          id: 'a1',
          title: login.title,
          folder: 'Work',
          urls: ['https://a.example'],
          usernames: ['ann'],
          passwords: [{ readings: ['fern4'] }],
          hasOneTimeCode: true,
        },
        { cards: [{ number: '4111111111111111', expiry: '05/2031' }] },
      ]);
    },
  );

  test('is refused when it stops inside an item', async () => {
    expect((await refusal(printed('\n', login, card).slice(0, -9))).code).toBe('damaged-json');
  });

  test('clears nothing when it only lists the items', async () => {
    expect(await open([{ ...login, fields: undefined }])).toMatchObject({
      entries: [{ problem: 'unreadable' }],
      notices: [{ text: expect.stringContaining('op item get') }],
    });
  });
});

test.for<[unknown, string | undefined]>([
  [{ encrypted: false, collections: [{ id: 'c', organizationId: 'o1' }], items: [{}] }, 'o1'],
  [bitwardenLogins('a'), undefined],
  [{ userId: 'u1', vaults: { v: { items: [{}] } } }, 'u1'],
  [{ accounts: [{ attrs: { uuid: 'a1' }, vaults: [{ attrs: { uuid: 'v1' }, items: [{}] }] }] }, 'a1,v1'],
  [
    `<KeePassFile><Root><Group><UUID>${'/'.repeat(21)}w==</UUID><Entry/></Group></Root></KeePassFile>`,
    'F'.repeat(32),
  ],
])("an export's own identity: %$", async ([document, identity]) => {
  expect((await open(document)).identity).toBe(identity);
});
