import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inventCardNumber, otherCards } from '../../src/sandbox/invented/cards.ts';
import { seededRandom } from '../../src/sandbox/random.ts';

const random = seededRandom(7);
const PASSWORDS = {
  exposed: 'Quartz-Heron-Vellum-58',
  unique: 'ünïq-Marmot&Tundra-71',
  asTitle: 'Gannet-Sprocket-Ochre-36',
  trashed: 'Binned-Lorikeet-Fjord-92',
  former: 'Former-Wombat-Cairn-14',
  inUrl: 'Query-Axolotl-Brume-27',
};
const CARD_PREFIXES = ['45173926', '53829174', '37461582'];
const [inVault, exposedCard, amex] = CARD_PREFIXES.map((prefix) => inventCardNumber(random, prefix)) as [
  string,
  string,
  string,
];
/** With a leading zero, so that no count or process ID can look like one. */
const SECURITY_CODES = ['083', '0471'];
const TEXTS = {
  seed: 'KRUGS4ZANFZSAYJAOBWGC3TUMVSCA43F',
  note: 'the safe opens with pelican-marzipan',
  secureNote: 'recovery words: basalt lantern quince',
  field: 'hidden-field-Nuthatch',
};

export const ADDRESS = 'planted.person@corp.example';
export const SERVICE_DATA = { passwords: [PASSWORDS.exposed], cards: [exposedCard], addresses: [ADDRESS] };

const login = (name: string, password: string, more: object = {}, details: object = {}) => ({
  type: 1,
  name,
  login: { username: ADDRESS, password, uris: [{ uri: 'https://mail.example/' }], ...details },
  ...more,
});

export const VAULT = JSON.stringify({
  encrypted: false,
  folders: [],
  items: [
    login('Mail', PASSWORDS.exposed, { notes: TEXTS.note }, { totp: TEXTS.seed }),
    login(
      'Mail again',
      PASSWORDS.exposed,
      { passwordHistory: [{ password: PASSWORDS.former }] },
      { username: 'root' },
    ),
    login(
      'Payroll',
      PASSWORDS.unique,
      { fields: [{ name: 'PIN', value: TEXTS.field, type: 1 }] },
      { uris: [{ uri: `https://me:${PASSWORDS.inUrl}@payroll.example/in?password=${PASSWORDS.inUrl}` }] },
    ),
    login(`Router ${PASSWORDS.asTitle}`, PASSWORDS.asTitle, {}, { username: PASSWORDS.asTitle }),
    login('Old', PASSWORDS.trashed, { deletedDate: '2025-01-01T00:00:00.000Z' }),
    { type: 2, name: 'Recovery', notes: TEXTS.secureNote, secureNote: { type: 0 } },
    {
      type: 3,
      name: `Visa ${inVault}`,
      card: { number: inVault, code: SECURITY_CODES[0], expMonth: '9', expYear: '2040' },
    },
  ],
});

export const CARD_FILE = {
  name: `cards ${amex}.csv`,
  content: `id,card_number,expiry,cvv\ncus_a,${exposedCard},09/40,${SECURITY_CODES[0]}\n${amex},${amex},09/40,${SECURITY_CODES[1]}\n`,
};

/** What the specification asks for. The service may see these, and nothing else may. */
export const SENDABLE = [
  ...Object.values(PASSWORDS).map((password) => hash('sha256', password).slice(0, 10)),
  ...CARD_PREFIXES,
];

/** The start of a hash stands for the whole of it too. */
export const UNSENDABLE = [
  ...Object.values(PASSWORDS).flatMap((password) => [
    password,
    hash('sha256', password).slice(0, 11),
    ...['sha1', 'md5'].map((algorithm) => hash(algorithm, password).slice(0, 10)),
  ]),
  ...[inVault, exposedCard, amex].flatMap((card) => [
    card,
    card.slice(0, 9),
    hash('sha256', card).slice(0, 10),
  ]),
  ...CARD_PREFIXES.flatMap((prefix) => otherCards(prefix, 20).map(({ cardNumber }) => cardNumber)),
  ...SECURITY_CODES,
  ...Object.values(TEXTS),
];

/** The secrets that are in the content, in any encoding that code is likely to leave them in. */
export function secretsIn(content: Buffer | string, secrets: string[]) {
  const bytes = Buffer.from(content);
  return secrets.filter((secret) => {
    // Three digits turn up in ciphertext by chance. The database's cells are searched as text.
    if (SECURITY_CODES.includes(secret))
      return isUtf8(bytes) && new RegExp(`(?<![\\w.+/-])${secret}(?![\\w-])`).test(bytes.toString('latin1'));
    const raw = /^[\da-f]{10,}$/.test(secret) ? [Buffer.from(secret, 'hex')] : [];
    const base64 = Buffer.from(secret).toString('base64').slice(0, -4);
    const texts = [secret, secret.toUpperCase(), encodeURIComponent(secret), base64];
    return [...raw, ...texts, Buffer.from(secret, 'utf16le')].some((form) => bytes.includes(form));
  });
}

/** Each file under the folder, by its path, with its name as part of its content. */
export function filesUnder(folder: string): Record<string, Buffer> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(
    paths.map((path) => [path, Buffer.concat([Buffer.from(path), readIfThere(path)])]),
  );
}

/** A running app removes files of its own at any moment. */
function readIfThere(path: string) {
  try {
    return readFileSync(path);
  } catch {
    return Buffer.alloc(0);
  }
}

/** What one client's workspace is given, and no other may show. A workspace's own name is not here: the switcher lists it. */
export const NAMES = {
  title: 'Quillfeather payroll',
  site: 'marrowgate.example',
  address: 'ottoline.vasquez@thistledown.example',
  folder: 'Brackenridge',
  file: 'wintermoor',
  series: 'Saltmarsh vault',
  owner: 'Perpetua Lindqvist',
  reason: 'Retired with the Hollowbrook server',
  organisation: 'Fennimore Holdings',
  preparer: 'Cosimo Achterberg',
  customer: 'cus_Larkspur',
};

/** It shares a password with `VAULT`, which only a look across workspaces could tell. */
export const NAMED_VAULT = JSON.stringify({
  encrypted: false,
  folders: [{ id: 'f', name: NAMES.folder }],
  items: [
    login(
      NAMES.title,
      PASSWORDS.exposed,
      { folderId: 'f' },
      { username: NAMES.address, uris: [{ uri: `https://${NAMES.site}/` }] },
    ),
  ],
});
export const NAMED_CARDS = `id,card_number,expiry\n${NAMES.customer},${exposedCard},09/40\n`;
