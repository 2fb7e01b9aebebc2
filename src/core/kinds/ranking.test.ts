import { expect, test } from 'vitest';
import { clock, harness } from '../testing/harness.ts';
import { card, strong, vault } from '../testing/inputs.ts';

const exposures = [
  { id: 'malware', category: 'Malware', date: '2026-02-03T00:00:00.000Z' },
  { id: 'old-malware', category: 'Malware', date: '2014-02-03T00:00:00.000Z' },
  { id: 'recent', passwordType: 'Cleartext', date: '2026-02-03T00:00:00.000Z' },
  { id: 'old', date: '2013-10-04T00:00:00.000Z' },
];
const serving = (data: object) => harness({ now: clock().now, sandbox: { data: { exposures, ...data } } });

test("last month's malware log comes before an old breach, and the device before the password", async () => {
  const addresses = [['old'], ['recent', 'old-malware'], ['malware']].map((exposureIds, index) => ({
    address: `user${index}@firm.example`,
    exposureIds,
  }));
  await using h = await serving({ addresses, passwords: [strong(1)] });
  await h.audit('emails', addresses.map(({ address }) => address).join('\n'));
  const ranked = h.engine.results.rows('latest');
  expect(ranked.map(({ number, priority }) => [number, priority])).toEqual([
    [3, 'urgent'],
    [2, 'high'],
    [1, 'low'],
  ]);
  expect(ranked.map(({ remedies }) => remedies[0] === 'clean-device')).toEqual([true, true, false]);

  const entries = addresses.map(({ address }) => ({
    title: address,
    username: address,
    password: strong(address),
  }));
  h.sandbox.addData({ passwords: entries.map(({ password }) => password) });
  const { id } = await h.audit('vault', vault(entries));
  const rows = h.engine.results.rows(id).toSorted((first, second) => first.number - second.number);
  expect(rows.map(({ remedies }) => remedies.indexOf('clean-device'))).toEqual([-1, 0, 0]);
});

test('cards rank by recency and harm, and an expired one comes after even a possible match', async () => {
  const cards = ['malware', 'old', 'old', 'recent', 'malware'].map((id, index) => ({
    cardNumber: card(index * 1000),
    exposureIds: [id],
  }));
  await using h = await serving({ cards });
  const rows = cards.map(({ cardNumber }, index) => {
    const number = index === 1 ? `${cardNumber.slice(0, 8)}****${cardNumber.slice(-4)}` : cardNumber;
    return `${number},${index === 0 ? '01/20' : '01/35'}`;
  });
  const { id } = await h.audit('cards', ['card_number,expiry', ...rows].join('\n'));
  expect(h.engine.results.rows(id).map(({ number, priority }) => `${number} ${priority}`)).toEqual([
    '5 urgent',
    '4 urgent',
    '3 medium',
    '2 medium',
    '1 low',
  ]);
});

test("a security code in the merchant's file leaves a card the priority that its advice is for", async () => {
  await using h = await serving({ cards: [{ cardNumber: card(1), exposureIds: ['old'] }] });
  const { id } = await h.audit('cards', `id,pan,cvv\nA,${card(1)},588`);
  expect(h.engine.results.rows(id)).toMatchObject([
    { subject: 'file', priority: 'urgent' },
    {
      title: 'A',
      priority: 'medium',
      actions: expect.arrayContaining([expect.stringContaining('next in touch')]),
    },
  ]);
});
