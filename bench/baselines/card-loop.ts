// A plain script: reads, checks digits, keys each number, asks once a prefix and stores nothing. Prints how many are exposed.
import { createHmac, createSecretKey, randomBytes } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { finished } from 'node:stream/promises';
import { parse } from 'csv-parse';
import { Pool } from 'undici';
import { passesLuhn } from '../../src/shared/card-numbers.ts';
import { countExposed, INPUT, SERVICE } from './loop.ts';

const key = createSecretKey(randomBytes(32));
const keyed = (number: string): string => createHmac('sha256', key).update(number).digest('base64');
const prefixes = new Set<string>();
const cards = new Set<string>();

const parser = createReadStream(INPUT).pipe(parse({ from_line: 2 }));
parser.on('data', ([, number]: [string, string]) => {
  if (!passesLuhn(number)) return;
  prefixes.add(number.slice(0, 8));
  cards.add(keyed(number));
});
await finished(parser);

const pool = new Pool(SERVICE.url.origin);
await countExposed(prefixes, async (partialCardNumber) => {
  const body = JSON.stringify({ partialCardNumber });
  const reply = await pool.request({
    method: 'POST',
    path: '/v1/payment-card-exposures',
    headers: SERVICE.headers,
    body,
  });
  const numbers = (await reply.body.text()).match(/(?<="cardNumber":")\d+/g) ?? [];
  return [...new Set(numbers)].filter((number) => cards.has(keyed(number))).length;
});
await pool.close();
