import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../../sandbox/random.ts';
import { harness, type Harness } from '../../../testing/harness.ts';
import { card, logins, strong, vault } from '../../../testing/inputs.ts';
import { PROBES } from '../client/service.ts';
import { PATIENT, serve } from '../client/testing/rig.ts';

const NOT_FOUND = { status: 404 };
const HEALS = { timing: { ...PATIENT, maxBackoffMs: 2 } };
const STAYS_BROKEN = { timing: { ...PATIENT, giveUpMs: 100 } };

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);
const cardAt = (index: number) => card(index, String(45_320_000 + index));
const cardFile = (cards: string[]) =>
  ['id,card_number', ...cards.map((number, index) => `c${index},${number}`)].join('\n');
const tally = ({ items }: Awaited<ReturnType<Harness['audit']>>) =>
  Object.fromEntries(
    [...Map.groupBy(items, ({ verdict }) => verdict)].map(([verdict, same]) => [verdict, same.length]),
  );

describe.each([
  { kind: 'vault' as const, content: vault(logins(200)), data: { passwords: upTo(200).map(strong) } },
  {
    kind: 'cards' as const,
    content: cardFile(upTo(200).map(cardAt)),
    data: { cards: upTo(200).map(cardAt) },
  },
])('200 exposed items of $kind', ({ kind, content, data }) => {
  const breaking = (isBroken: (request: number) => boolean) => {
    let seen = 0;
    return harness({ sandbox: { data, extraRoute: () => (isBroken(++seen) ? NOT_FOUND : undefined) } });
  };

  test.for([1, 21, 195])('stay pending when the route turns 404 at request %i', async (from) => {
    await using h = await breaking((request) => request >= from);
    const audit = await h.audit(kind, content, STAYS_BROKEN);
    expect(audit).toMatchObject({ status: 'incomplete', stopReason: 'unconfirmed' });
    expect(tally(audit)['not-found']).toBeUndefined();
    expect(tally(audit).exposed ?? 0).toBe(Math.max(0, from - (kind === 'vault' ? 2 : 1)));
  });

  test.for([1, 21, 195])('are all found when it breaks at request %i and heals', async (from) => {
    await using h = await breaking((request) => request >= from && request <= from + 100);
    const audit = await h.audit(kind, content, HEALS);
    expect([audit.status, tally(audit)]).toEqual(['complete', { exposed: 200 }]);
  });
});

test.for([1, 16, 128])(
  'in the order that the server saw, no more than 100 404s lie between proofs (concurrency %i)',
  async (concurrency) => {
    const random = seededRandom(concurrency);
    const later = (work: () => void) => (concurrency > 1 ? setTimeout(work, random() ** 4 * 30) : work());
    const famous = JSON.stringify({ candidates: [{ sha256: PROBES.passwordPrefix.padEnd(64, '0') }] });
    const gaps = [0];
    // Requests overtake each other on the way in, and replies on the way out.
    const { account } = await serve((request, response) =>
      request.once('data', (body) =>
        later(() => {
          const isProbe = body.includes(PROBES.passwordPrefix);
          gaps.push(isProbe ? 0 : gaps.pop()! + 1);
          later(() => response.writeHead(isProbe ? 200 : 404).end(isProbe ? famous : ''));
        }),
      ),
    );
    await using h = await harness();
    const audit = await h.audit(
      'vault',
      vault(logins(600)),
      { ...HEALS, concurrency },
      { ...h.access, account },
    );
    expect(tally(audit)).toEqual({ 'not-found': 600 });
    expect([gaps[0], gaps.at(-1)]).toEqual([0, 0]);
    expect(Math.max(...gaps)).toBeLessThanOrEqual(100);
    expect(audit.sent).toMatchObject({ passwordPrefixes: 600, probes: gaps.length - 1 });
    if (concurrency <= 16) expect(audit.sent.probes).toBeLessThanOrEqual(11);
  },
);

test.for([1, 2, 3])(
  'seeded spells of 404 among other faults clear no exposed password (%i)',
  async (seed) => {
    const data = { passwords: upTo(200).map((index) => strong(index * 3)) };
    const rates = { '404': 0.004, '500': 0.03, reset: 0.02 };
    await using h = await harness({ sandbox: { data, faults: { rates, seed } } });
    const { id } = await h.audit('vault', vault(logins(600)), HEALS);
    expect(h.sandbox.requests.length).toBeGreaterThan(700);
    h.sandbox.setFaults({});
    const { totals } = await h.engine.resume(id, null, h.access);
    expect(totals.items.password).toMatchObject({ exposed: 200, 'not-found': 400 });
  },
);

test('another endpoint proves nothing about passwords, and an empty list is no proof', async () => {
  await using h = await harness({
    sandbox: {
      extraRoute({ url, body }) {
        if (body.includes(PROBES.passwordPrefix)) return { status: 200, body: { candidates: [] } };
        return url.endsWith('/passwords') ? NOT_FOUND : undefined;
      },
    },
  });
  const audit = await h.audit(
    'vault',
    vault([{ title: 'Mail', username: 'a@firm.example', password: strong(1) }]),
  );
  expect(audit.items).toMatchObject([
    { kind: 'password', verdict: 'not-checked', reason: 'unconfirmed' },
    { kind: 'email', verdict: 'not-found' },
  ]);
});

test('a 404 for addresses never counts', async () => {
  let seen = 0;
  await using h = await harness({ sandbox: { extraRoute: () => (++seen === 2 ? NOT_FOUND : undefined) } });
  const list = upTo(150).map((index) => `p${index}@firm.example`);
  const audit = await h.audit('emails', list.join('\n'), { concurrency: 1 });
  expect(tally(audit)).toEqual({ 'not-found': 100, 'not-checked': 50 });
});

test('a service that says "no such card" with a 404 is confirmed by a prefix that it knows', async () => {
  await using h = await harness({
    sandbox: {
      data: { cards: [cardAt(150)] },
      extraRoute: ({ body }) => (body === '' || body.includes('45320150') ? undefined : NOT_FOUND),
    },
  });
  const audit = await h.audit('cards', cardFile(upTo(300).map(cardAt)), HEALS);
  expect([audit.status, tally(audit)]).toEqual(['complete', { exposed: 1, 'not-found': 299 }]);
});

test("an odd entry in a card reply keeps the match, and does not clear the prefix's other cards", async () => {
  let cardsFound = [{ cardNumber: '45320151XXXX1234' }, { cardNumber: card(1) }];
  await using h = await harness({ sandbox: { extraRoute: () => ({ status: 200, body: { cardsFound } }) } });
  const content = cardFile([card(1), card(2)]);
  const audit = await h.audit('cards', content);
  expect(audit.items).toMatchObject([
    { verdict: 'exposed' },
    { verdict: 'not-checked', reason: 'bad-reply' },
  ]);
  cardsFound = [];
  const { totals } = await h.engine.resume(
    audit.id,
    { files: [{ path: h.file('cards', content) }] },
    h.access,
  );
  expect(totals.items.card).toMatchObject({ exposed: 1, 'not-found': 1 });
});

test('a password with combining accents is also asked about composed, and is not reuse of that form', async () => {
  const composed = `${strong(1)}caf\u00e9`;
  await using h = await harness({ sandbox: { data: { passwords: [composed] } } });
  const forms = ['NFD', 'NFC'].map((form) => ({ title: form, password: composed.normalize(form) }));
  const { items } = await h.audit('vault', vault(forms));
  expect(items.map(({ verdict }) => verdict)).toEqual(['exposed', 'exposed']);
  expect(items.flatMap(({ findings }) => findings)).not.toContain('reused');
});
