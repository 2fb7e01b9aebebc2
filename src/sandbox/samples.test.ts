import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addressHash, createSandboxStore } from './data.ts';
import { sampleAddresses } from '../../scripts/sample-files/addresses.ts';
import { sampleCards } from '../../scripts/sample-files/cards.ts';
import { sampleVault } from '../../scripts/sample-files/vault.ts';
import { sampleFile } from './samples.ts';

const store = createSandboxStore();

test.each([
  ['vault', sampleVault],
  ['cards', sampleCards],
  ['emails', sampleAddresses],
] as const)('the committed %s sample is what scripts/make-samples.ts writes', (kind, make) => {
  expect(readFileSync(sampleFile(kind).path, 'utf8')).toBe(make());
});

test('every site and address is on a reserved domain, or one that its provider cannot issue', () => {
  const text = sampleVault() + sampleAddresses();
  const named = text.match(/https?:\/\/[\w.-]+|[\w.-]+@[a-z-]+\.[a-z]+/g)!;
  expect(new Set(named.filter((name) => !name.endsWith('.example')))).toEqual(
    new Set(['invented_chloe@gmail.com', 'invented_daniel@gmail.com']),
  );
});

test("some logins were in their own site's breach after the password last changed", () => {
  const stale = JSON.parse(sampleVault()).items.filter(({ login, passwordHistory }) =>
    store.addressExposureIds(addressHash(login?.username ?? '')).some((id) => {
      const exposure = store.exposure(id);
      return (
        exposure &&
        login.uris[0]?.uri.includes(exposure.title) &&
        exposure.date! > passwordHistory[0].lastUsedDate
      );
    }),
  );
  expect(stale.map(({ name }) => name.split(' ')[0])).toEqual([
    'Boxandtwine',
    'Mailheron',
    'Parcelwren',
    'Roastersforum',
    'Tallybrook',
  ]);
});

test('the sandbox knows 15 of the sample cards in full, and the ends of 3 truncated ones', () => {
  const numbers = sampleCards().match(/(?<=,)\d{8}[\d*]{7,8}/g)!;
  const matched = numbers.filter((number) =>
    store
      .cards(number.slice(0, 8))
      .some(({ cardNumber }) => new RegExp(number.replaceAll('*', '.')).test(cardNumber)),
  );
  expect(matched).toHaveLength(18);
  expect(matched.filter((number) => number.includes('*'))).toHaveLength(3);
});
