import { describe, expect, test } from 'vitest';
import { LIMITS } from '../limits.ts';
import { AMEX, MASTERCARD, read, refusalOf, rowsOf, VISA, withCheckDigit, workbook } from './testing/read.ts';

describe('gateway files', () => {
  test('Stripe: both IDs, and no card from the transaction IDs', async () => {
    const { rows, list } = await read(
      `description,name,email,id,card.id,card.name,card.number,card.exp_month,card.exp_year,card.transaction_ids\n` +
        `,Ada King,ada@example.com,cus_1,card_1,Ada King,${VISA},1,2020,${AMEX}\n`,
    );
    expect(rows).toEqual([`cus_1 card_1 ${VISA} expired`]);
    expect(list.formatName).toBe('Stripe card export (text)');
  });

  test('Stripe as JSON: a row for each card, and one for a customer with none', async () => {
    const cards = [
      { id: 'card_1', number: VISA, exp_month: 1, exp_year: 2020, transaction_ids: [AMEX] },
      { id: 'card_2', number: MASTERCARD, exp_month: 1, exp_year: 2030 },
    ];
    const customers = [
      { id: 'cus_1', cards },
      { id: 'cus_2', cards: [] },
    ];
    expect(await rowsOf(JSON.stringify({ customers }, null, 2))).toEqual([
      `cus_1 card_1 ${VISA} expired`,
      `cus_1 card_2 ${MASTERCARD}`,
      'cus_2 no-card',
    ]);
  });

  test('Braintree: a blank is no card, however many come first', async () => {
    const rows = await rowsOf(
      `id,credit_card.token,credit_card.number\n${'6,,\n'.repeat(300)}7,ab12,${VISA}\n`,
    );
    expect(rows).toEqual([...Array(300).fill('6 no-card'), `7 ab12 ${VISA}`]);
  });

  test('Adyen: other means of payment are counted', async () => {
    const text = `Iban,CardNumber,ShopperReference\n,${VISA},s1\nNL91ABNA0417164300,,s2\n`;
    expect(await rowsOf(text)).toEqual([`s1 ${VISA}`, 's2 not-a-card']);
  });

  test('a card in the column of bank accounts is not skipped', async () => {
    expect(await rowsOf(`id,card_number,iban\ns1,${VISA},\ns2,,${MASTERCARD}\n`)).toEqual([
      `s1 ${VISA}`,
      's2 unreadable',
    ]);
  });

  test('an IBAN with a run of digits that passes Luhn is no card', async () => {
    expect(await rowsOf(`id,card_number,iban\ns1,${VISA},\ns2,,DE51 5491 3749 8944 3522 64\n`)).toEqual([
      `s1 ${VISA}`,
      's2 not-a-card',
    ]);
  });

  test('Adyen results: the 8-digit BIN and the summary make a truncated card', async () => {
    const text =
      'shopperReference,bin,issuerBin,cardSummary\ns1,411111,41111111,1111\ns2,411111,41111111,42\ns3,378282,,0005\n';
    expect(await rowsOf(text)).toEqual(['s1 41111111…1111', 's2 41111111…0042', 's3 masked']);
  });

  test('a token in place of a number serves as the ID', async () => {
    expect(await rowsOf(`card\npm_1Abc\n${VISA}\n`)).toEqual(['pm_1Abc token', VISA]);
  });

  test('a network token never stands in for the card', async () => {
    const text = `id,number,network_token\na,${VISA},${AMEX}\nb,,${MASTERCARD}\n`;
    expect(await rowsOf(text)).toEqual([`a ${VISA}`, 'b token']);
  });
});

