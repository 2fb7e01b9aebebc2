import { appendFileSync, writeFileSync } from 'node:fs';
import { luhnCheckDigit } from '../../src/shared/card-numbers.ts';

const CARD_PREFIXES = 2000;
const EXPOSED_ONE_IN = 997;
const ROWS_PER_WRITE = 10_000;

export interface CardFile {
  path: string;
  rows: number;
  /** Those to plant in the service. */
  exposed: string[];
}

/** Steps through the prefixes and account numbers by primes, so that no number repeats and none are in order. */
function cardNumber(row: number): string {
  const prefix = (row % 2 === 0 ? 45_100_000 : 53_200_000) + ((row * 7919) % CARD_PREFIXES);
  const body = `${prefix}${String((row * 6_700_417) % 1e7).padStart(7, '0')}`;
  return body + luhnCheckDigit(body);
}

/** A merchant's CSV of cards on file, spread over 2,000 prefixes. */
export function writeCards(path: string, rows: number): CardFile {
  const exposed: string[] = [];
  writeFileSync(path, 'customer_id,card_number,expiry\n');
  for (let row = 0; row < rows;) {
    let text = '';
    for (const end = Math.min(rows, row + ROWS_PER_WRITE); row < end; row++) {
      const number = cardNumber(row);
      if (row % EXPOSED_ONE_IN === 0) exposed.push(number);
      text += `${customerId(row)},${number},${String(1 + (row % 12)).padStart(2, '0')}/2039\n`;
    }
    appendFileSync(path, text);
  }
  return { path, rows, exposed };
}

export function customerId(row: number): string {
  return `CUS-${1_000_000 + row}`;
}
