import { exposedSampleCards, inventCardNumber, SAMPLE_PREFIXES } from '../../src/sandbox/invented/cards.ts';
import { pick, type Random, seededRandom } from '../../src/sandbox/random.ts';

const ROWS = 600;
const PLANS = ['Weekly 250 g', 'Fortnightly 500 g', 'Monthly 1 kg', 'Monthly 1 kg', 'Office 3 kg', 'Gift'];

function repeat(count: number, make: () => string): string[] {
  return Array.from({ length: count }, make);
}

function masked(number: string, leading: number): string {
  return number.slice(0, leading).padEnd(number.length - 4, '*') + number.slice(-4);
}

function cardColumn(random: Random): string[] {
  const fresh = (): string => inventCardNumber(random, pick(random, SAMPLE_PREFIXES));
  // The last few exposed cards are left out: the vault has one of them.
  const exposed = exposedSampleCards().map(({ cardNumber }) => cardNumber);
  const shared = repeat(4, fresh);
  const numbers = [
    ...exposed.slice(0, 15),
    ...exposed.slice(15, 18).map((number) => masked(number, 8)),
    ...repeat(14, () => masked(fresh(), 8)),
    ...repeat(6, () => masked(fresh(), 6)),
    ...shared,
    ...shared,
    ...repeat(5, () => ''),
    '4242424242424242',
    '5555555555554444',
  ];
  return [...numbers, ...repeat(ROWS - numbers.length, fresh)]
    .map((number) => ({ number, place: random() }))
    .toSorted((first, second) => first.place - second.place)
    .map(({ number }) => number);
}

/** The invented company's subscribers and their cards, as CSV. */
export function sampleCards(): string {
  const random = seededRandom(4);
  const expiries = new Map([['', '']]);
  let customer = 10_400;
  const rows = cardColumn(random).map((number) => {
    const month = String(1 + Math.floor(random() * 12)).padStart(2, '0');
    const year = pick(random, random() < 0.04 ? [2023, 2024] : [2029, 2030, 2031, 2032]);
    const expiry = expiries.get(number) ?? `${month}/${year}`;
    expiries.set(number, expiry);
    customer += 1 + Math.floor(random() * 6);
    return `CUS-${customer},${number},${expiry},${pick(random, PLANS)}\n`;
  });
  return `customer_id,card_number,expiry,plan\n${rows.join('')}`;
}
