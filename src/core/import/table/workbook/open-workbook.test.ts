import { expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { openTables } from '../open-table.ts';
import { zipOf } from '../../vault/testing/open.ts';
import { fileOf, rowsOf, sheetXml, workbook } from '../testing/files.ts';

async function read(bytes: Buffer | Promise<Buffer>, maxBytes?: number) {
  return Promise.all((await openTables(fileOf(await bytes), { maxBytes })).map(rowsOf));
}

test("reads a library's workbook, with numbers as their stored text", async () => {
  const rows = [['a', 'b', 'c'], [], [' 007 ', null, 4111111111111111]];
  expect(await read(writeXlsxFile(rows).toBuffer())).toEqual([
    [
      { line: 1, cells: ['a', 'b', 'c'] },
      { line: 3, cells: [' 007 ', '', '4111111111111111'], typedCells: [2] },
    ],
  ]);
});

test('joins formatting runs, drops phonetic guides and undoes escapes', async () => {
  const strings =
    '<sst><si><r><t>a&amp;</t></r><r><t>b_x000D__x005F_x0041_</t></r><rPh><t>no</t></rPh></si></sst>';
  const sheet = '<x:row><x:c/><x:c t="s"><x:v>0</x:v></x:c></x:row>';
  expect(await read(workbook([sheet], { 'xl/sharedStrings.xml': strings }))).toEqual([
    [{ line: 1, cells: ['', 'a&b\r_x0041_'] }],
  ]);
});

test('marks cells that do not hold what was typed', async () => {
  const sheet = `<row><c><v>7</v></c><c s="1"><v>45000</v></c><c t="b"><v>1</v></c>
    <c t="e"><f>x</f><v>#NAME?</v></c><c><f>1+1</f></c></row>`;
  expect(await read(workbook([sheet]))).toMatchObject([
    [{ cells: ['7', '45000', 'TRUE', '#NAME?', ''], derivedCells: [1, 2, 3, 4] }],
  ]);
});

test('splits a sheet whose lines are each in one cell', async () => {
  const [rows] = await read(workbook([[['a,b'], [], ['x,"y'], ['z"'], ['1,2', '3'], ['4,5']]]));
  expect(rows).toEqual([
    { line: 1, cells: ['a', 'b'] },
    { line: 3, cells: ['x', 'y\nz'] },
    { line: 5, cells: ['1', '2;3'] },
    { line: 6, cells: ['4', '5'] },
  ]);
});

const OLE = Buffer.from('d0cf11e0a1b11ae1', 'hex');

test.for<[string, () => Buffer | Promise<Buffer>, string]>([
  ['a torn file', async () => (await workbook([[['a']]])).subarray(0, -30), 'damaged-workbook'],
  ['broken XML', () => workbook(['<row><c>']), 'damaged-workbook'],
  ['a missing string', () => workbook(['<row><c t="s"><v>3</v></c></row>']), 'damaged-workbook'],
  ['a DOCTYPE', () => workbook([[['a']]], { 'xl/styles.xml': '<!DOCTYPE a><a/>' }), 'damaged-workbook'],
  ['deep nesting', () => workbook(['<a>'.repeat(101) + '</a>'.repeat(101)]), 'damaged-workbook'],
  ['empty sheets', () => workbook([[], [['']]]), 'empty-file'],
  ['a row past the last', () => workbook(['<row r="1048577"/>']), 'too-many-rows'],
  ['a column past the last', () => workbook(['<row><c r="XFE1"><v>1</v></c></row>']), 'too-many-columns'],
  [
    'a small file of wide rows',
    () => workbook(['<row><c r="XFD1"><v>1</v></c></row>'.repeat(3100)]),
    'too-many-cells',
  ],
  ['.xlsb', () => workbook([], { 'xl/workbook.bin': '' }), 'unsupported-workbook'],
  ['.xls', () => OLE, 'unsupported-workbook'],
  [
    'another Office document',
    () => workbook([], { 'xl/workbook.xml': '<document/>' }),
    'unsupported-workbook',
  ],
])('refuses %s', async ([, bytes, code]) => {
  await expect(read(bytes())).rejects.toMatchObject({ code });
});

test('refuses by the inflated size, before reading a sheet', async () => {
  await expect(read(workbook(['<'.repeat(100_000)]), 50_000)).rejects.toMatchObject({ code: 'too-large' });
});

test('dates counted from 1904 are moved to the usual count, and other numbers are not', async () => {
  const index = '<workbook><workbookPr date1904="1"/><sheets><sheet name="S" r:id="r1"/></sheets></workbook>';
  const row = '<row><c s="1"><v>45000</v></c><c><v>45000</v></c></row>';
  const [sheet] = await openTables(fileOf(await workbook([row], { 'xl/workbook.xml': index })));
  expect(sheet!.sample[0]!.cells).toEqual(['46462', '45000']);
});

test('every use of a shared string counts against the limit, across sheets, and once however often it is read', async () => {
  const strings = { 'xl/sharedStrings.xml': `<sst><si><t>${'x'.repeat(10_000)}</t></si></sst>` };
  const sheet = '<row><c t="s"><v>0</v></c></row>'.repeat(4);
  expect(await read(workbook([sheet], strings), 50_000)).toMatchObject([{ length: 4 }]);
  await expect(read(workbook([sheet, sheet], strings), 50_000)).rejects.toMatchObject({ code: 'too-large' });
});

test.for<[string, string, string]>([
  ['57', '', '46462'],
  ['200', 'mm\\/dd', '46462'],
  ['200', '[$-407]MMMM', '46462'],
  ['200', '[Red]0 &quot;days&quot;', '45000'],
  ['2', '', '45000'],
])('in a workbook from 1904, the format %s %s gives %s', async ([id, code, read1900]) => {
  const format = code && `<numFmt numFmtId="${id}" formatCode="${code}"/>`;
  const bytes = workbook(['<row><c s="0"><v>45000</v></c></row>'], {
    'xl/workbook.xml':
      '<workbook><workbookPr date1904="true"/><sheets><sheet r:id="r1"/></sheets></workbook>',
    'xl/styles.xml': `<styleSheet>${format}<cellXfs><xf numFmtId="${id}"/></cellXfs></styleSheet>`,
  });
  expect(await read(bytes)).toMatchObject([[{ cells: [read1900] }]]);
});

test("follows the package's relations to a main part of any name, and passes over a sheet that refers to nothing", async () => {
  const relation = (type: string, target: string) =>
    `<Relationships><Relationship Id="a" Type="x/${type}" Target="${target}"/></Relationships>`;
  const bytes = zipOf({
    '_rels/.rels': relation('officeDocument', '/Data/Book.xml'),
    'Data/Book.xml':
      '<workbook><sheets><sheet name="Module" r:id=""/><sheet name="S" r:id="a"/></sheets></workbook>',
    'Data/_rels/Book.xml.rels': relation('worksheet', '../one.xml'),
    'one.xml': `<worksheet>${sheetXml([['a']])}</worksheet>`,
  });
  expect(await read(bytes)).toEqual([[{ line: 1, cells: ['a'] }]]);
});

test('a change far down a sheet is refused before any row is given out', async () => {
  const rows = sheetXml(Array.from({ length: 20_000 }, (_, row) => [`row ${row}`]));
  const bytes = await workbook([rows], {}, false);
  bytes.write('X', bytes.indexOf('row 19999'));
  await expect(openTables(fileOf(bytes))).rejects.toMatchObject({ code: 'damaged-workbook' });
});
