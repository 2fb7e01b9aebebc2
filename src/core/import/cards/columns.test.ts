import { describe, expect, test } from 'vitest';
import { AMEX, MASTERCARD, read, refusalOf, rowsOf, VISA, withCheckDigit } from './testing/read.ts';

describe('finding columns', () => {
  test.each([
    'Customer ID,Card No.,Exp. Date',
    'customerRef,PAN,expiration',
    'Kundennummer,Kartennummer,Gültig bis',
    "Référence,Numéro de carte,Date d'expiration",
    'id,unheard of,valid thru',
  ])('from the header %s', async (header) => {
    expect(await rowsOf(`${header}\nc_1,${VISA},01/20\nc_2,${AMEX},01/30\n`)).toEqual([
      `c_1 ${VISA} expired`,
      `c_2 ${AMEX}`,
    ]);
  });

  test('under a header in a language that we lack, which is no row to report', async () => {
    expect(await rowsOf(`Zákazník,Platební karta\nc_1,${VISA}\n`)).toEqual([`c_1 ${VISA}`]);
  });

  test('from values alone', async () => {
    const { rows, list } = await read(`c_1,Ada King,${VISA},01/20\nc_2,Bo Lee,${AMEX},01/30\n`);
    expect(rows).toEqual([`c_1 ${VISA} expired`, `c_2 ${AMEX}`]);
    expect(list.columns).toMatchObject({ hasHeader: false, roles: { id: 1, number: 3, expiry: 4 } });
  });

  test.each([
    ['account number', '100000000003'],
    ['display', '****6782'],
    ['last4', '6782'],
  ])('the one column with any card comes before a column called %s', async (name, other) => {
    const lines = [VISA, 'invoice', 'invoice'].map((cell, row) => `c_${row},${other},${cell}\n`);
    expect(await rowsOf(`id,${name},payment\n${lines.join('')}`)).toEqual([
      `c_0 ${VISA}`,
      'c_1 unreadable',
      'c_2 unreadable',
    ]);
  });

  test('account numbers beside network tokens are not taken for the cards', async () => {
    const lines = ['1002003004005004', '1002003004005005', '1002003004005006'].map((no) => `${no},${VISA}\n`);
    const { message } = await refusalOf(read(`account number,token\n${lines.join('')}`));
    expect(message).toContain('it holds tokens');
  });

  test('the semicolon that opens a track does not cost a row its ID', async () => {
    const lines = [VISA, MASTERCARD].map((digits, row) => `;${digits}=29121010000012300000?\tc_${row}\n`);
    expect(await rowsOf(lines.join(''))).toEqual([
      `c_0 ${VISA} sensitive-data`,
      `c_1 ${MASTERCARD} sensitive-data`,
    ]);
  });

  test('the whole number comes before a masked copy', async () => {
    expect(await rowsOf(`card,full\n40128888****6782,${VISA}\n`)).toEqual([VISA]);
  });

  test("an address serves as the ID where there is no other, and a holder's name does not", async () => {
    expect(await rowsOf(`name,email,pan\nAda King,ada@example.com,${VISA}\n`)).toEqual([
      `ada@example.com ${VISA}`,
    ]);
    expect(await rowsOf(`name,pan\nAda King,${VISA}\n`)).toEqual([VISA]);
  });

  test('two columns of cards are for the user to settle, and the one left out is mentioned', async () => {
    const text = `id,main,backup\na,${VISA},${AMEX}\n`;
    const error = await refusalOf(read(text));
    expect(error.code).toBe('columns-unclear');
    expect(error.columns?.columns.map(({ shape }) => shape).slice(1)).toEqual(['16 digits', '15 digits']);
    expect(await read(text, { roles: { number: 'Backup' } })).toMatchObject({
      rows: [`a ${AMEX} stray-number`],
      codes: ['other-card-column'],
    });
  });

  test.each([
    ['in a note', `pan,notes\n${VISA},${AMEX}\n`],
    ['that a spreadsheet has rounded in a note', `pan,notes\n${VISA},2.22300312965451E+15\n`],
    ['in odd groups', `pan,card number 2\n${`${VISA},\n`.repeat(300)}${VISA},378 282 247 289 943\n`],
    [
      'on a line that has run into the next',
      `id,pan,exp\n${`a,${VISA},01/30\n`.repeat(300)}a,${VISA},01/30b,${AMEX},01/30\n`,
    ],
    ['far down a second column', `pan,card number 2\n${`${VISA},\n`.repeat(300)}${VISA},${AMEX}\n`],
  ])('a second card %s is mentioned', async (_, text) => {
    expect((await read(text)).codes).toEqual(['other-card-column']);
  });
});

