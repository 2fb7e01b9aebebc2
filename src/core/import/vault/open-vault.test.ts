import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../limits.ts';
import { sourceFromBytes } from '../source-file.ts';
import { openVault } from './open-vault.ts';
import { bitwardenLogins, JSON_LOGINS, keePassXml, pif, pux, xmlEntry } from './testing/documents.ts';
import { bytesOf, open, passwordsOf, refusal, zipOf } from './testing/open.ts';

const json = bitwardenLogins('fern4');
const csv = 'name,url,username,password,note\nA,https://a.example,ann,fern4,\n';
const onePux = () =>
  zipOf({
    'export.attributes': {},
    'export.data': JSON_LOGINS['1password-1pux']!('fern4'),
    'files/data.json': bitwardenLogins('attached'),
  });

describe('archives', () => {
  test.for<[string, () => Promise<Buffer> | Buffer]>([
    ['1PUX', onePux],
    ['Bitwarden', () => zipOf({ 'data.json': json, 'attachments/1/passwords.csv': csv })],
    ['Proton Pass', () => zipOf({ 'Proton Pass/data.json': JSON_LOGINS['proton-pass-json']!('fern4') })],
    ['a zipped 1PIF folder', () => zipOf({ 'a.1pif/data.1pif': JSON_LOGINS['1password-1pif']!('fern4') })],
    ['a CSV zipped on a Mac', () => zipOf({ 'files/a.csv': csv, '__MACOSX/._a.csv': 'x', '.DS_Store': 'x' })],
    ['a zipped file without an extension', () => zipOf({ passwords: json })],
    ['a zipped 1PUX', async () => zipOf({ 'a.1pux': await onePux() })],
    ['gzipped XML', () => gzipSync(keePassXml(xmlEntry({ Password: 'fern4' })))],
  ])('%s opens', async ([, write]) => {
    const vault = await open(await write());
    expect(passwordsOf(vault)).toEqual(['fern4']);
    expect(vault.notices.map(({ code }) => code)).not.toContain('archive-members-unread');
  });

  test('says when other files were left unread', async () => {
    const { notices } = await open(await zipOf({ 'a.csv': csv, 'more.txt': csv }));
    expect(notices.map(({ code }) => code)).toContain('archive-members-unread');
  });

  test("Dashlane's members make one vault", async () => {
    const vault = await open(
      await zipOf({
        'securenotes.csv': 'title,note\nDoor,"Password: none"\n',
        'ids.csv': 'type,number,name,issue_date,expiration_date,place_of_issue,state\n',
        'personalInfo.csv': 'type,title,first_name,last_name,login,place_of_birth\nname,MS,Ann,Ash,,\n',
        'payments.csv':
          'type,account_name,account_holder,cc_number,code,expiration_month,expiration_year,routing_number,account_number,country,issuing_bank\npayment_card,Visa,,4111111111111111,123,05,2031,,,GB,\n',
        'wifi.csv': 'ssid,passphrase,name,note,hidden,encription_type\nOffice,wireless,Office,,false,wpa2\n',
        'credentials.csv':
          'username,username2,username3,title,password,note,url,category,otpUrl\nann,,,A,fern4,,https://a.example,Work,\n',
      }),
    );
    expect(vault).toMatchObject({ formatId: 'dashlane-zip', notices: [] });
    expect(vault.entries.map((entry) => entry.kind)).toEqual(['login', 'card', 'login', 'note', 'other']);
    expect(passwordsOf(vault)).toEqual(['fern4', 'wireless']);
  });

  test('one table of passwords is taken from among other files, but not one of two', async () => {
    const others = { 'staff.csv': 'Name,Email\nJo,jo@firm.example\n', 'about.json': '{}', 'a.html': 'x' };
    const logins = 'Client;Login;Passwort\nHeron;jo;fern4\n';
    const vault = await open(await zipOf({ ...others, 'b.csv': logins }));
    expect(passwordsOf(vault)).toEqual(['fern4']);
    expect(vault.notices.map(({ code }) => code)).toContain('archive-members-unread');
    for (const [name, more] of Object.entries({ 'c.csv': logins, 'c.json': json, 'c.kdbx': 'x' }))
      await expect(open(await zipOf({ ...others, 'b.csv': logins, [name]: more }))).rejects.toMatchObject({
        code: 'unknown-archive',
      });
  });

  test('a Dashlane zip need not have logins', async () => {
    const wifi = 'ssid,passphrase,name,note,hidden,encription_type\nOffice,wireless,Office,,false,wpa2\n';
    const vault = await open(await zipOf({ 'wifi.csv': wifi, 'securenotes.csv': 'title,note\n' }));
    expect(passwordsOf(vault)).toEqual(['wireless']);
  });

  test('a member with strange columns is reported, and the rest are read', async () => {
    const vault = await open(
      await zipOf({ 'credentials.csv': csv, 'wifi.csv': 'one,two\na,b\n', 'ids.csv': '' }),
    );
    expect(vault.entries).toMatchObject([{ title: 'A' }, { title: 'wifi.csv', problem: 'unreadable' }]);
  });

  test("Safari's passwords and cards are found under translated names", async () => {
    const metadata = { browser_name: 'Safari' };
    const vault = await open(
      await zipOf({
        'Verlauf.json': { metadata, history: [] },
        'Lesezeichen.html': '<html></html>',
        'Karten.json': { metadata, payment_cards: [{ card_number: '4111111111111111' }] },
        'Passwörter.csv': 'Title,URL,Username,Password,Notes,OTPAuth\nA,https://a.example,ann,fern4,,\n',
      }),
    );
    expect(vault).toMatchObject({
      formatId: 'safari-zip',
      notices: [],
      entries: [{ kind: 'login' }, { kind: 'card' }],
    });
  });
});

