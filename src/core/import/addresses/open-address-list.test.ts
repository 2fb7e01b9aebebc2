import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { ColumnMapping } from '../../../shared/columns.ts';
import { refusalOf, workbook } from '../cards/testing/read.ts';
import { LIMITS } from '../limits.ts';
import { sourceFromBytes } from '../source-file.ts';
import { readAddress } from './address-value.ts';
import { openAddressList } from './open-address-list.ts';

const HASH = 'ab12'.repeat(16);
const [ADA, BO] = ['ada@example.com', 'bo@example.org'];

const open = (content: string | Buffer, columns?: ColumnMapping) =>
  openAddressList(sourceFromBytes('list', Buffer.from(content)), { columns });
const rowsOf = async (content: string | Buffer, columns?: ColumnMapping) =>
  (await open(content, columns)).records.map(({ row, value }) => `${row} ${Object.values(value)[1]}`);

describe('one value', () => {
  test.each([
    ' Ada@Example.COM\t',
    `Ada King <${ADA}>`,
    `"King, Ada <3" <${ADA}>`,
    `${ADA} (Ada King)`,
    `mailto:ada%40example.com?subject=Hi`,
    `SMTP:${ADA}`,
    `'${ADA}`,
    `${ADA}.`,
    `“${ADA}”.`,
    `« ${ADA} »`,
    `(${ADA}).`,
    `{${ADA}}`,
    `('${ADA}')`,
    `Ada <${ADA}>.`,
    `Ada (${ADA})`,
    `\u200b${ADA}\u00a0`,
  ])('%j is an address', (text) => expect(readAddress(text)).toEqual({ form: 'address', address: ADA }));

  test.each(["o'neil+tag@mail.example.co.uk", 'zoë@bücher.example'])('%s is kept as it is', (address) => {
    expect(readAddress(address)).toEqual({ form: 'address', address });
  });

  test('a ready hash is taken in either case', () => {
    expect(readAddress(HASH.toUpperCase())).toEqual({ form: 'hash', hash: HASH });
  });

  test.each([
    'ada',
    'ada@',
    '@example.com',
    'ada@example',
    'ada@@example.com',
    'ada king@example.com',
    'a..da@example.com',
    'ada@example,com',
    'P@ssw0rd',
    HASH.slice(1),
    HASH.slice(24),
    `${'a'.repeat(65)}@example.com`,
  ])('%s is invalid, and its text is dropped', (text) => {
    expect(readAddress(text)).toEqual({ form: 'none', reason: 'invalid-address' });
  });
});

