import { describe, expect, test } from 'vitest';
import { workbook } from '../../table/testing/files.ts';
import { CHROME, LASTPASS } from './testing/exports.ts';
import { read } from './testing/read.ts';

const KEEPASS_1 = '"Account","Login Name","Password","Web Site","Comments"';
const ROBOFORM = 'Name,Url,MatchUrl,Login,Pwd,Note,Folder,RfFieldsV2';
const inChrome = (cell: string) => [CHROME, `A,https://a.example,ann,${cell},`];
const inLastPass = (cell: string) => [LASTPASS, `https://a.example,ann,${cell},,,A,,0`];
const inKeePass = (cell: string) => [KEEPASS_1, `"A","ann",${cell},"https://a.example",""`];
const inRoboForm = (cell: string) => [ROBOFORM, `A,https://a.example,,ann,${cell},,`];
const bytes = (lines: string[], encoding: BufferEncoding) => Buffer.from(`${lines.join('\n')}\n`, encoding);

test.for<[string, string[], string]>([
  ['entities in LastPass', inLastPass('fish&amp;chips&lt;'), 'fish&amp;chips&lt; or fish&chips<'],
  ['entities elsewhere', inChrome('caf&eacute;&#039;s'), "caf&eacute;&#039;s or café's"],
  ['entities escaped twice', inChrome('a&amp;amp;b'), 'a&amp;amp;b or a&amp;b or a&b'],
  ['an alias', inChrome('[[Ops:Wiki:ann]]'), 'unresolved-reference'],
  ['a shortcut', inChrome('[~Ops:Wiki:ann~]'), 'unresolved-reference'],
  ['a secret reference', inChrome('op://Work/Wiki/password'), 'unresolved-reference'],
  ['a placeholder', inChrome('{USERNAME}1'), 'unresolved-reference'],
  ['a labelled cell', inChrome('Password|8|fig|1'), 'Password|8|fig|1 or fig|1'],
  ['spaces in quotes', inChrome('" vole 4 "'), ' vole 4 '],
  ['bare spaces', inChrome(' vole 4 '), ' vole 4 '],
  ['a decomposed accent', inChrome('e\u0301te\u0301'), 'e\u0301te\u0301'],
  ['a value that Bitwarden could not decrypt', inChrome('[error: cannot decrypt]'), 'unreadable'],
  ['digits', inChrome('0012.50'), '0012.50'],
  ['KeePass 1 escapes', inKeePass(String.raw`"in\\out\"z"`), String.raw`in\out"z`],
  ['a KeePass 1 escape at the end', inKeePass(String.raw`"out\\"`), 'out\\ or out\\\\'],
  ['a lone backslash in KeePass 1', inKeePass(String.raw`"out\"`), 'out\\'],
  ['doubled quotes in KeePass 1', inKeePass('"a""b"'), 'a"b'],
  ['KeePass 1 escapes with no quotes', inKeePass(String.raw`in\\out`), String.raw`in\\out or in\out`],
  ['backslashes elsewhere', inChrome(String.raw`"in\\out"`), String.raw`in\\out`],
  ["RoboForm's guard on @", inRoboForm("'@egret"), '@egret'],
  ["RoboForm's guard on an apostrophe", inRoboForm("''stork"), "'stork"],
  ["what may be RoboForm's guard", inRoboForm("'=ibis"), "'=ibis or =ibis"],
  ['apostrophes elsewhere', inChrome("'@egret"), "'@egret"],
  ['question marks', inChrome('??pond2'), '??pond2'],
  ['German labels in Enpass', ['"B","Benutzername","uwe","Kennwort","linde8",""'], 'linde8'],
  ['UTF-8 that was read as Windows-1252', inChrome('crÃ¨me'), 'crÃ¨me or crème'],
  ["a spreadsheet's guard", inChrome('="007"'), '="007" or 007'],
  ['a space after each comma of one row', [CHROME, 'A, https://a.example, ann, fig1,'], 'fig1 or  fig1'],
  ['a space before a quoted value', inChrome(' "fig1"'), ' "fig1" or fig1'],
  ['aligned columns', ['name | password ', 'A    | fig1     '], 'fig1      or fig1'],
  ['a KeePass reference', inKeePass('"x{REF:P@I:0A}"'), 'unresolved-reference'],
  ['a reference in any table', ['Title,Password', 'A,{ref:p@t:B}'], 'unresolved-reference'],
  ['a rounded number', inChrome('1.23457E+11'), 'spreadsheet-damage'],
  ["a formula's error", inChrome('#NAME?'), 'spreadsheet-damage'],
  ['a hash', ['user,password', `ann,$2b$12$${'aB3./'.repeat(10)}xyz`], 'unreadable'],
])('%s', async ([, lines, found]) => {
  expect((await read(lines)).found).toEqual([found]);
});

test('a password that a spreadsheet may have made a date is checked, with a notice', async () => {
  expect(await read(inChrome('12-Mar'))).toMatchObject({ found: ['12-Mar'], codes: ['perhaps-reformatted'] });
});

test.for(['utf8', 'utf16le'] as const)('%s with a mark', async (encoding) => {
  const [header, row = ''] = inLastPass('müde5');
  expect(await read(bytes([`\uFEFF${header}`, row], encoding))).toMatchObject({
    found: ['müde5'],
    codes: [],
  });
});

describe('a file that is not Unicode', () => {
  test('is read as Windows-1252, with a notice', async () => {
    expect(await read(bytes(inChrome('th\xe9\x80'), 'latin1'))).toMatchObject({
      found: ['thé€'],
      codes: ['encoding-guessed'],
    });
  });
});

test.for([
  ['<c r="@"><v>123456</v></c>', '123456'],
  ['<c r="@"><v>1.2345678E7</v></c>', '12345678'],
  ['<c r="@"><v>1234.0</v></c>', '1234'],
  ['<c r="@"><v>1.5</v></c>', 'spreadsheet-damage'],
  ['<c r="@"><v>1234567890123450000</v></c>', 'spreadsheet-damage'],
  ['<c r="@" s="1"><v>45000</v></c>', 'spreadsheet-damage'],
  ['<c r="@" t="b"><v>1</v></c>', 'spreadsheet-damage'],
  ['<c r="@"><f>fig1</f></c>', 'spreadsheet-damage'],
  ['', ''],
] as const)('the workbook cell %s', async ([xml, found]) => {
  const rows = [
    ['Title', 'Password', 'Age'],
    ['A', { xml }, { xml: '<c r="@"><f>NOW()</f></c>' }],
  ];
  expect((await read(await workbook([rows]))).found).toEqual([found]);
});

test.for([
  ['reprompt,', '0,'],
  ['', ''],
  ['reprompt,archivedDate,', '0,,'],
])('Bitwarden is read by name, and said to be incomplete: %s', async ([names, cells]) => {
  const { found, notices } = await read([
    `folder,favorite,type,name,notes,fields,${names}login_uri,login_username,login_password,login_totp`,
    `,,login,A,,,${cells}https://a.example,ann,alder6,KRSXG5CT`,
  ]);
  expect(found).toEqual(['alder6']);
  expect(notices).toMatchObject([
    { text: expect.stringMatching(/leaves out cards.*shared items and “My Items”/) },
  ]);
});