const hex = (digits: string) => Buffer.concat([Buffer.from(digits, 'hex'), Buffer.alloc(40, 1)]);

async function changedZip(change: (zip: Buffer, directory: number) => unknown) {
  const zip = await zipOf({ 'data.json': json }, false);
  change(zip, zip.indexOf('PK\x01\x02'));
  return zip;
}

const repeated = (item: string, count: number) => `${`${item},`.repeat(count - 1)}${item}`;
const TOO_MANY = LIMITS.vaultEntries + 1;
const LONG = 'a'.repeat(LIMITS.fieldBytes + 1);

test.for<[string, string, () => unknown]>([
  ['nothing', 'empty-file', () => ''],
  ['a PGP key', 'pgp-file', () => '\ufeff\n-----BEGIN PGP PUBLIC KEY BLOCK-----\n\nfern4'],
  ['a DASH file', 'dashlane-archive', () => '------ Dashlane Secured Export ------\nfern4'],
  ['a PDF', 'pdf-file', () => '%PDF-1.7\n'],
  ['a 7z archive', 'unsupported-archive', () => hex('377abcaf271c')],
  ['an old workbook', 'old-workbook', () => hex('d0cf11e0a1b11ae1')],
  ['lines of markup', 'not-a-table', () => '<b>Shop</b>, <i>fern4</i>\n<b>Bank</b>, <i>fern5</i>\n'],
  ['a KeePass 1 database', 'old-keepass', () => hex('03d9a29a65fb4bb5')],
  ['a SQLite database', 'database-file', () => 'SQLite format 3\0'],
  ['a web page', 'formatted-document', () => '<!DOCTYPE html><pre>fern4</pre>'],
  ['a torn zip', 'damaged-archive', async () => (await onePux()).subarray(0, 200)],
  [
    'a changed byte in a zip',
    'damaged-archive',
    () => changedZip((zip) => zip.write('x', zip.indexOf('fern4'))),
  ],
  [
    'a zip with a password',
    'password-needed',
    () =>
      changedZip((zip, at) => {
        zip.writeUInt16LE(1, at + 8);
        zip.writeUInt16LE(8, at + 10);
      }),
  ],
  ['a torn gzip file', 'damaged-archive', () => gzipSync(csv).subarray(0, -9)],
  ['a zip of two exports', 'unknown-archive', () => zipOf({ 'a.csv': csv, 'b.csv': csv })],
  ['an empty zip', 'unknown-archive', () => zipOf({})],
  ['torn JSON', 'damaged-json', () => bytesOf(json).subarray(0, -5)],
  ['two JSON exports in one file', 'damaged-json', () => JSON.stringify(json).repeat(2)],
  ['two lists under one key', 'damaged-json', () => '{"encrypted":false,"items":[{}],"items":[{}]}'],
  ['other JSON', 'unknown-json', () => ({ items: [{ type: 1, name: 'fern4' }] })],
  ['a JSON list', 'unknown-json', () => [{ name: 'fern4' }]],
  ['torn XML', 'damaged-xml', () => keePassXml(xmlEntry({ Password: 'fern4' })).slice(0, -12)],
  ['a DOCTYPE', 'xml-doctype', () => '<!DOCTYPE a [<!ENTITY b "fern4">]><KeePassFile>&b;</KeePassFile>'],
  ['other XML', 'unknown-xml', () => '<?xml version="1.0"?><feed>fern4</feed>'],
  ['JSON without entries', 'no-entries', () => bitwardenLogins()],
  ['1PUX without entries', 'no-entries', () => pux()],
  ['XML without entries', 'no-entries', () => keePassXml('')],

  [
    'too many JSON items',
    'too-many-entries',
    () => `{"encrypted":false,"items":[${repeated('{}', TOO_MANY)}]}`,
  ],
  ['too many 1PIF records', 'too-many-entries', () => pif({}).repeat(TOO_MANY)],
  ['too many XML entries', 'too-many-entries', () => keePassXml('<Entry></Entry>'.repeat(TOO_MANY))],
  ['a flood of JSON values', 'too-large', () => `{"a":[${repeated('{}', 2_000_000)}]}`],
  ['a long JSON field', 'field-too-long', () => bitwardenLogins(LONG)],
  ['a long 1PIF field', 'field-too-long', () => JSON_LOGINS['1password-1pif']!(LONG)],
  ['a long XML field', 'field-too-long', () => keePassXml(xmlEntry({ Notes: LONG }))],
  ['deep JSON', 'too-deep', () => '['.repeat(101) + ']'.repeat(101)],
  ['deep XML', 'too-deep', () => keePassXml('<Group>'.repeat(100) + '</Group>'.repeat(100))],
  ['archives within archives', 'too-deep', () => gzipSync(gzipSync(gzipSync(gzipSync(csv))))],
  ['a gzip bomb', 'too-large', () => Buffer.concat(Array(201).fill(gzipSync(Buffer.alloc(2 ** 20))))],
  [
    'a zip bomb',
    'too-large',
    () =>
      changedZip((zip, at) => {
        zip.writeUInt16LE(8, at + 10);
        zip.writeUInt32LE(LIMITS.vaultBytes + 1, at + 24);
      }),
  ],
])('%s is refused as %s, without quoting it', async ([, code, write]) => {
  const error = await refusal(await write());
  expect(error.code).toBe(code);
  expect(error.message + error.remedy).not.toContain('fern4');
});

