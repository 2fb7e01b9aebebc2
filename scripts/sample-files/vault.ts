import { DAY_MS } from '../../src/shared/days.ts';
import { exposedSampleCards, inventCardNumber } from '../../src/sandbox/invented/cards.ts';
import { pick, type Random, randomText, seededRandom } from '../../src/sandbox/random.ts';
import { type Login, NOTABLE_LOGINS, ORDINARY_LOGINS } from './logins.ts';

const PASSWORD_ALPHABET = 'ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789!@#$%^&*';

const ITEM_TYPES = { login: 1, note: 2, card: 3 };

const NOTES = [
  [
    'Management',
    'About this sample',
    'Larkfield Coffee, its staff and every secret in this file are invented.',
  ],
  ['IT', 'Restoring from backup', 'Restore the file server first, then the tills. Test every quarter.'],
  [
    'Operations',
    'Opening the roastery',
    'Gas valve, extractor, then the roaster. Allow 25 minutes to warm up.',
  ],
  ['Finance', 'Year-end checklist', 'Stock count, accruals, then send the ledger to the accountants.'],
] as const;

interface Item {
  folder: string;
  name: string;
  type: number;
  [field: string]: unknown;
}

function uuid(random: Random): string {
  const hex = (length: number): string => randomText(random, '0123456789abcdef', length);
  return `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(12)}`;
}

/** A time in working hours, up to `days` after the day given. */
function soonAfter(random: Random, day: string, days: number): string {
  const offset = Math.floor(random() * days) * DAY_MS + Math.floor((8 + random() * 9) * 3_600_000);
  return new Date(Date.parse(day) + offset).toISOString();
}

function ordinaryLogins(random: Random): Login[] {
  return ORDINARY_LOGINS.flatMap(([folder, usernames, names]) =>
    names.split(/,\s+/).map((name) => ({
      folder,
      name,
      username: pick(random, usernames),
      changed: random() < 0.6 ? soonAfter(random, '2023-01-01', 1000).slice(0, 10) : undefined,
      oneTimeCode: random() < (folder === 'IT' || folder === 'Finance' ? 0.7 : 0.2),
    })),
  );
}

function loginItem(random: Random, login: Login): Item {
  const { folder, name, username, changed, state } = login;
  const generated = (): string => randomText(random, PASSWORD_ALPHABET, pick(random, [16, 18, 20, 24]));
  const site = `${pick(random, ['', 'app.', 'my.', 'login.'])}${name.split(' ')[0]?.toLowerCase()}.example`;
  const uri = login.url === undefined ? `https://${site}/` : login.url;
  const revisionDate = changed ? soonAfter(random, changed, 1) : soonAfter(random, '2022-01-01', 1000);
  return {
    folder,
    passwordHistory: changed ? [{ lastUsedDate: revisionDate, password: generated() }] : null,
    revisionDate,
    creationDate: changed ? soonAfter(random, '2017-01-09', 400) : revisionDate,
    deletedDate: state === 'trashed' ? soonAfter(random, '2025-11-10', 1) : null,
    archivedDate: state === 'archived' ? soonAfter(random, '2025-10-20', 1) : null,
    type: ITEM_TYPES.login,
    name,
    notes: null,
    login: {
      uris: uri ? [{ match: null, uri }] : [],
      username: username || null,
      password: login.password ?? generated(),
      totp: login.oneTimeCode ? randomText(random, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567', 32) : null,
    },
  };
}

function cardItem(name: string, cardholderName: string, number: string | undefined): Item {
  const brand = number?.startsWith('4') ? 'Visa' : 'Mastercard';
  const card = { cardholderName, brand, number, expMonth: '8', expYear: '2031', code: null };
  return { folder: 'Finance', type: ITEM_TYPES.card, name, notes: null, card };
}

/** A Bitwarden JSON export of the invented company's vault. */
export function sampleVault(): string {
  const random = seededRandom(2);
  const exposedCard = exposedSampleCards().findLast(({ cardNumber }) => cardNumber.startsWith('4'));
  const items: Item[] = [
    ...[...NOTABLE_LOGINS, ...ordinaryLogins(random)].map((login) => loginItem(random, login)),
    ...NOTES.map(([folder, name, notes]) => ({
      folder,
      type: ITEM_TYPES.note,
      name,
      notes,
      secureNote: { type: 0 },
    })),
    cardItem('Company card: purchasing', 'Priya Raman', exposedCard?.cardNumber),
    cardItem('Company card: travel', 'Helen Ashworth', inventCardNumber(random, '55555555')),
  ].toSorted((first, second) => first.name.localeCompare(second.name, 'en'));
  const folders = [...new Set(items.map(({ folder }) => folder))]
    .toSorted()
    .map((name) => ({ id: uuid(random), name }));
  const exported = items.map(({ folder, ...fields }) => ({
    id: uuid(random),
    organizationId: null,
    folderId: folders.find(({ name }) => name === folder)?.id,
    reprompt: 0,
    favorite: random() < 0.08,
    ...fields,
    collectionIds: null,
  }));
  return `${JSON.stringify({ encrypted: false, folders, items: exported }, null, 2)}\n`;
}
