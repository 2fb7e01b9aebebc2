import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../limits.ts';
import { openTable } from './open-table.ts';
import { csv, fileOf, rowsOf } from './testing/files.ts';

const read = async (text: string, chunkBytes?: number) => rowsOf(await openTable(fileOf(text, chunkBytes)));
const cellsOf = async (text: string) => (await read(text)).map((row) => row.cells.join('¦'));

describe('the separator', () => {
  test.for<[string, string, string[]]>([
    ['semicolons beside decimal commas', 'a;b\n1,5;2,5\n3,5;4\n', ['a¦b', '1,5¦2,5', '3,5¦4']],
    ['tabs', 'a\tb\nx,y\tz\n', ['a¦b', 'x,y¦z']],
    ['bars', 'a|b\nx|y\n', ['a¦b', 'x¦y']],
    ['a sep= line', 'sep=:\r\na:b,c\r\n', ['a¦b,c']],
    ['a sep= line that was saved again', '"sep=;";\na;b\n', ['a¦b']],
    ['a space after each comma', 'a, b\nx, "y,z"\n', ['a¦b', 'x¦y,z']],
    ['one column', 'one\ntw,o\nthree\n', ['one', 'tw,o', 'three']],
    ['a title with a comma', 'Acme, Inc\na;b\nx;y\n', ['Acme, Inc', 'a¦b', 'x¦y']],
    [
      'lines that a spreadsheet padded',
      'a,b,c;;\nx,y,z;;\n"x,""y";"z"",w";\n',
      ['a¦b¦c', 'x¦y¦z', 'x¦y;z¦w'],
    ],
    ['padding that would end the last cell', 'a,b,c;;\nx,y,z;;\nx,y,z;w;\n', ['a¦b¦c', 'x¦y¦z', 'x¦y¦z;w']],
    ['lines that are each one quoted cell', '"a;b"\n"x;y"\n', ['a¦b', 'x¦y']],
    ['one line that is a quoted cell', 'a,b\nx,y\n"x,""y,z"""\n', ['a¦b', 'x¦y', 'x¦y,z']],
  ])('is found with %s', async ([, text, rows]) => {
    expect(await cellsOf(text)).toEqual(rows);
  });

  test.for([20, 20_000])('is not taken from a note that holds a table of %i lines', async (lines) => {
    const note = 'x|y|z\n'.repeat(lines);
    expect(await cellsOf(`a,b,c\n1,2,"${note}"\n`)).toEqual(['a¦b¦c', `1¦2¦${note}`]);
  });
});

test('rows keep their line numbers across empty rows, quoted breaks and mixed line ends', async () => {
  const rows = await read('sep=,\na,b\r\n\r\n,\n"x\r\ny",1\rz,2\n\x1a');
  expect(rows.map(({ line, cells }) => [line, ...cells])).toEqual([
    [2, 'a', 'b'],
    [5, 'x\r\ny', '1'],
    [7, 'z', '2'],
  ]);
});

test.for<[string, string, number[]]>([
  ['a quote that is never closed', 'a,b\n1,"x\n2,y\n3,z\n', [2]],
  ['text after a closing quote', 'a,b\n1,"x"y\n2,y\n3,z\n', [2]],
  ['a quote closed by a later field', 'a,b\n1,"x\n2,"y"\n3,z\n', [2]],
  ['a quote inside a bare field', 'a,b\n1,x"y\n2,y\n3,z\n', []],
  ['a file cut inside a row', 'a,b\n1,x\n2,y\n3', [4]],
])('%s costs no other row', async ([, text, doubtful]) => {
  const rows = await read(text);
  expect(rows.map((row) => row.cells[0])).toEqual(['a', '1', '2', '3']);
  expect(rows.filter((row) => row.doubtful).map((row) => row.line)).toEqual(doubtful);
});

test('where the pieces of a file are cut makes no difference', async () => {
  const body = fc.string({
    unit: fc.constantFrom('"', '"', ',', ',', '\r', '\n', ' ', 'a', 'é'),
    maxLength: 40,
  });
  await fc.assert(
    fc.asyncProperty(body, fc.integer({ min: 1, max: 7 }), async (text, size) => {
      expect(await read(`a,b,c\n${text}`, size)).toEqual(await read(`a,b,c\n${text}`));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a long file comes in batches of bounded size', async () => {
  const table = await openTable(fileOf(csv(Array.from({ length: 100_000 }, (_, id) => [`${id}`, 'a "b"']))));
  const sizes = await Array.fromAsync(table.batches(), (batch) => batch.length);
  expect(sizes.reduce((sum, size) => sum + size)).toBe(100_000);
  expect(Math.max(...sizes)).toBeLessThan(25_000);
});

test.for<[string, () => string, string]>([
  ['a long field', () => `a,b\n1,${'x'.repeat(LIMITS.fieldBytes + 1)}\n`, 'field-too-long'],
  ['a long quoted field', () => `a,b\n1,"${'x\n'.repeat(LIMITS.fieldBytes)}"\n`, 'field-too-long'],
  ['a line with no end', () => 'x'.repeat(9 * LIMITS.fieldBytes), 'field-too-long'],
  ['too many columns', () => `a,b\n${'x,'.repeat(20_000)}\n`, 'too-many-columns'],
  ['blank lines alone', () => '\n \r\n,,\n,,\n', 'empty-file'],
])('refuses %s', async ([, text, code]) => {
  await expect(read(text())).rejects.toMatchObject({ code });
});

test('takes a field of exactly the limit', async () => {
  const rows = await read(`a,b\n1,${'x'.repeat(LIMITS.fieldBytes)}\n`);
  expect(rows[1]?.cells[1]).toHaveLength(LIMITS.fieldBytes);
});