test.for([
  ['// mine\n{"items": []}', 'comment or other stray text on line 1'],
  ['```json\n{"items": []}\n```', 'comment or other stray text on line 1'],
  ['{"items": [\n{"name": "a, }"}\n],\n}', 'stray comma on line 3'],
  ['{"items": [{"trashed": NaN}]}', 'an item that is not valid'],
])('the fault in the edited JSON %j is named', async ([text, fault]) => {
  expect((await refusal(text)).message).toContain(fault);
});

test('JSON past the size limit is refused unread', async () => {
  const file = { ...sourceFromBytes('a', bytesOf(json)), size: LIMITS.vaultBytes + 1 };
  await expect(openVault(file, {})).rejects.toMatchObject({ code: 'too-large' });
});

test('XML is held to the size limit, which attachments do not count towards', async () => {
  const filler = Buffer.alloc(2 ** 20, 'A');
  const padded = (parent: string) => {
    const [before, after] = keePassXml(
      xmlEntry({ Password: 'a' }),
      `<${parent}><Binary>|</Binary></${parent}>`,
    ).split('|');
    const chunks = async function* () {
      yield* [Buffer.from(before!), ...Array(201).fill(filler), Buffer.from(after!)];
    };
    return openVault({ ...sourceFromBytes('a', Buffer.from(before!)), chunks }, {});
  };
  expect((await padded('Binaries')).entries).toHaveLength(1);
  await expect(padded('Other')).rejects.toMatchObject({ code: 'too-large' });
});

test('input exactly at the limits is read', async () => {
  const full = '"'.repeat(LIMITS.fieldBytes);
  expect(passwordsOf(await open(bitwardenLogins(full)))).toEqual([full]);
  expect(passwordsOf(await open(keePassXml(xmlEntry({ Password: full }))))).toEqual([full]);
  const most = await open(`{"encrypted":false,"items":[${repeated('{}', LIMITS.vaultEntries)}]}`);
  expect(most.entries).toHaveLength(LIMITS.vaultEntries);
});

describe.for([
  ['JSON', JSON.stringify(bitwardenLogins('café €2'), null, 2)],
  ['1PIF', JSON_LOGINS['1password-1pif']!('café €2') as string],
  ['XML', keePassXml(xmlEntry({ Password: 'café €2' }))],
] as const)('re-saved %s', ([, text]) => {
  test.for<[string, unknown]>([
    ['with a byte-order mark', `\ufeff${text}`],
    ['as UTF-16LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['as UTF-16BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['as UTF-16 without a mark', Buffer.from(text, 'utf16le')],
    ['with CRLF', text.replaceAll('\n', '\r\n')],
    ['with CR', text.replaceAll('\n', '\r')],
    ['between blank lines', `\n\n${text}\n\n`],
  ])('%s reads the same', async ([, saved]) => {
    expect(await open(saved)).toEqual(await open(text));
  });

  test('as Windows-1252 reads the same, and says that it guessed', async () => {
    const vault = await open(Buffer.from(text.replace('€', '\x80'), 'latin1'));
    expect(passwordsOf(vault)).toEqual(['café €2']);
    expect(vault.notices.map(({ code }) => code)).toContain('encoding-guessed');
  });
});