describe('JSON', () => {
  const long = '6205500000000000004';
  const checked = `${long} test-card`;

  test.each([
    ['objects', `[{"id":"a","pan":${long}},{"id":7,"pan":"${VISA}"}]`, [`a ${checked}`, `7 ${VISA}`]],
    ['bare numbers', `[${long}, ${VISA}]`, [checked, VISA]],
    ['one object', `{"id":"a","card":{"number":${long}}}`, [`a ${checked}`]],
    ['cards keyed by ID', `{"cus_1":"${VISA}","cus_2":"${AMEX}"}`, [`cus_1 ${VISA}`, `cus_2 ${AMEX}`]],
    [
      'keys that vary',
      `[{"id":"a","number":"${VISA}"},{"id":"b","pan":"${AMEX}"}]`,
      [`a ${VISA}`, `b ${AMEX}`],
    ],
    ['a long ID', `[{"id":12345678901234567891,"pan":${VISA}}]`, [`12345678901234567891 ${VISA}`]],
    ['digits and escapes in text', `[{"id":"a\\":1e5 \\\\","pan":${long}}]`, [`a":1e5 \\ ${checked}`]],
    [
      'long numbers, spaced out and in values that follow one another',
      `[{"pan": ${withCheckDigit('623456789012345678')} ,"a":true}]\n[{"pan":\n${VISA}\n}]\u00a0`,
      [withCheckDigit('623456789012345678'), VISA],
    ],
    ['a float', `[{"pan":6.2055e+18},{"pan":${VISA}.0}]`, ['spreadsheet-damage', VISA]],
    ['lines', `{"id":"a","pan":${long}}\r\n\r\n{"id":"b","pan":null}`, [`a ${checked}`, 'b no-card']],
    ['a broken line', `{"pan":${VISA}}\n{"pan":${AMEX}\n{"pan":${AMEX}}\n`, [VISA, 'unreadable', AMEX]],
    ['values one after another', `{\n "pan": ${VISA}\n}\n{\n "pan": ${AMEX}\n}\n`, [VISA, AMEX]],
  ])('%s', async (_, text, expected) => expect(await rowsOf(text)).toEqual(expected));

  test.each([
    ['a comment', `// exported\n[{"pan":${VISA}}]`, 'stray text on line 1'],
    ['a stray comma', `[\n{"pan":${VISA}},\n]`, 'stray comma on line 2'],
    ['a 10 MB text', `[\n{"pan":${VISA},\n"note":"${'a'.repeat(1e7)}"}]`, /on line 3 .* limit of 1 MB/],
    ['a 10 MB number', `[{"pan":${'4'.repeat(1e7)}}]`, /on line 1 .* limit of 1 MB/],
    [
      'a 10 MB text in lines',
      `{"pan":${VISA}}\r\n{"note":"${'a'.repeat(1e7)}"}`,
      /in record 2 .* limit of 1 MB/,
    ],
  ])('%s is refused with its place', async (_, text, message) => {
    expect((await refusalOf(read(text))).message).toMatch(message);
  });

  test('a value at the limit is read', async () => {
    expect(await rowsOf(JSON.stringify([{ pan: VISA, note: 'a'.repeat(LIMITS.fieldBytes) }]))).toEqual([
      VISA,
    ]);
  });

  test('the keys of a card are found after many customers without one', async () => {
    const customers = [
      ...Array.from({ length: 5000 }, () => ({ id: 'a' })),
      { id: 'b', card: { number: VISA } },
    ];
    const rows = await rowsOf(JSON.stringify(customers));
    expect([rows.length, rows.at(-1)]).toEqual([5001, `b ${VISA}`]);
  });
});

describe('workbooks', () => {
  test('numbers are read as stored', async () => {
    const numbers = [Number(VISA), Number(AMEX), Number('6205500000000000004'), '6205500000000000004'];
    const bytes = await workbook([['id', 'number'], ...numbers.map((number, row) => [row + 1, number])]);
    expect(await rowsOf(bytes)).toEqual([
      `1 ${VISA}`,
      `2 ${AMEX}`,
      '3 spreadsheet-damage',
      '4 6205500000000000004 test-card',
    ]);
  });

  test('numbers that Excel cut to 15 digits are reconstructed beside intact text', async () => {
    const bytes = await workbook([['number'], [4012888898776780], [MASTERCARD], ['4111111111111112']]);
    expect(await rowsOf(bytes)).toEqual([`${VISA} reconstructed`, MASTERCARD, 'invalid-number']);
  });

  test('every sheet of cards is read, and the others are mentioned', async () => {
    const bytes = await workbook(
      [['Read me']],
      [
        ['id', 'pan'],
        ['a', VISA],
      ],
      [
        ['card number', 'id'],
        [AMEX, 'b'],
      ],
    );
    expect(await read(bytes)).toMatchObject({ rows: [`a ${VISA}`, `b ${AMEX}`], codes: ['sheets-left-out'] });
  });
});

