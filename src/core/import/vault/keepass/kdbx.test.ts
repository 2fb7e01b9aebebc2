import { createHash } from 'node:crypto';
import kdbxweb from 'kdbxweb';
import { expect, test } from 'vitest';
import { addLogin, writeKdbx, type KdbxSettings } from '../testing/kdbx.ts';
import { open, passwordsOf, refusal } from '../testing/open.ts';

const password = 'open sesame';
const oneLogin = (settings: KdbxSettings) =>
  writeKdbx(settings, (database) => addLogin(database, 'A', 'fern4'));

test.for<KdbxSettings>([
  { version: 3 },
  { version: 3, compressed: false },
  { version: 4, rounds: 70_000 },
  { version: 4, kdf: 'Argon2d', compressed: false },
  { version: 4, kdf: 'Argon2id', cipher: 'ChaCha20' },
])('reads a database written with %j', async (settings) => {
  const long = 'long '.repeat(9000);
  const file = await writeKdbx(settings, async (database) => {
    const entry = addLogin(database, 'Mail', 'old', database.createGroup(database.getDefaultGroup(), 'Work'));
    entry.pushHistory();
    entry.fields.set('Password', kdbxweb.ProtectedValue.fromString(' grün🔑 '));
    entry.fields.set('UserName', kdbxweb.ProtectedValue.fromString('ann'));
    entry.times.lastModTime = new Date('2031-05-04T03:02:01Z');
    entry.binaries.set('big', await database.createBinary(new ArrayBuffer(3_000_000)));
    entry.binaries.set(
      'hidden',
      await database.createBinary(kdbxweb.ProtectedValue.fromString('attachment')),
    );
    addLogin(database, 'Long', long);
    addLogin(database, 'Linked', '{REF:P@T:Mail}');
    database.remove(addLogin(database, 'Gone', 'binned'));
  });

  const vault = await open(file, { password });
  const byTitle = Object.fromEntries(vault.entries.map((entry) => [entry.title, entry]));
  expect(vault).toMatchObject({ formatId: 'keepass-kdbx', encrypted: true, entries: { length: 4 } });
  expect(byTitle).toMatchObject({
    Mail: {
      folder: 'Work',
      usernames: ['ann'],
      passwords: [{ readings: [' grün🔑 '] }],
      passwordChangedAt: '2031-05-04T03:02:01.000Z',
    },
    Long: { passwords: [{ readings: [long] }] },
    Linked: { passwords: [{ readings: [' grün🔑 '], isReference: true }] },
    Gone: { state: 'trashed' },
  });
  expect((await refusal(file)).code).toBe('password-needed');
  expect((await refusal(file, { password: 'wrong' })).code).toBe('wrong-password');
  expect((await refusal(file.subarray(0, -50), { password })).code).toBe('damaged-file');
});

const key = Buffer.alloc(32, 0xa7);
const check = createHash('sha256').update(key).digest('hex').slice(0, 8).toUpperCase();
const xmlKey = (version: string, data: string) =>
  Buffer.from(`<KeyFile><Meta><Version>${version}</Version></Meta><Key>${data}</Key></KeyFile>`);

test.for([
  ['32 raw bytes', key],
  ['64 hex digits', Buffer.from(key.toString('hex'))],
  ['XML version 1', xmlKey('1.00', `<Data>${key.toString('base64')}</Data>`)],
  ['XML version 2', xmlKey('2.0', `<Data Hash="${check}">\n${'A7A7A7A7 '.repeat(8)}\n</Data>`)],
  ['64 other characters', Buffer.alloc(64, 'z')],
  ['any other file', Buffer.alloc(100_000, 3)],
] as const)('takes a key file of %s, with or without a password', async ([, keyFile]) => {
  const both = await oneLogin({ keyFile });
  expect(passwordsOf(await open(both, { password, keyFile }))).toEqual(['fern4']);
  expect((await refusal(both, { password })).code).toBe('wrong-password');
  expect((await refusal(both, { keyFile })).code).toBe('wrong-password');
  expect(passwordsOf(await open(await oneLogin({ password: null, keyFile }), { keyFile }))).toEqual([
    'fern4',
  ]);
});

test.for([
  [null, ''],
  ['', undefined],
] as const)('beside a key file, a password of %j opens with %j', async ([stored, given]) => {
  const file = await oneLogin({ password: stored, keyFile: key });
  expect(passwordsOf(await open(file, { password: given, keyFile: key }))).toEqual(['fern4']);
});

test.for(['', null])('an empty password opens a database whose password is %j', async (stored) => {
  expect(passwordsOf(await open(await oneLogin({ password: stored }), { password: '' }))).toEqual(['fern4']);
});

test('a mistyped key file is named as the cause', async () => {
  const keyFile = xmlKey('2.0', `<Data Hash="${check}">${'B7'.repeat(32)}</Data>`);
  expect((await refusal(await oneLogin({}), { keyFile })).message).toContain('key file is damaged');
});

/** Overwrites what follows `marker`, and renews the hash that ends a KDBX 4 header. */
async function withHeader(settings: KdbxSettings, marker: string, hex: string) {
  const file = await oneLogin(settings);
  file.write(hex, file.indexOf(marker, 0, 'hex') + marker.length / 2, 'hex');
  const end = file.indexOf('000400000000d0ad0a', 0, 'hex') + 9;
  if (settings.version !== 3) createHash('sha256').update(file.subarray(0, end)).digest().copy(file, end);
  return file;
}

test.for<[string, KdbxSettings, string, string, RegExp]>([
  ['an unknown cipher', { version: 3 }, '021000', 'ffff', /plug-in's cipher/],
  ['a later version', {}, '67fb4bb5', '00000500', /version/],
  ['endless AES rounds', { version: 3 }, '060800', 'ffffffffffffff7f', /too long/],
  ['endless Argon2 passes', { kdf: 'Argon2d' }, '4908000000', 'ffffff00', /too long/],
  ['2 GiB of Argon2 memory', { kdf: 'Argon2d' }, '4d08000000', '00000080', /1 GiB/],
  ['a changed key for protected values', { version: 3 }, '082000', '0123456789', /damaged/],
])('refuses %s', async ([, settings, marker, hex, message]) => {
  expect((await refusal(await withHeader(settings, marker, hex), { password })).message).toMatch(message);
});
