import { expect, test } from 'vitest';
import { AMEX, read, rowsOf, VISA, workbook } from './testing/read.ts';

test.for([
  ['the same header', `id,pan\na,${VISA}\nid,pan\nb,${AMEX}\n`],
  ['the columns swapped', `id,pan\na,${VISA}\npan,id\n${AMEX},b\n`],
  ['other names', `id,pan\na,${VISA}\nCard number,Name,Customer ID\n${AMEX},Bo,b\n`],
])('a block under %s is read by its own columns', async ([, text]) => {
  const { rows, records } = await read(text!);
  expect(rows).toEqual([`a ${VISA}`, `b ${AMEX}`]);
  expect(records.map(({ line }) => line)).toEqual([2, 4]);
});

test('a column that the user names is found in every block, however far down', async () => {
  const text = `ref,pan,other\n${`x,${VISA},a\n`.repeat(30_000)}other,ref,pan\nb,y,${AMEX}\n`;
  expect((await rowsOf(text, { roles: { id: 'other', reference: null } })).at(-1)).toBe(`b ${AMEX}`);
});

test('a block with no column of numbers is not checked, and gives no ID', async () => {
  expect(await rowsOf(`id,name,city,pan\na,A,X,${VISA}\npassword,name,city\nfern4,B,Y\n`)).toEqual([
    `a ${VISA}`,
    'unreadable',
  ]);
});

test('sheets and titles that are left out are named, counted and searched', async () => {
  const notes = [...Array.from({ length: 250 }, () => ['a remark']), [`paid with ${AMEX}`]];
  const { notices, records, list } = await read(await workbook(notes, [['May'], ['id', 'pan'], ['a', VISA]]));
  expect(records).toMatchObject([{ sheet: 'Sheet 2', line: 3 }]);
  expect(notices.map(({ text }) => text)).toEqual([
    'Left out 1 row (sheet “Sheet 2”, row 1): taken as a title above the entries.',
    expect.stringContaining('Left out 251 rows (sheet “Sheet 1”, rows 1 to 251): nothing to check'),
    expect.stringContaining('holds a card number'),
  ]);
  expect(list.searched).toBe(false);
});
