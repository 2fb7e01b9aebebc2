import { describe, expect, test } from 'vitest';
import { csv, workbook } from '../../table/testing/files.ts';
import { open } from '../testing/open.ts';
import { LASTPASS, SITE, TABLE_EXPORTS } from './testing/exports.ts';
import { read } from './testing/read.ts';

const PASSWORDS = [' grün 7 ', 'a,b;c\t"d"|e', '007', 'last1'];

type Save = (rows: string[][]) => string | Buffer | Promise<Buffer>;

const asOneCell = (rows: string[][]) => rows.map((row) => csv([row], { lineEnd: '' }).split(';'));

const SAVED: Record<string, Save> = {
  plainly: (rows) => csv(rows),
  'with every field quoted': (rows) => csv(rows, { quoteAll: true, lineEnd: '\r\n' }),
  'with no last line end': (rows) => csv(rows).slice(0, -1),
  'with a mark and semicolons': (rows) => `\uFEFF${csv(rows, { separator: ';' })}`,
  'as Unicode text': (rows) => Buffer.from(`\uFEFF${csv(rows, { separator: '\t' })}`, 'utf16le'),
  'in Windows-1252': (rows) => Buffer.from(csv(rows), 'latin1'),
  'with a sep= line': (rows) => `sep=;\r\n${csv(rows, { separator: ';' })}`,
  'with mixed line ends and empty rows': (rows) =>
    rows.map((row, index) => csv([row], { lineEnd: ['\r', '\r\r\n', '\n,,\n'][index % 3] })).join(''),
  'with empty columns': (rows) => csv(rows.map((row) => [...row, '', ''])),
  'as a workbook': (rows) => workbook([rows]),
};

const SAVED_WITH_HEADER: Record<string, Save> = {
  'under a title': (rows) => csv([['Passwords'], ['Exported', '2024-05-01'], [], ...rows]),
  'with capitals in the header': ([header = [], ...rows]) =>
    csv([header.map((name) => name.toUpperCase()), ...rows]),
  'with the header repeated': (rows) => csv([...rows.slice(0, 2), rows[0]!, ...rows.slice(2)]),
  'without the ends of rows': (rows) => csv(rows.map((row) => row.slice(0, row.findLastIndex(Boolean) + 1))),
  'by a spreadsheet that expected semicolons': (rows) =>
    csv(
      asOneCell(rows).map(([first = '', second = '']) => [first, second]),
      { separator: ';' },
    ),
  'as a workbook with each line in one cell': (rows) => workbook([asOneCell(rows)]),
};

describe.for(TABLE_EXPORTS)('$id', ({ id, hasHeader, title, folder, rows }) => {
  test.for(Object.entries({ ...SAVED, ...(hasHeader && SAVED_WITH_HEADER) }))(
    'saved %s',
    async ([how, save]) => {
      const vault = await open(await save(rows(...PASSWORDS)));
      expect(vault.formatId, how).toBe(id);
      expect(vault.entries).toMatchObject(
        PASSWORDS.map((password) => ({
          title,
          folder,
          urls: [SITE],
          usernames: ['ann'],
          passwords: [{ readings: [password] }],
        })),
      );
      expect(vault.entries.filter((entry) => entry.problem)).toEqual([]);
    },
  );
});

const BITWARDEN = 'folder,type,name,archivedDate,login_uri,login_username,login_password,login_totp';
const FIREFOX = 'url,username,password,httpRealm,guid,timePasswordChanged';
const PROTON = 'type,name,url,username,password,note,totp,createTime,modifyTime';
const KEEPASSXC = 'Group,Title,Username,Password,URL,Notes';
const CARD = { number: '4111111111111111' };
const has = (password: string) => ({ passwords: [{ readings: [password] }] });

