import { expect, test } from 'vitest';
import { LIMITS } from '../../limits.ts';
import { fileOf } from '../../table/testing/files.ts';
import { refusal } from '../testing/open.ts';
import { readVaultTable } from './read-vault-table.ts';
import { CHROME, LASTPASS } from './testing/exports.ts';
import { read } from './testing/read.ts';

const URL = 'https://a.example';
const GOOD_ROWS = {
  [CHROME]: `G,${URL},bob,good1,`,
  [LASTPASS]: `${URL},bob,good1,,,G,,0`,
  'Title,User,Password,URL,Notes': `G,bob,good1,${URL},`,
  'Password,Title,Folder': 'good1,G,Work',
};
const [, , SITE_AFTER = '', NO_SITE = ''] = Object.keys(GOOD_ROWS);

test.for<[string, string, string, string[]]>([
  ['unescaped quotes', LASTPASS, `${URL},ann,""lime3",,,A,,0`, ['doubtful-quoting']],
  ['an opening quote', CHROME, `A,${URL},ann,"lime3,`, ['doubtful-quoting']],
  ['a bare comma in the password', CHROME, `A,${URL},ann,lime,3x,`, ['unreadable']],
  ['a bare comma before the labels', NO_SITE, 'x,lime3,A,', ['unreadable']],
  ['a bare comma in the title', CHROME, `A,B,${URL},ann,lime3,`, ['unreadable']],
  [
    'a bare line end in the password',
    LASTPASS,
    `${URL},ann,lime\nlime3,,,A,,0`,
    ['unreadable', 'unreadable'],
  ],
  ['a missing title', CHROME, `${URL},ann,lime3,note`, ['unreadable']],
  ['a missing username', CHROME, `A,${URL},lime3,`, ['unreadable']],
  ['no empty last cell', CHROME, `A,${URL},ann,lime3`, ['lime3']],
  ['nothing after the password', LASTPASS, `${URL},ann,lime3`, ['lime3']],
  ['a spare separator', CHROME, `A,${URL},ann,lime3,,`, ['lime3 or lime3,']],
  ['a spare separator after a flag', LASTPASS, `${URL},ann,lime3,,,A,,0,`, ['lime3']],
  ['a flag saved as a decimal', LASTPASS, `${URL},ann,lime3,,,A,,0.0`, ['lime3']],
  ['a bare comma in a last note', SITE_AFTER, `A,ann,lime3,${URL},one, two`, ['lime3']],
])('a row with %s', async ([, header, row, expected]) => {
  const good = GOOD_ROWS[header]!;
  const { found, entries, notices } = await read([header, good, row, good, good]);
  expect(found).toEqual(['good1', ...expected, 'good1', 'good1']);
  expect(JSON.stringify([notices, entries.map((entry) => ({ ...entry, passwords: [] }))])).not.toContain(
    'lime',
  );
  if (entries[1]?.problem) expect(notices[0]?.text).toMatch(/^Lines? 3\b/);
});

test.for([
  [`${URL},ann,li`, 'cut-short'],
  [`${URL},ann,"li`, 'cut-short'],
])('a file that stops at %s', async ([end, code]) => {
  const { found, codes } = await read(Buffer.from(`${LASTPASS}\n${GOOD_ROWS[LASTPASS]}\n${end}`));
  expect(found).toEqual(['good1', 'unreadable']);
  expect(codes).toEqual([code]);
});

test('a second login name in an old Dashlane row is not taken for the password', async () => {
  const good = `G,${URL},bob,good1,,`;
  expect((await read([good, good, `A,${URL},ann,ann@a.example,lime3,`])).found).toEqual([
    'good1',
    'good1',
    'unreadable',
  ]);
});

test('logins that were sorted above the header are read', async () => {
  expect((await read([`A,${URL},ann,lime3,`, CHROME, `Z,${URL},bob,good1,`])).found).toEqual([
    'lime3',
    'good1',
  ]);
});

test.for([
  [LASTPASS, `${URL},ann,lime3,,,A,,0`],
  ['Service,User,Password,Link,Notes', `A,ann,lime3,${URL},`],
])('a second table is read by its own header: %s', async (second) => {
  const { found, entries, codes } = await read([CHROME, GOOD_ROWS[CHROME]!, ...second]);
  expect(found).toEqual(['good1', 'lime3']);
  expect(entries[1]).toMatchObject({ title: 'A', usernames: ['ann'] });
  expect(codes).toEqual(['another-header']);
});

test('an entry made of header words is still an entry', async () => {
  const lines = [
    'name,url,username,password,type',
    'Server,,user,system,password',
    'Mail,site,user,password,login',
  ];
  expect((await read(lines)).found).toEqual(['system', 'password']);
});

test('too many entries are refused', async () => {
  const text = `title,password\n${'a,b1\n'.repeat(LIMITS.vaultEntries + 1)}`;
  expect((await refusal(text)).code).toBe('too-many-entries');
});

test('too many tables are refused', async () => {
  expect((await refusal('title,password\npassword,title\n'.repeat(600))).code).toBe('too-many-tables');
});

test('too large a file is refused by its size alone', async () => {
  const file = { ...fileOf(''), size: LIMITS.vaultBytes + 1 };
  await expect(readVaultTable(file, {})).rejects.toMatchObject({ code: 'too-large' });
});

test.for([
  [CHROME, `A,${URL},lime3,,`],
  [CHROME, `${URL},ann,lime-Tree-oak,,`],
  [CHROME, 'A,lime!,,,'],
  [LASTPASS, `${URL},lime3,,,A,,0,`],
  ['Username,Title,Password', 'A,lime3,'],
])('a row shifted left is not checked, and its password is not kept: %s, %s', async ([header, row]) => {
  const { found, entries } = await read([header!, row!]);
  expect(found).toEqual(['stray-secret']);
  expect(JSON.stringify(entries)).not.toContain('lime');
});

test.for(['admin', 'ann.ash', 'CORP\\ann', 'Ann Ash', 'ann7@a.example', ''])(
  'the username %j with no password is a blank entry',
  async (username) => {
    expect((await read([CHROME, `Office365,${URL},${username},,`])).found).toEqual(['']);
  },
);