describe("the user's choices", () => {
  const text = `id,name,x,until,expiry\n1,Ada King,${VISA},2020-01,01/30\n`;

  test('replace the guesses, by name or by position', async () => {
    const expected = [`Ada King ${VISA} expired`];
    expect(await rowsOf(text, { roles: { id: 'NAME', expiry: 'until' } })).toEqual(expected);
    expect(await rowsOf(text, { roles: { number: 3, id: '2', expiry: 4 } })).toEqual(expected);
    expect(await rowsOf(text, { roles: { id: null } })).toEqual([VISA]);
  });

  test('name the parts of a truncated card', async () => {
    expect(await rowsOf('a,b\n41111111,1111\n', { roles: { first8: 'a', last4: 'b' } })).toEqual([
      '41111111…1111',
    ]);
  });

  test('say whether there is a header', async () => {
    expect(await rowsOf(`number\n${VISA}\n`, { hasHeader: false })).toEqual(['unreadable', VISA]);
    expect(await rowsOf(`Tarjetas 2026\n${VISA}\n`, { hasHeader: true })).toEqual([VISA]);
  });

  test('name a JSON key by the end of its path', async () => {
    const json = JSON.stringify({ people: [{ who: 'ada', wallet: [{ first: VISA, second: AMEX }] }] });
    expect(await rowsOf(json, { roles: { number: 'wallet[].second', id: 'who' } })).toEqual([
      `ada ${AMEX} stray-number`,
    ]);
  });

  test('are refused, and not quoted, if there is no such column', async () => {
    const error = await refusalOf(read(text, { roles: { number: 'secret' } }));
    expect(error.code).toBe('unknown-column');
    expect(error.message).not.toContain('secret');
  });
});