test.for<[string, string[], object]>([
  ['a Bitwarden note', [BITWARDEN, ',note,N,,,,,'], { kind: 'note', passwords: [] }],
  [
    'an archived Bitwarden login',
    [BITWARDEN, ',login,A,2024-01-01,"https://a.example/?x=1,2,b.example",ann,fig1,SEED'],
    { state: 'archived', urls: ['https://a.example/?x=1,2', 'b.example'], hasOneTimeCode: true },
  ],
  [
    "Firefox's date",
    [FIREFOX, 'https://a.example,ann,fig1,,{1},1600000000000'],
    { id: '{1}', passwordChangedAt: '2020-09-13T12:26:40.000Z' },
  ],
  ["Firefox's own keys", [FIREFOX, 'chrome://FirefoxAccounts,x,keys,,{1},1'], { passwords: [] }],
  [
    'a LastPass card',
    [LASTPASS, `http://sn,,,,"NoteType:Credit Card\nNumber:${CARD.number}\nExpiration Date:May,2031",C,,0`],
    { kind: 'card', urls: [], cards: [{ ...CARD, expiry: 'May/2031' }] },
  ],
  [
    'a LastPass server',
    [LASTPASS, 'http://sn,,,,"NoteType:Server\r\nUsername:root\r\nPassword:fig:1\r\nNotes:",S,a\\b,0'],
    { ...has('fig:1'), usernames: ['root'], folder: 'a/b' },
  ],
  [
    'free text in LastPass',
    [LASTPASS, 'http://sn,,,,"NoteType:X\nNotes:\nPassword:no",S,,0'],
    { passwords: [] },
  ],
  ['LastPass form fills', ['profilename,ccnum,ccexp', `P,${CARD.number},2031-05`], { cards: [CARD] }],
  ["KeePassXC's bin", [KEEPASSXC, 'Root/Papierkorb/Old,A,ann,fig1,,'], { state: 'trashed' }],
  ['a group named like the bin', [KEEPASSXC, 'Root/IT/Recycle Bin,A,ann,fig1,,'], { state: 'active' }],
  [
    'a Dashlane card',
    ['type,account_name,cc_number,expiration_month,expiration_year', `payment_card,C,${CARD.number},05,2031`],
    { cards: [{ ...CARD, expiry: '05/2031' }] },
  ],
  ['Dashlane Wi-Fi', ['ssid,passphrase,name', 'Guest,fig1,'], { title: 'Guest', ...has('fig1') }],
  [
    'a Proton Pass card',
    [PROTON, `creditCard,C,,,,"{""number"":""${CARD.number}""}",,1,1`],
    { cards: [CARD] },
  ],
  ['Proton Pass Wi-Fi', [PROTON, 'wifi,W,,,,"{""password"":""fig1""}",,1,1'], has('fig1')],
  [
    'a NordPass card',
    ['name,url,username,password,cardholdername,cardnumber,expirydate', `C,,,,Ann,${CARD.number},05/31`],
    { cards: [{ ...CARD, expiry: '05/31' }] },
  ],
  [
    "Keeper's pairs",
    [`,A,ann,fig1,,,Team\\IT,TFC:Keeper,otpauth://x,Payment Card,${CARD.number} | 05/2031`],
    { ...has('fig1'), folder: 'Team/IT', hasOneTimeCode: true, cards: [{ ...CARD, expiry: '05/2031' }] },
  ],
  ['Keeper under a title', ['Our logins', ',A,ann,fig1,https://a.example,,'], has('fig1')],
  [
    "Enpass 5's heading",
    ['"Title","Field","Value","Field","Value",....,"Note"', 'A,Password,fig1,One-time code,SEED,note'],
    { ...has('fig1'), hasOneTimeCode: true },
  ],
  ['an Enpass card', [`C,Number,${CARD.number},*CVC,123,*PIN,1234`], { cards: [CARD], passwords: [] }],
  ['an Enpass secret of unknown name', ['A,E-mail,a@b.example,*Cyfrinair,fig1'], { problem: 'stray-secret' }],
  [
    'Zoho Vault',
    [
      'Password Name,Password URL,SecretData,CustomData',
      'A,,"SecretType:Web Account\nUser Name:ann\nPassword:fig1\n",',
    ],
    { title: 'A', usernames: ['ann'], ...has('fig1') },
  ],
  [
    "a table with some of Bitwarden's names",
    ['Display_Name,Login_Username,Login_Password,Login_URLs', 'A,ann,fig1,https://a.example'],
    { title: 'A', urls: ['https://a.example'], ...has('fig1') },
  ],
])('reads %s', async ([, lines, entry]) => {
  expect((await read(lines)).entries).toMatchObject([entry]);
});
