import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../../shared/errors.ts';
import { readCardValue } from './card-value.ts';
import { read, VISA, withCheckDigit } from './testing/read.ts';

const RUNS = { seed: 4, numRuns: 150 };
const card = fc.stringMatching(/^[3-5][1-9]{10,17}$/).map(withCheckDigit);
const cards = fc.array(card, { minLength: 1, maxLength: 12 });
const scraps = [
  '"',
  ',',
  ';',
  '\n',
  ' ',
  '{',
  '}',
  '[',
  ']',
  ':',
  '*',
  '=',
  'E+15',
  'id',
  'pan',
  'cvv',
  '123',
  VISA,
];

const WRITERS: ((numbers: string[]) => string)[] = [
  (numbers) => `id,pan\n${numbers.map((number, row) => `c${row},${number}\n`).join('')}`,
  (numbers) =>
    `pan;id\r\n${numbers.map((number, row) => `${number.replace(/.{4}\B/g, '$&-')};c${row}\r\n`).join('')}`,
  (numbers) => `[${numbers.map((number, row) => `{"id":"c${row}","pan":${number}}`).join()}]`,
  (numbers) => numbers.map((number, row) => `{"card":{"number":${number}},"id":"c${row}"}\n`).join(''),
];

test('every card comes back whole, in order and with its ID', async () => {
  const property = fc.asyncProperty(cards, fc.constantFrom(...WRITERS), async (numbers, write) => {
    expect((await read(write(numbers))).records).toMatchObject(
      numbers.map((digits, row) => ({ id: `c${row}`, value: { form: 'full', digits } })),
    );
  });
  await fc.assert(property, RUNS);
});

test('no mistyped digit gives a card to look up', () => {
  const property = fc.property(card, fc.nat(), fc.integer({ min: 1, max: 9 }), (number, at, step) => {
    const index = 1 + (at % (number.length - 1));
    const mistyped = number.slice(0, index) + ((Number(number[index]) + step) % 10) + number.slice(index + 1);
    expect(readCardValue(mistyped).value.form).toBe('none');
  });
  fc.assert(property, RUNS);
});

test('a spreadsheet never turns a card into another that is looked up', async () => {
  const damages = [
    (number: string) => number.slice(0, 15).padEnd(number.length, '0'),
    (number: string) => Number(number).toExponential(5).toUpperCase(),
    (number: string) => BigInt(Number(Number(number).toPrecision(6))).toString(),
  ];
  const property = fc.asyncProperty(cards, fc.constantFrom(...damages), async (numbers, damage) => {
    const { records } = await read(`pan\n${numbers.map(damage).join('\n')}\n'40128888****6782\n`);
    const wrong = records.filter(({ value }, row) => value.form === 'full' && value.digits !== numbers[row]);
    expect(wrong).toEqual([]);
  });
  await fc.assert(property, { ...RUNS, numRuns: 400 });
});

test('a line of rubbish loses no row around it, and is never skipped if it holds a card', async () => {
  const rubbish = fc.array(fc.constantFrom(...scraps.filter((scrap) => scrap !== '\n')), { maxLength: 6 });
  const property = fc.asyncProperty(rubbish, async (parts) => {
    // A line of the header's own names is a header.
    fc.pre(!(parts.includes('pan') && parts.includes('id')));
    const { rows } = await read(`id,pan\na,${VISA}\nb,${VISA}\nx,${parts.join('')}\nc,${VISA}\n`);
    expect(rows.toSpliced(2, 1)).toEqual([`a ${VISA}`, `b ${VISA}`, `c ${VISA}`]);
    expect(parts.includes(VISA) && rows[2]?.includes('no-card')).toBe(false);
  });
  await fc.assert(property, { ...RUNS, numRuns: 400 });
});

test('any text gives records or our own error, and shows no number outside a value', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...scraps), { maxLength: 30, size: 'max' }),
    async (parts) => {
      const shown = await read(parts.join('')).then(
        ({ list, notices }) => [list.columns, notices],
        (error: unknown) => {
          if (!(error instanceof UserError)) throw error;
          return [error.message, error.remedy, error.columns];
        },
      );
      expect(JSON.stringify(shown)).not.toContain(VISA.slice(0, 6));
    },
  );
  await fc.assert(property, { ...RUNS, numRuns: 500 });
});