describe('pasted text', () => {
  test.each([
    ['one number', VISA, [VISA]],
    ['one a line', `${VISA}\r\n\r\n 3782 822472 89943 \r\n`, [VISA, AMEX]],
    ['a bad first line', `4111111111111112\nnot a card\n${VISA}`, ['invalid-number', 'unreadable', VISA]],
    ['spaces between', `${VISA} ${AMEX}`, [VISA, AMEX]],
    [
      'commas between',
      `${VISA}, ${AMEX},\n4111111111111112, ${MASTERCARD}`,
      [VISA, AMEX, 'invalid-number', MASTERCARD],
    ],
    [
      'fields between spaces',
      `c_1 ${VISA} 01/20\nc_2 3782 822472 89943 01/30`,
      [`c_1 ${VISA} expired`, `c_2 ${AMEX}`],
    ],
    [
      'cells from a spreadsheet',
      `c_1\t${VISA}\t01/20\nc_2\t${AMEX}\t01/30`,
      [`c_1 ${VISA} expired`, `c_2 ${AMEX}`],
    ],
    ['a decimal comma', `4,11111E+15\n${VISA}\n`, ['spreadsheet-damage', VISA]],
  ])('%s', async (_, text, expected) => expect(await rowsOf(text)).toEqual(expected));
});

describe('bad input', () => {
  test('a bad row is reported, and the rows after it are read', async () => {
    const text = `id,number\na,${VISA}\nb\nc,"${AMEX}\nd,${MASTERCARD}\ne,Lee,${AMEX}\nf,,${AMEX}\ng,${AMEX}\n`;
    expect(await rowsOf(text)).toEqual([
      `a ${VISA}`,
      'b unreadable',
      'c doubtful-quoting',
      `d ${MASTERCARD}`,
      'e unreadable stray-number',
      'f unreadable stray-number',
      `g ${AMEX}`,
    ]);
  });

  test('a file that stops inside a number does not give a shorter card', async () => {
    expect(await rowsOf(`id,number\na,${VISA}\nb,${withCheckDigit('40128888987767')}`)).toEqual([
      `a ${VISA}`,
      'b unreadable',
    ]);
  });

  test.each([
    ['Authorize.net', 'Customer Profile ID\tCard Number\n900001\tXXXX1111\n', 'masked'],
    ['a long masked list', `id,card\n${'a,411111******1111\n'.repeat(500)}`, 'masked'],
    ['6-digit BINs', 'id,bin,last4\na,411111,1111\n', 'masked'],
    ['gateway tokens', 'id,card_token\na,tok_1Abc\n', 'tokens'],
    ['network tokens', `id,network_token\na,${VISA}\n`, 'header says that the numbers are tokens'],
    ['device numbers', `id,dpan\na,${VISA}\n`, 'header says that the numbers are tokens'],
    ['rounded numbers', 'id;number\na;4,11111E+15\n', 'spreadsheet has rounded'],
    ['masked numbers with codes', 'number,cvv\nXXXX1111,123\n', 'PCI DSS 3.3.1.2'],
    ['a header alone', 'id,number\n', 'no card numbers'],
    ['an empty list', '[]', 'no card numbers'],
  ])('%s: says what export is needed', async (_, text, cause) => {
    expect(await refusalOf(read(text))).toMatchObject({
      code: 'no-checkable-cards',
      message: expect.stringContaining(cause),
      remedy: expect.stringContaining('first 8 and last 4'),
    });
  });

  test.each([
    ['damaged-json', `[{"number":"${VISA}"},{"num`],
    ['empty-file', '\n\n'],
  ])('%s', async (code, content) => {
    const error = await refusalOf(read(content));
    expect(error.code).toBe(code);
    expect(error.message + error.remedy).not.toContain(VISA.slice(0, 6));
  });

  test('a file past the limit of rows is refused when it is opened', async () => {
    const bytes = Buffer.concat([Buffer.from(`number\n${VISA}\n`), Buffer.alloc(LIMITS.cardRows * 2, '1\n')]);
    expect((await refusalOf(read(bytes))).message).toContain('10,000,000 rows');
  });
});

test.for([
  [
    'a field past the limit under "data"',
    `, "data": "${'x'.repeat(LIMITS.fieldBytes + 1)}"}]`,
    'field-too-long',
  ],
  ['a bare value after its end', '}]\n200', 'damaged-json'],
])('a JSON document with %s is refused', async ([, ending, code]) => {
  expect(await refusalOf(read(`[\n{"id": "a", "card_number": "${VISA}"${ending}`))).toMatchObject({ code });
});
