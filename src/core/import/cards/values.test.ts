import { describe, expect, test } from 'vitest';
import { cardRecord } from './card-record.ts';
import { isExpired } from './expiry.ts';
import { AMEX, MASTERCARD, read, rowsOf, summary, TODAY, VISA, withCheckDigit } from './testing/read.ts';

const VALUES = [
  ['spaces and dashes', '4012 8888-9877 6782', VISA],
  ['non-breaking spaces', '4012\u00a08888\u202f9877\u00a06782', VISA],
  ['en dashes and invisible marks', '\u200e4012–8888–9877–6782 ', VISA],
  ['dots', '4012.8888.9877.6782', VISA],
  ['the groups of American Express', '3782 822472 89943', AMEX],
  ['full-width digits', '４０１２８８８８９８７７６７８２', VISA],
  ['a brand beside it', `Visa ${VISA}`, VISA],
  ['an apostrophe', `'${VISA}`, VISA],
  ['a formula guard', `="${VISA}"`, VISA],
  ['thousands separators', '4,012,888,898,776,782', VISA],
  ['a decimal point', `${VISA}.0`, VISA],
  ['an exponent with every digit', '4.012888898776782E+15', VISA],
  ['a true last zero', '5105105105105100', '5105105105105100 test-card'],
  ['15 digits', '378282246310005', '378282246310005 test-card'],
  ['12 digits', '501800000009', '501800000009'],
  ['13 digits', '4222222222222', '4222222222222 test-card'],
  ['14 digits', '30569309025904', '30569309025904 test-card'],
  ['the 2-series of Mastercard', '2223003122003222', '2223003122003222 test-card'],
  ['19 digits', '6205500000000000004', '6205500000000000004 test-card'],
  ['no known brand', withCheckDigit('912345678901234'), withCheckDigit('912345678901234')],
  ['UnionPay failing Luhn', '6200000000000006', '6200000000000006 bad-check-digit'],
  ['another Luhn failure', '4111111111111112', 'invalid-number'],
  ['a lone zeroed digit, which may be a typing error', '4111111111111110', 'invalid-number'],
  ['11 digits', withCheckDigit('4012888898'), 'invalid-number'],
  ['20 digits', withCheckDigit('4012888898776782123'), 'invalid-number'],
  ['a letter O for a zero', '4O12888898776782', 'invalid-number'],
  ['19 digits through Excel', '6205500000000000000', 'spreadsheet-damage'],
  ['scientific notation', '4.11111E+15', 'spreadsheet-damage'],
  ['scientific notation with a comma', '4,11111E+15', 'spreadsheet-damage'],
  ['scientific notation with 15 digits', '4.11111111111111E+15', 'spreadsheet-damage'],
  ['scientific notation shown as digits again', '4111110000000000', 'spreadsheet-damage'],
  ['a column too narrow', '########', 'spreadsheet-damage'],
  ['first 6 and last 4', '411111******1111', 'masked'],
  ['last 4', 'XXXX1111', 'masked'],
  ['last 4 in words', 'Visa ending in 1111', 'masked'],
  ['first 8 and last 4', '41111111****1111', '41111111…1111'],
  ['first 8 and last 4 in groups', '4111 1111 xxxx 1111', '41111111…1111'],
  ['first 8 and last 4 with a mask of fixed width', '30569309******5904', '30569309…5904'],
  ['a gateway token', 'pm_1Abc', 'token'],
  ['track 1', '%B4111111111111111^DOE/J^3012101?', '4111111111111111 sensitive-data test-card'],
  ['track 2', ';4111111111111111=3012101?', '4111111111111111 sensitive-data test-card'],
  [
    'a code beside it that makes 19 valid digits',
    withCheckDigit(`${VISA}12`).replace(/...$/, ' $&'),
    'unreadable',
  ],
  ['an IBAN', 'GB82 WEST 1234 5698 7654 32', 'not-a-card'],
  ['NULL', 'NULL', 'no-card'],
  ['nothing', '', 'no-card'],
  ['words', 'ask the customer', 'unreadable'],
];

describe.each(VALUES)('%s', (_, text, expected) => {
  test('in a CSV file', async () => {
    const rows = await rowsOf(`id,number\na,"${text.replaceAll('"', '""')}"\nb,${VISA}\nc,${MASTERCARD}\n`);
    expect(rows).toEqual([`a ${expected}`, `b ${VISA}`, `c ${MASTERCARD}`]);
  });

  test('in a vault', () => {
    expect(summary(cardRecord({ number: text }, TODAY))).toBe(expected);
  });
});

test('a brand is a label', async () => {
  const { records } = await read([VISA, MASTERCARD, AMEX, withCheckDigit('912345678901234'), ''].join('\n'));
  expect(records.map(({ value }) => value.brand)).toEqual([
    'Visa',
    'Mastercard',
    'American Express',
    'Other',
  ]);
});

test('a column that a spreadsheet zeroed is reconstructed where the Luhn check allows', async () => {
  const { rows, codes } = await read(
    'number\n4111111111111110\n4012888898776780\n5105105105105100\n378282246310005\n6205500000000000000\n6221261111117760\n',
  );
  expect(rows).toEqual([
    '4111111111111111 reconstructed test-card',
    `${VISA} reconstructed`,
    '5105105105105100 test-card',
    '378282246310005 test-card',
    'spreadsheet-damage',
    'spreadsheet-damage',
  ]);
  expect(codes).toEqual(['zeroed-digits']);
});

test('a rounded number that passes the Luhn check by luck is not taken for a card', async () => {
  const lucky = [withCheckDigit('41111').padEnd(16, '0'), withCheckDigit('62212611111177').padEnd(19, '0')];
  const rows = await rowsOf(`number\n4111111111111110\n4012888898776780\n${lucky.join('\n')}\n`);
  expect(rows.slice(2)).toEqual(['spreadsheet-damage', 'spreadsheet-damage']);
});

test('duplicate, expired and test cards are all checked', async () => {
  expect(await rowsOf('id,number,expiry\na,4242424242424242,01/20\nb,4242424242424242,01/30\n')).toEqual([
    'a 4242424242424242 expired test-card',
    'b 4242424242424242 test-card',
  ]);
  expect(cardRecord({ number: VISA, expiry: '05/26' }, TODAY).findings).toEqual(['expired']);
});

describe('in June 2026', () => {
  test.each([
    '05/26',
    '5/2026',
    '0526',
    '526',
    '526.0',
    '052026',
    '202605',
    '2026-05',
    '05 / 26',
    '05-26',
    "'05/26",
    '2026-05-01',
    '2025-12-31T00:00:00Z',
    '31/12/2025',
    '12/31/2025',
    'May 2026',
    'May-26',
    'déc. 2025',
    '45657',
  ])('%s has expired', (text) => expect(isExpired(text, TODAY)).toBe(true));

  test.each([
    '06/26',
    '0626',
    '2026-06',
    '12/2030',
    'Jun-26',
    '28-May',
    'May-31',
    '1931-05-01',
    '47848',
    // These can be read in two ways, or in none.
    '2026-05-28',
    '01/07/2026',
    '',
    'never',
    '13/13',
    '00/00',
  ])('%s is not said to have expired', (text) => expect(isExpired(text, TODAY)).toBe(false));
});
