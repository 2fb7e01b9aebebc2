import { createCipheriv, createHash, createHmac, pbkdf2Sync } from 'node:crypto';
import { argon2id } from 'hash-wasm';

export const PIF_SEPARATOR = '***5642bee8-a5ff-11dc-8314-0800200c9a66***';

export function pif(...records: unknown[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n${PIF_SEPARATOR}\n`).join('');
}

export function pux(...items: unknown[]) {
  return { accounts: [{ vaults: [{ attrs: { name: 'Work' }, items }] }] };
}

export function bitwardenLogins(...passwords: unknown[]) {
  return {
    encrypted: false,
    items: passwords.map((password) => ({ type: 1, name: 'A', login: { password } })),
  };
}

/** For each JSON format, an export with one login for each password. */
export const JSON_LOGINS: Record<string, (...passwords: unknown[]) => unknown> = {
  'bitwarden-json': bitwardenLogins,
  '1password-1pux': (...passwords) =>
    pux(...passwords.map((value) => ({ details: { loginFields: [{ designation: 'password', value }] } }))),
  '1password-1pif': (...passwords) =>
    pif(...passwords.map((password) => ({ typeName: 'passwords.Password', secureContents: { password } }))),
  'dashlane-json': (...passwords) => ({ AUTHENTIFIANT: passwords.map((password) => ({ password })) }),
  'proton-pass-json': (...passwords) => ({
    vaults: {
      v: { items: passwords.map((password) => ({ data: { type: 'login', content: { password } } })) },
    },
  }),
  'keeper-json': (...passwords) => ({
    shared_folders: [],
    records: passwords.map((password) => ({ password })),
  }),
  'enpass-json': (...passwords) => ({
    items: passwords.map((value) => ({
      template_type: 'login.default',
      fields: [{ type: 'password', value }],
    })),
  }),
  cxf: (...passwords) => ({
    accounts: [
      { items: passwords.map((value) => ({ credentials: [{ type: 'basic-auth', password: { value } }] })) },
    ],
  }),
};

export async function protectBitwarden(document: unknown, password: string, kdf: 'pbkdf2' | 'argon2id') {
  const salt = 'c2FsdCBvZiB0aGUgdGVzdA==';
  const key =
    kdf === 'pbkdf2'
      ? pbkdf2Sync(password, salt, 2, 32, 'sha256')
      : await argon2id({
          password,
          salt: createHash('sha256').update(salt).digest(),
          iterations: 2,
          memorySize: 1024,
          parallelism: 2,
          hashLength: 32,
          outputType: 'binary',
        });
  const subkey = (name: string) => createHmac('sha256', key).update(name).update(Buffer.of(1)).digest();
  const seal = (text: string) => {
    const iv = Buffer.alloc(16, 7);
    const cipher = createCipheriv('aes-256-cbc', subkey('enc'), iv);
    const data = Buffer.concat([cipher.update(text), cipher.final()]);
    const mac = createHmac('sha256', subkey('mac')).update(iv).update(data).digest();
    return `2.${[iv, data, mac].map((part) => part.toString('base64')).join('|')}`;
  };
  return {
    encrypted: true,
    passwordProtected: true,
    salt,
    kdfIterations: 2,
    ...(kdf === 'pbkdf2' ? { kdfType: 0 } : { kdfType: 1, kdfMemory: 1, kdfParallelism: 2 }),
    encKeyValidation_DO_NOT_EDIT: seal('a check value'),
    data: seal(JSON.stringify(document)),
  };
}

export function xmlUuid(number: number): string {
  return `<UUID>${Buffer.from(hexUuid(number), 'hex').toString('base64')}</UUID>`;
}

export function hexUuid(number: number): string {
  return number.toString(16).padStart(32, '0').toUpperCase();
}

export function xmlEntry(fields: Record<string, string>, more = ''): string {
  const escape = (text: string) => text.replace(/[&<>\r]/g, (character) => `&#${character.charCodeAt(0)};`);
  const strings = Object.entries(fields).map(
    ([key, value]) =>
      `<String><Key>${key}</Key><Value ProtectInMemory="True">${escape(value)}</Value></String>\n`,
  );
  return `<Entry>\n${strings.join('')}${more}</Entry>\n`;
}

export function keePassXml(body: string, meta = ''): string {
  return `<?xml version="1.0" encoding="utf-8"?>\n<KeePassFile>\n<Meta>${meta}</Meta>\n<Root><Group><Name>Database</Name>\n${body}</Group></Root>\n</KeePassFile>\n`;
}
