import { expect, test } from 'vitest';
import { luhnCheckDigit } from '../shared/card-numbers.ts';
import { holdsCardNumber, scrubCardNumbers } from './scrub.ts';

const GROUPS = ['4539', '5787', '6362', '1486'];

test.each(['', ' ', ' - ', '  ', '/', ':', ' | ', '\u200b', '\u00ad', '\u2060 ', '\u3164', '\t', ', '])(
  'a number whose groups are split by %j is withheld',
  (gap) => {
    expect(scrubCardNumbers(`Visa ${GROUPS.join(gap)} old`)).toBe('Visa [withheld] old');
    expect(holdsCardNumber(`on 25/01/2024 ${GROUPS.join(gap)} 123`)).toBe(true);
  },
);

test.each([
  '４５３９ ５７８７ ６３６２ １４８６',
  '4539 - 5787 - **** - 1486',
  GROUPS.join('').split('').join('\u200b'),
])('%j is withheld', (text) => expect(scrubCardNumbers(text)).toBe('[withheld]'));

test('dates, times and ports stay, though their digits pass the Luhn check', () => {
  for (const start of ['25/01/2024 10:30:4', '25/03/2024 - 30/04/202', '192.168.100.20:844']) {
    const text = start + luhnCheckDigit(start.replace(/\D/g, ''));
    expect(scrubCardNumbers(text)).toBe(text);
  }
});

test('long runs of digits and of separators are read to their end', () => {
  for (const filler of ['0 ', ' ', '0-', '*', `0${' '.repeat(500)}a`]) {
    const text = `0${filler.repeat(200_000 / filler.length)} and ${GROUPS.join('/')}`;
    expect(scrubCardNumbers(text).endsWith(' and [withheld]')).toBe(true);
  }
});