describe('secrets', () => {
  test.each([
    ['cvv', '739', '3.3.1.2'],
    ['CVV2/CVC2', '739', '3.3.1.2'],
    ['billing_cvc', '7391', '3.3.1.2'],
    ['Security Code', '739', '3.3.1.2'],
    ['x_card_code', '739', '3.3.1.2'],
    ['notes', 'rang twice, CVV 739.', '3.3.1.2'],
    ['notes', 'security code is: 0739', '3.3.1.2'],
    ['notes', 'PIN 7391', '3.3.1.3'],
    ['extra', `swiped ;${VISA}=3012739? twice`, '3.3.1.1'],
    ['CID', '7391', '3.3.1.2'],
    ['PIN', '7391', '3.3.1.3'],
    ['track2', `;${VISA}=3012739?`, '3.3.1.1'],
    ['extra', `%B${VISA}^DOE/J^3012739?`, '3.3.1.1'],
  ])(
    'a column %s is flagged, and is never kept, previewed or taken for the ID',
    async (name, value, requirement) => {
      const text = `number,${name}\n${VISA},${value}\n${AMEX},\n`;
      const { rows, notices, list } = await read(text);
      expect(rows).toEqual([`${VISA} sensitive-data`, AMEX]);
      expect(notices.map((notice) => notice.text)).toEqual([
        expect.stringContaining(`PCI DSS ${requirement}`),
      ]);
      expect(JSON.stringify([list.columns, notices])).not.toMatch(/739|DOE|401288/);
    },
  );

  test("the result of a code's check is not a code", async () => {
    expect(await rowsOf(`number,cvc_check,cvv_result\n${VISA},pass,1\n`)).toEqual([VISA]);
  });

  test('codes without a header are not taken for IDs', async () => {
    expect(await rowsOf(`123,${VISA}\n456,${AMEX}\n`)).toEqual([VISA, AMEX]);
    expect(await rowsOf(`${VISA}|01|2030|123\n${AMEX}|01|2030|456\n`)).toEqual([
      `${VISA} sensitive-data`,
      `${AMEX} sensitive-data`,
    ]);
  });

  test.each([
    { id: 'cvv' },
    { reference: 'cvv' },
    { last4: 'cvv' },
    { id: 'bin' },
    { id: 'pan', number: 'pan' },
  ])('the choice %o is refused', async (roles) => {
    const error = await refusalOf(read(`pan,cvv,bin\n${VISA},739,40128888\n`, { roles }));
    expect(error.code).toBe('unfit-column');
  });

  test('an ID that gives away a card is withheld, and the others stay', async () => {
    const ids = [VISA, `card ${AMEX}`, '4012 8888 9877 6780', '40128888', MASTERCARD, AMEX, 'cus_7'];
    const text = `customer_id,pan\n${ids.map((id) => `${id},${VISA}\n`).join('')}`;
    const expected = ['', '', '', '', '', '', 'cus_7'];
    for (const columns of [undefined, { roles: { id: 'customer_id' } }])
      expect((await read(text, columns)).records.map(({ id }) => id)).toEqual(expected);
  });

  test("a column of the cards' first digits is no ID, even on a row without its card", async () => {
    const text = `lead,pan\n40128888,${VISA}\n37828224,${AMEX}\n22230031,\n`;
    expect(await rowsOf(text)).toEqual([VISA, AMEX, 'no-card']);
  });

  test('passwords are never an ID, with or without a header', async () => {
    const body = `Harbour2024,${VISA}\nx9Kq_plum7,${AMEX}\nhunter2,${MASTERCARD}\n`;
    for (const header of ['', 'password,pan\n', 'Kennwort,pan\n', 'old_password_hash,pan\n']) {
      expect(await rowsOf(header + body)).toEqual([VISA, AMEX, MASTERCARD]);
      expect((await refusalOf(read(header + body, { roles: { id: 1 } }))).message).toContain('passwords');
    }
    for (const ids of [
      ['C1', 'C20', 'C300'],
      ['cus_Ab1x', 'cus_9Zq', 'cus_k2'],
      ['ab12cd', 'k9x7mm', 'q1w2e4'],
    ])
      expect((await read(ids.map((id) => `${id},${VISA}\n`).join(''))).records.map(({ id }) => id)).toEqual(
        ids,
      );
  });

  test('numbers with no header are an ID only if they are chosen', async () => {
    const idsOf = async (ids: string[], columns = {}) =>
      (await read(ids.map((id) => `${id},${VISA}\n`).join(''), columns)).records.map(({ id }) => id);
    const passwords = ['19840612', '123456', '7355608', '90210555'];
    expect(await idsOf(passwords)).toEqual(['', '', '', '']);
    expect(await idsOf(['123456', 'hunter2'])).toEqual(['', '']);
    expect(await idsOf(['123456'])).toEqual(['']);
    expect(await idsOf(passwords, { roles: { id: 1 } })).toEqual(passwords);
    const counted = Array.from({ length: 12 }, (_, row) => String(100_000 + row * row * 7));
    for (const ids of [counted, counted.toReversed(), ['500123', '500124'], ['1', '2']]) {
      expect(await idsOf(ids)).toEqual(ids.map(() => ''));
      expect(await idsOf(ids, { roles: { id: 1 } })).toEqual(ids);
    }
    expect(await rowsOf(JSON.stringify(passwords.map((id) => [id, VISA])))).toEqual(
      passwords.map(() => VISA),
    );
    expect(await rowsOf(`Account,pan\n1001,${VISA}\n1002,${AMEX}\n`)).toEqual([
      `1001 ${VISA}`,
      `1002 ${AMEX}`,
    ]);
  });

  test("a token that passes the Luhn check stays, unless it is in a brand's range or a card of the file", async () => {
    const [token, giftCard] = [withCheckDigit('841598765432109'), withCheckDigit('900123456789012')];
    const filler = `c,t,${VISA}\n`.repeat(20_000);
    const text = `id,token,pan\na,${token},${VISA}\nb,${giftCard},${VISA}\nb,${MASTERCARD},${VISA}\n${filler}d,t,${giftCard}\n`;
    expect(
      (await read(text)).records.slice(0, 3).map(({ reference, idWithheld }) => [reference, idWithheld]),
    ).toEqual([
      [token, undefined],
      ['', true],
      ['', true],
    ]);
  });

  test.each([
    'CSC-1001',
    'order 12345, pin 560001',
    'cvv check failed 2024-01-05',
    '25/01/2024 10:30:45',
    'DE89 3704 0044 0532 0130 00',
    '415-555-1234, 415-555-9871',
  ])('%j is neither a code nor a card', async (note) => {
    expect(await rowsOf(`pan,notes\n${VISA},"${note}"\n`)).toEqual([VISA]);
  });

  test('order numbers that pass the Luhn check by chance are not cards', async () => {
    const rows = Array.from({ length: 50 }, (_, index) => `c${index},${4500000000000000 + index},${VISA}\n`);
    expect(
      (await read(`id,order,pan\n${rows.join('')}`)).records.flatMap(({ findings }) => findings),
    ).toEqual([]);
  });

  test('JSON is looked through beyond its sample, and in its other lists', async () => {
    const plain = Array.from({ length: 300 }, () => ({ id: 'a', number: VISA }));
    const late = [
      { id: 'b', number: VISA, cvv: '739' },
      { id: 'c', number: VISA, notes: [{ text: 'CVV 739' }] },
    ];
    expect((await rowsOf(JSON.stringify([...plain, ...late]))).slice(300)).toEqual([
      `b ${VISA} sensitive-data`,
      `c ${VISA}`,
      'c no-card sensitive-data',
    ]);
  });

  test('a row whose cells have slipped gives no ID', async () => {
    const text = `pan,cvv,id\n${VISA},111,a\n${VISA},222,b\nx,${VISA},739,c\n4012,8888,9877,6782,333,d\n`;
    expect((await read(text)).records.map(({ id }) => id)).toEqual(['a', 'b', '', '']);
  });
});
