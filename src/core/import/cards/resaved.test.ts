import { describe, expect, test } from 'vitest';
import { AMEX, MASTERCARD, rowsOf, VISA, workbook } from './testing/read.ts';

const HEADER = ['Customer ID', 'Name', 'Card number', 'Expiry', 'CVV'];
const ROWS = [
  ['Müller-1', 'Zoë Müller', VISA, '01/20', '123'],
  ['C-2', 'Bo Lee', AMEX, '12/30', '4567'],
  ['C-3', 'Cy Dunn', '', '', ''],
  ['C-4', 'Di Park', MASTERCARD, '05/31', ''],
];
const TABLE = [HEADER, ...ROWS];
const TITLES = [['Cards on file'], ['Exported', '2026-06-01'], []];
const EXPECTED = [
  `Müller-1 ${VISA} expired sensitive-data`,
  `C-2 ${AMEX} sensitive-data`,
  'C-3 no-card',
  `C-4 ${MASTERCARD}`,
];

const text = (rows: string[][], separator = ',', end = '\n') =>
  rows.map((row) => row.join(separator) + end).join('');
const withColumn = <T>(column: number, change: (cell: string) => T) => [
  HEADER,
  ...ROWS.map((row) => row.map((cell, index) => (index === column && cell ? change(cell) : cell))),
];
const lastDay = (expiry: string) =>
  new Date(Date.UTC(2000 + Number(expiry.slice(3)), Number(expiry.slice(0, 2)), 0));
const thousands = (digits: string) => digits.replace(/\B(?=(\d{3})+$)/g, '.');

describe('a CSV file reads the same', () => {
  test.each([
    ['as written', text(TABLE)],
    ['with a byte-order mark and CRLF', `\uFEFF${text(TABLE, ',', '\r\n')}`],
    ['with CR and no last line end', text(TABLE, ',', '\r').trimEnd()],
    ['in Windows-1252', Buffer.from(text(TABLE), 'latin1')],
    ['as Unicode text', Buffer.from(`\uFEFF${text(TABLE, '\t', '\r\n')}`, 'utf16le')],
    ['in UTF-16BE without a mark', Buffer.from(text(TABLE), 'utf16le').swap16()],
    ['with semicolons and a sep line', `sep=;\n${text(TABLE, ';')}`],
    ['with bars', text(TABLE, '|')],
    ['with spaces after the commas', text(TABLE, ', ')],
    ['with every cell quoted', text(TABLE.map((row) => row.map((cell) => `"${cell}"`)))],
    ['with titles and empty rows', text([...TITLES, HEADER, ['', '', '', '', ''], ...ROWS, []])],
    ['with its columns reversed', text(TABLE.map((row) => row.toReversed()))],
    ['with numbers in groups', text(withColumn(2, (number) => number.replace(/.{4}\B/g, '$& ')))],
    ['with numbers guarded', text(withColumn(2, (number) => `="${number}"`))],
    [
      'with numbers as amounts',
      text(
        withColumn(2, (number) => `${thousands(number)},00`),
        ';',
      ),
    ],
    [
      'with codes as amounts',
      text(
        withColumn(4, (code) => `${thousands(code)},0`),
        ';',
      ),
    ],
    ['with expiries as dates', text(withColumn(3, (expiry) => lastDay(expiry).toISOString()))],
  ])('%s', async (_, content) => expect(await rowsOf(content)).toEqual(EXPECTED));
});

describe('a workbook reads the same', () => {
  test.each([
    ['as text', TABLE],
    ['with titles and a margin', [...TITLES, ...TABLE].map((row) => [null, ...row])],
    ['with numbers', withColumn(2, Number)],
    ['with scientific numbers', withColumn(2, (number) => ({ value: Number(number), format: '0.00E+00' }))],
    [
      'with grouped numbers',
      withColumn(2, (number) => ({ value: Number(number), format: '0000 0000 0000 0000' })),
    ],
    ['with dates', withColumn(3, (expiry) => ({ value: lastDay(expiry), format: 'mm/yy' }))],
    ['with codes as numbers', withColumn(4, Number)],
  ])('%s', async (_, rows) => expect(await rowsOf(await workbook(rows))).toEqual(EXPECTED));
});

test.each([
  'a;41111111;0042;01;2020',
  'a;41111111.0;42.0;1.0;2020.0',
  'a;41.111.111;42;1;2.020',
  'a;4.1111111E+07;42;1;20',
])('the parts of a truncated card read the same as %s', async (row) => {
  expect(await rowsOf(`id;bin;last4;exp_month;exp_year\n${row}\n`)).toEqual(['a 41111111…0042 expired']);
});