describe('lists', () => {
  test.each([
    ['one a line', `nope\r\n${ADA}\r\n\r\n${HASH}`, ['1 invalid-address', `2 ${ADA}`, `3 ${HASH}`]],
    ['a header', `E-mail\n${ADA}\n`, [`1 ${ADA}`]],
    ['a To field', `To: "King, Ada" <${ADA}>, Bo <${BO}>`, [`1 ${ADA}`, `1 ${BO}`]],
    ['a copy from Outlook', `King, Ada <${ADA}>; Lee, Bo <${BO}>;`, [`1 ${ADA}`, `1 ${BO}`]],
    ['spaces between', `${ADA} ${BO}`, [`1 ${ADA}`, `1 ${BO}`]],
    ['several in a cell', `name,email\nAda,${ADA} ::: ${BO}\n`, [`1 ${ADA}`, `1 ${BO}`]],
    ['words between', `${ADA} (work) or ${BO}\n${ADA}/${BO}`, [`1 ${ADA}`, `1 ${BO}`, `2 ${ADA}`, `2 ${BO}`]],
    ['a label or a remark', `Work: ${ADA}\n${BO} - left in May`, [`1 ${ADA}`, `2 ${BO}`]],
    ['a space inside one', `${BO}\nada king@example.com`, [`1 ${BO}`, '2 invalid-address']],
    [
      "a mailbox's proxy addresses",
      `name,proxyAddresses\nAda,X500:/o=Firm/cn=Ada;SMTP:${ADA};sip:${BO}\n`,
      ['1 invalid-address', `1 ${ADA}`, `1 ${BO}`],
    ],
    ['a guest', 'ada_k_example.com#EXT#@firm.onmicrosoft.com', ['1 ada_k@example.com']],
    ['a guest with no address', `${BO}\nada#EXT#@firm.onmicrosoft.com`, [`1 ${BO}`, '2 invalid-address']],
    ['entities', 'name,email\nO,o&#039;neil@example.com\n', ["1 o'neil@example.com"]],
    ['a header that comes again', `email\n${ADA}\nemail\n${BO}\n`, [`1 ${ADA}`, `2 ${BO}`]],
    [
      'a block with other columns',
      `name,email\nAda,${ADA}\nmail,id,name\n${BO},2,Bo\n`,
      [`1 ${ADA}`, `2 ${BO}`],
    ],
    [
      "a block whose column has an address only on the file's last line",
      `email,work email\n${ADA},\nemail,work email\nnope,${BO}\n${ADA},\n`,
      [`1 ${ADA}`, '2 invalid-address', `2 ${BO}`, `3 ${ADA}`],
    ],
    ['a table', `name,email\nAda,${ADA}\nBo,\nCy,nope\n`, [`1 ${ADA}`, '2 no-address', '3 invalid-address']],
    ['a table without a header', `Ada,${ADA}\nBo,${BO}\n`, [`1 ${ADA}`, `2 ${BO}`]],
    ['two columns of addresses', `email,secretary email\n${ADA},${BO}\n`, [`1 ${ADA}`, `1 ${BO}`]],
    ['passwords like addresses, in Polish', `email,Hasło\n${ADA},p@ss.word\n`, [`1 ${ADA}`]],
    ['a column of hashes', `id,sha256\n1,${HASH}\n`, [`1 ${HASH}`]],
    ['slipped cells', `name,email\nAda,${ADA}\n${BO},\n`, [`1 ${ADA}`, '2 invalid-address']],
    ['a stray quote', `name,email\n"Ada,${ADA}\nBo,${BO}\n`, ['1 doubtful-quoting', `2 ${BO}`]],
  ])('%s', async (_, text, expected) => expect(await rowsOf(text)).toEqual(expected));

  test.each([
    ['after a colon', `${ADA}:p@ss.word\n`],
    ['after a colon and spaces', `${ADA} : p@ss.word\n`],
    ['in a column', `email,password\n${ADA},p@ss.word\n`],
    ['as a hash in a column', `email,digest\n${ADA},${HASH}\n`],
  ])('a password %s is never looked up', async (_, text) => expect(await rowsOf(text)).toEqual([`1 ${ADA}`]));

  test('the user may choose a column, and is told of the other', async () => {
    const text = `email,manager\n${ADA},${BO}\n`;
    expect(await rowsOf(text, { roles: { address: 'Manager' } })).toEqual([`1 ${BO}`]);
    expect((await open(text, { roles: { address: 1 } })).notices).toMatchObject([
      { code: 'other-address-column' },
    ]);
  });

  test('a column that the user names is found in every block', async () => {
    const text = `name,email,boss\nA,${BO},${ADA}\nname,boss,email\nB,${BO},${ADA}\n`;
    expect(await rowsOf(text, { roles: { address: 'boss' } })).toEqual([`1 ${ADA}`, `2 ${BO}`]);
  });

  test('an address knows its line, and titles are counted', async () => {
    const { records, leftOut } = await open(`Staff list\r\n\r\nemail\r\n${ADA}\r\n\r\n${BO}`);
    expect(records.map(({ line }) => line)).toEqual([4, 6]);
    expect(leftOut).toEqual([{ reason: 'above-header', rows: 1, first: 1, last: 1 }]);
  });

  test('every sheet of addresses is read', async () => {
    const bytes = await workbook(
      [['Read me']],
      [
        ['name', 'email'],
        ['Ada', ADA],
      ],
      [[BO]],
    );
    expect(await rowsOf(bytes)).toEqual([`1 ${ADA}`, `2 ${BO}`]);
  });

  test.each([
    ['no-addresses', 'email\n'],
    ['no-addresses', 'hunter2\n'],
    ['not-an-address-list', `{"items":["${ADA}"]}`],
    ['too-many-rows', 'a@b.co\n'.repeat(LIMITS.addressRows + 1000)],
  ])('%s', async (code, text) => expect((await refusalOf(open(text))).code).toBe(code));
});

describe('a re-saved table reads the same', () => {
  const table = [
    ['Name', 'Email address'],
    ['Zoë', 'zoë@example.com'],
    ['Cy', 'nope'],
    ['Bo', BO],
  ];
  const titled = [['Exported by admin@example.com'], [], ...table];
  const text = (rows: string[][], separator: string) =>
    rows.map((row) => `${row.join(separator)}\r\n`).join('');

  test.each([
    ['with a byte-order mark', () => `\uFEFF${text(table, ',')}`],
    ['in Windows-1252 with semicolons', () => Buffer.from(text(table, ';'), 'latin1')],
    ['as Unicode text', () => Buffer.from(`\uFEFF${text(table, '\t')}`, 'utf16le')],
    ['with titles', () => text(titled, ',')],
    ['as a workbook with titles', () => workbook(titled)],
  ])('%s', async (_, make) => {
    expect(await rowsOf(await make())).toEqual(['1 zoë@example.com', '2 invalid-address', `3 ${BO}`]);
  });
});

test('no address is lost, however it is written and separated', async () => {
  const address = fc.stringMatching(/^[a-z]\w{0,8}(\.\w{1,4})?@[a-z]{1,8}\.[a-z]{2,4}$/);
  const wrapping = fc.constantFrom('$', ' $ ', '<$>', 'Ada King <$>', '"King, Ada" <$>');
  const items = fc.array(fc.tuple(address, wrapping, fc.constantFrom('\n', '\r\n', ', ', ';', '\t')), {
    minLength: 1,
  });
  const property = fc.asyncProperty(items, async (list) => {
    const { records } = await open(list.map(([one, wrap, end]) => wrap.replace('$', one) + end).join(''));
    expect(records.map(({ value }) => value)).toEqual(
      list.map(([one]) => ({ form: 'address', address: one.toLowerCase() })),
    );
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
});

test('an address in a column that is not read gets a notice, whose remedy works', async () => {
  const list = (name: string) => `Email,${name}\n${ADA},none\ncy@example.com,${BO}\ndi@example.com,n/a`;
  expect((await open(list('Alt'))).notices.map(({ code }) => code)).toEqual(['addresses-elsewhere']);
  expect((await open(list('Password'))).notices.map(({ code }) => code)).not.toContain('addresses-elsewhere');
  expect(await rowsOf(list('Email 2'))).toContain(`2 ${BO}`);
});
