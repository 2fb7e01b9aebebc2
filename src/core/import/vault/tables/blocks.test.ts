import { expect, test } from 'vitest';
import { workbook } from '../../table/testing/files.ts';
import { read } from './testing/read.ts';

test.for([
  ['Host,Type,User,Password,Owner', 'web,Server,ann,fig1,IT', 'db,Server,bob,fig2,IT'],
  ['System,URL,Login,Password,Checked', 'web,Website,ann,fig1,yes', 'db,Website,bob,fig2,no'],
  ['Name,Passwort,Standort', 'Router,fig1,', 'NAS,fig2,'],
  ['Folder,Title,Login,Password,Link,Remarks', ',A,ann,fig1,a.example,', ',B,bob,fig2,b.example,'],
])('a header that names a password column outranks any guessed format: %s', async (lines) => {
  expect(await read(lines)).toMatchObject({ formatId: 'table', found: ['fig1', 'fig2'] });
});

test('a well-formed note is a note, though its lines look like rows', async () => {
  const lines = ['title,password,note', 'A,fig1,"one', 'B,ghost,two"', 'C,fig2,'];
  expect(await read(lines)).toMatchObject({ found: ['fig1', 'fig2'], codes: [] });
});

test('backslash escapes are read in any file that needs them', async () => {
  const lines = ['"Title","Tags","Password"', '"A","(', ' \\"x\\"', ')","fig1"', '"B","","in\\\\out"'];
  expect((await read(lines)).found).toEqual(['fig1', 'in\\\\out or in\\out']);
});

const blocks = (name: string) => [
  'Record,Card Type,Card Number,Notes',
  'Travel,Visa,4111111111111111,',
  `Record,Realm,Username,${name},Notes`,
  'A,corp,ann,fig1,',
  '',
  `Record,Machine,Database (optional),Username,${name},Notes`,
  'B,db,orders,bob,fig2,',
  `Record,Door,${name},Notes`,
  'C,Lobby,fig3,',
  `Record,Machine,Username,${name},Notes`,
  'D,fs,root,password,',
];

test.for([
  ['Password', undefined],
  ['Password', { roles: { password: 'password' } }],
  ['Zauberwort', { roles: { password: 'Zauberwort' } }],
] as const)('each block is read by its own header: %s, %j', async ([name, mapping]) => {
  const { found, entries } = await read(blocks(name), mapping);
  expect(found).toEqual(['', 'fig1', 'fig2', 'fig3', 'password']);
  expect(entries.map(({ line }) => line)).toEqual([2, 4, 7, 9, 11]);
  expect(entries[0]?.cards).toMatchObject([{ number: '4111111111111111' }]);
});

test('a chosen position follows its column into later blocks', async () => {
  const lines = ['Record,User,Zauberwort', 'A,ann,fig1', 'Record,Zauberwort,User', 'B,fig2,bob'];
  expect((await read(lines, { roles: { password: 3 }, hasHeader: true })).found).toEqual(['fig1', 'fig2']);
});

test('a block with no password column does not pass its secrets over', async () => {
  const lines = ['Name,User,Password', 'A,ann,fig1', 'Name,User,Enable', 'B,bob,Fig-Tree-2'];
  expect((await read(lines)).found).toEqual(['fig1', 'stray-secret']);
});

test.for([undefined, { roles: { password: 7 } }])(
  'labelled cells are read wherever they stand: %j',
  async (mapping) => {
    const lines = [
      'Shop|1,Login,,,Website|2|a.example,Username|7|ann,Password|8|fig|1,Notes|0|,Other|0|',
      'NAS|2,Server,,,Kennwort|8|fig2,Username|7|bob,Port|1|22,Notes|0|,Other|0|',
    ];
    expect(await read(lines, mapping)).toMatchObject({
      found: ['fig|1', 'fig2'],
      entries: [{ title: 'Shop' }, {}],
    });
  },
);

test('sheets and titles that are left out are counted, and entries know their sheet', async () => {
  const logins = [['Our logins'], ['Title', 'Password'], ['A', 'fig1']];
  const { leftOut, entries } = await read(await workbook([[['Read me'], [], ['Thanks']], logins]));
  const sheet = entries[0]?.sheet;
  expect(entries).toMatchObject([{ sheet: expect.any(String), line: 3 }]);
  expect(leftOut).toEqual([
    { sheet: expect.not.stringMatching(sheet!), reason: 'sheet-not-read', rows: 2, first: 1, last: 3 },
    { sheet, reason: 'above-header', rows: 1, first: 1, last: 1 },
  ]);
});

test('blocks need not begin with the same column', async () => {
  const lines = ['Realm,,User,Password,Memo', 'corp,,ann,fig1,', 'Memo,Password,Box,,User', ',fig2,db,,bob'];
  expect((await read(lines)).found).toEqual(['fig1', 'fig2']);
});

test('a header alone is not an entry that labels its password', async () => {
  await expect(read(['Host,Type,User,Password,Password age'])).rejects.toMatchObject({ code: 'no-entries' });
});

test('labelled cells outrank the columns of a header', async () => {
  const lines = [
    'Name,User,Password',
    'A,Username|7|ann,Password|8|fig1',
    'B,Password|8|fig2,Username|7|bob',
  ];
  expect((await read(lines)).found).toEqual(['fig1', 'fig2']);
});
