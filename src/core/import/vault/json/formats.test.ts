import { expect, test } from 'vitest';
import { pif, PIF_SEPARATOR, pux } from '../testing/documents.ts';
import { open } from '../testing/open.ts';
import { vaultEntry } from '../vault.ts';

const [SITE, PASSWORD, CARD] = ['https://mail.example', ' otter 9 ', '4111111111111111'];
const CHANGED = '2023-11-14T22:13:20.000Z';
const [OLDER, SECONDS] = [1_600_000_000, 1_700_000_000];

const login = (more = {}) =>
  vaultEntry({
    title: 'Mail',
    urls: [SITE],
    usernames: ['ann'],
    passwords: [{ readings: [PASSWORD] }],
    hasOneTimeCode: true,
    ...more,
  });
const card = (expiry: string, more = {}) =>
  vaultEntry({ kind: 'card', title: 'Visa', cards: [{ number: CARD, expiry }], ...more });
const only = (...passwords: string[]) => passwords.map((password) => ({ readings: [password] as [string] }));

const FORMATS = [
  {
    id: 'bitwarden-json',
    document: {
      folders: [{ id: 'f', name: 'Work/Mail' }],
      items: [
        {
          id: 'one',
          type: 1,
          name: 'Mail',
          folderId: 'f',
          revisionDate: '2025-01-01T00:00:00Z',
          fields: [{ name: 'PIN', value: '1234', type: 1 }],
          passwordHistory: [
            { lastUsedDate: '2020-01-01T00:00:00Z', password: 'older' },
            { lastUsedDate: CHANGED, password: 'old' },
          ],
          login: { uris: [{ uri: SITE }], username: 'ann', password: PASSWORD, totp: 'JBSWY3DP' },
        },
        { type: 3, name: 'Visa', card: { number: CARD, expMonth: '5', expYear: '2031', code: '123' } },
        { type: 2, secureNote: {}, deletedDate: CHANGED },
        { type: 1, archivedDate: CHANGED, login: { uris: null, password: 'kept' } },
        { type: 5, sshKey: { privateKey: 'key' } },
      ],
    },
    entries: [
      login({
        id: 'one',
        folder: 'Work/Mail',
        passwordChangedAt: CHANGED,
        editedAt: '2025-01-01T00:00:00.000Z',
        oldPasswords: ['older', 'old'],
      }),
      card('5/2031'),
      vaultEntry({ kind: 'note', state: 'trashed' }),
      vaultEntry({ state: 'archived', passwords: only('kept') }),
      vaultEntry({ kind: 'other' }),
    ],
  },
  {
    id: '1password-1pux',
    document: pux(
      {
        uuid: 'one',
        categoryUuid: '001',
        overview: { title: 'Mail', url: SITE, urls: [{ url: SITE }] },
        details: {
          loginFields: [
            { designation: 'username', value: 'ann' },
            { designation: 'password', value: PASSWORD },
          ],
          sections: [
            {
              fields: [
                { id: 'TOTP_1', value: { totp: 'JBSWY3DP' } },
                { id: 'x7q', title: 'password', value: { concealed: 'custom' } },
              ],
            },
          ],
          passwordHistory: [{ time: SECONDS }, { time: OLDER }],
        },
      },
      {
        categoryUuid: '002',
        overview: { title: 'Visa' },
        details: {
          sections: [
            {
              fields: [
                { id: 'ccnum', value: { creditCardNumber: CARD } },
                { id: 'cvv', value: { concealed: '123' } },
                { id: 'pin', value: { concealed: '1234' } },
                { id: 'expiry', value: { monthYear: 203105 } },
              ],
            },
          ],
        },
      },
      { categoryUuid: '005', state: 'archived', details: { loginFields: [], password: 'larch0' } },
      {
        categoryUuid: '109',
        details: {
          sections: [
            {
              fields: [
                { id: 'password', value: { concealed: 'router' } },
                { id: 'wireless_password', value: { concealed: 'wireless' } },
              ],
            },
          ],
        },
      },
      { item: { categoryUuid: '003', trashed: true } },
    ),
    entries: [
      login({ id: 'one', folder: 'Work', passwordChangedAt: CHANGED }),
      card('05/2031', { folder: 'Work' }),
      vaultEntry({ folder: 'Work', state: 'archived', passwords: only('larch0') }),
      vaultEntry({ folder: 'Work', passwords: only('router', 'wireless') }),
      vaultEntry({ folder: 'Work', kind: 'note', state: 'trashed' }),
    ],
  },
  {
    id: '1password-1pif',
    document: pif(
      {
        uuid: 'one',
        typeName: 'webforms.WebForm',
        title: 'Mail',
        location: SITE,
        folderUuid: 'inner',
        secureContents: {
          notesPlain: `\n${PIF_SEPARATOR}\n`,
          fields: [
            { designation: 'username', value: 'ann' },
            { designation: 'password', value: PASSWORD },
          ],
          sections: [{ fields: [{ n: 'TOTP_1', v: 'JBSWY3DP' }] }],
          passwordHistory: [{ time: SECONDS, value: 'old' }],
        },
      },
      { uuid: 'inner', typeName: 'system.folder.Regular', title: 'Mail', folderUuid: 'outer' },
      { uuid: 'outer', typeName: 'system.folder.Regular', title: 'Work' },
      {
        typeName: 'wallet.financial.CreditCard',
        title: 'Visa',
        secureContents: { ccnum: CARD, expiry_mm: '5', expiry_yy: '2031', cvv: '123' },
      },
      {
        category: '001',
        overview: { title: 'Windows' },
        details: { fields: [{ type: 'P', value: 'unmarked' }] },
      },
    ),
    entries: [
      login({ id: 'one', folder: 'Work/Mail', passwordChangedAt: CHANGED, oldPasswords: ['old'] }),
      card('5/2031'),
      vaultEntry({ title: 'Windows', passwords: only('unmarked') }),
    ],
  },
  {
    id: 'dashlane-json',
    document: {
      AUTHENTIFIANT: [
        {
          title: 'Mail',
          domain: SITE,
          login: 'ann',
          email: 'ann@mail.example',
          password: PASSWORD,
          otpSecret: 'JB',
        },
      ],
      PAYMENTMEANS_CREDITCARD: [{ name: 'Visa', cardNumber: CARD, expireMonth: '05', expireYear: '2031' }],
      ADDRESS: [{ city: 'Leeds' }],
    },
    entries: [
      login({ usernames: ['ann', 'ann@mail.example'] }),
      card('05/2031'),
      vaultEntry({ kind: 'other' }),
    ],
  },
  {
    id: 'proton-pass-json',
    document: {
      vaults: {
        a: {
          name: 'Work',
          items: [
            {
              itemId: 'one',
              state: 1,
              modifyTime: SECONDS,
              data: {
                type: 'login',
                metadata: { name: 'Mail' },
                content: {
                  itemUsername: 'ann',
                  password: PASSWORD,
                  urls: [SITE],
                  totpUri: 'otpauth://totp/a',
                },
              },
            },
          ],
        },
        b: {
          items: [
            {
              data: {
                type: 'creditCard',
                metadata: { name: 'Visa' },
                content: { number: CARD, expirationDate: '2031-05', pin: '1234' },
              },
            },
            { state: 2, data: { type: 'wifi', content: { password: 'wireless' } } },
          ],
        },
      },
    },
    entries: [
      login({ id: 'one', folder: 'Work', editedAt: CHANGED }),
      card('2031-05'),
      vaultEntry({ state: 'trashed', passwords: only('wireless') }),
    ],
  },
  {
    id: 'keeper-json',
    document: {
      records: [
        {
          title: 'Mail',
          login: 'ann',
          password: PASSWORD,
          login_url: SITE,
          folders: [{ shared_folder: 'Team', folder: 'Work\\Mail' }],
          custom_fields: { '$oneTimeCode::1': 'otpauth://totp/a', '$pinCode::1': '1234' },
        },
        {
          title: 'Visa',
          $type: 'bankCard',
          custom_fields: { '$paymentCard::1': { cardNumber: CARD, cardExpirationDate: '05/2031' } },
        },
        { $type: 'serverCredentials', password: 'server' },
      ],
    },
    entries: [
      login({ folder: 'Team/Work/Mail' }),
      card('05/2031'),
      vaultEntry({ passwords: only('server') }),
    ],
  },
  {
    id: 'enpass-json',
    document: {
      folders: [
        { uuid: 'outer', title: 'Work', parent_uuid: '' },
        { uuid: 'inner', title: 'Mail', parent_uuid: 'outer' },
      ],
      items: [
        {
          uuid: 'one',
          title: 'Mail',
          template_type: 'login.default',
          folders: ['inner'],
          fields: [
            { type: 'username', value: 'ann' },
            { type: 'password', value: 'removed', deleted: 1 },
            {
              type: 'password',
              label: 'Passwort',
              value: PASSWORD,
              value_updated_at: SECONDS,
              history: [{ value: 'old' }],
            },
            { type: 'pin', value: '1234' },
            { type: 'url', value: SITE },
            { type: 'totp', value: 'JBSWY3DP' },
          ],
        },
        {
          title: 'Visa',
          archived: 1,
          fields: [
            { type: 'ccNumber', value: CARD },
            { type: 'ccExpiry', value: '05/31' },
          ],
        },
        { category: 'note', trashed: 1 },
      ],
    },
    entries: [
      login({ id: 'one', folder: 'Work/Mail', passwordChangedAt: CHANGED, oldPasswords: ['old'] }),
      card('05/31', { state: 'archived' }),
      vaultEntry({ kind: 'note', state: 'trashed' }),
    ],
  },
  {
    id: 'cxf',
    document: {
      collections: [
        { title: 'Work', items: [], subCollections: [{ title: 'Mail', items: [{ item: 'one' }] }] },
      ],
      items: [
        {
          id: 'one',
          title: 'Mail',
          scope: { urls: [SITE] },
          credentials: [
            { type: 'basic-auth', username: { value: 'ann' }, password: { value: PASSWORD } },
            { type: 'totp', secret: 'JBSWY3DP' },
          ],
        },
        {
          title: 'Visa',
          credentials: [{ type: 'credit-card', number: { value: CARD }, expiryDate: { value: '2031-05' } }],
        },
        {
          credentials: [
            { type: 'wifi', passphrase: { value: 'wireless' } },
            { type: 'generated-password', password: 'generated' },
          ],
        },
        { credentials: [{ type: 'not-yet-invented' }] },
      ],
    },
    entries: [
      login({ id: 'one', folder: 'Work/Mail' }),
      card('2031-05'),
      vaultEntry({ passwords: only('wireless', 'generated') }),
      vaultEntry({ kind: 'other' }),
    ],
  },
  {
    id: 'safari-cards-json',
    document: {
      payment_cards: [
        { card_name: 'Visa', card_number: CARD, card_expiration_month: 5, card_expiration_year: 2031 },
      ],
    },
    entries: [card('5/2031')],
  },
];

test.for(FORMATS)('$id gives one entry for each item', async ({ id, document, entries }) => {
  const vault = await open(document);
  expect(vault.formatId).toBe(id);
  expect(vault.entries.map((entry) => ({ ...entry, folderIds: undefined }))).toEqual(entries);
});
