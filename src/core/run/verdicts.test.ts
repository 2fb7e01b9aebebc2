import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { harness } from '../testing/harness.ts';
import { card, strong, vault, verdicts } from '../testing/inputs.ts';

const sha256 = (text: string) => hash('sha256', text);

test('a password is judged on its whole hash, and the built-in list is a floor', async () => {
  await using h = await harness({
    sandbox: {
      data: {
        passwords: [strong(1), { password: strong(2), revealedInExposure: false }, 'dragon'],
        nearMisses: [strong(3)],
      },
    },
  });
  const titles = ['exposed', 'listed', 'near miss', 'absent'];
  const audit = await h.audit(
    'vault',
    vault([
      ...titles.map((title, index) => ({ title, password: strong(index + 1) })),
      { title: 'common and exposed', password: 'dragon' },
      { title: 'common only', password: 'mustang1' },
      { title: 'other case', password: strong(1).toUpperCase() },
      { title: 'trailing space', password: `${strong(1)} ` },
    ]),
  );
  expect(verdicts(audit)).toEqual({
    exposed: 'exposed',
    listed: 'dictionary',
    'near miss': 'not-found',
    absent: 'not-found',
    'common and exposed': 'exposed',
    'common only': 'dictionary',
    'other case': 'not-found',
    'trailing space': 'not-found',
  });
  expect(audit.items.map(({ source }) => source).slice(4, 6)).toEqual(['service', 'built-in']);
});

test('a shared password is asked about once, and the same login saved twice is not reuse', async () => {
  await using h = await harness({ sandbox: { data: { passwords: [strong(1)] } } });
  const login = { username: 'ops', url: 'https://twice.example/login', password: strong(2) };
  const { items } = await h.audit(
    'vault',
    vault([
      { title: 'A', password: strong(1) },
      { title: 'B', password: strong(1) },
      { title: 'Twice', ...login },
      { title: 'Twice again', ...login },
    ]),
  );
  expect(items.map(({ findings }) => findings)).toEqual([['reused'], ['reused'], [], []]);
  const asked = h.requestsTo('/passwords').map(({ body }): string => JSON.parse(body).partialSHA256);
  expect(asked.filter((prefix) => !sha256('password').startsWith(prefix)).toSorted()).toEqual(
    [1, 2].map((seed) => sha256(strong(seed)).slice(0, 10)).toSorted(),
  );
});

test('the local checks need no network', async () => {
  await using h = await harness();
  const { items, status } = await h.audit(
    'vault',
    vault([
      { title: 'Keys', password: 'zxcvbnm,./' },
      { title: 'Fennwick portal', password: 'fennwick1' },
      { title: 'Plain', password: strong(1), url: 'http://plain.example/login' },
      { title: 'Old', password: `${strong(2)}2024` },
      { title: 'New', password: `${strong(2)}2025` },
    ]),
    { offline: true },
  );
  expect(status).toBe('incomplete');
  expect(items.map(({ findings, password }) => [findings, password?.weakness])).toEqual([
    [['weak'], 'keyboard'],
    [['weak'], 'own-details'],
    [['insecure-url'], null],
    [['similar'], null],
    [['similar'], null],
  ]);
  expect(new Set(items.map(({ verdict, reason }) => `${verdict} ${reason}`))).toEqual(
    new Set(['not-checked offline']),
  );
  expect(h.sandbox.requests).toEqual([]);
});

test('a field that holds a password or a card number is withheld, and the row stands in', async () => {
  await using h = await harness();
  const { id } = await h.audit(
    'vault',
    vault([
      { title: `Router (${strong(1)})`, password: strong(1), url: `https://r.example/?key=${strong(9)}` },
      { title: `Pays with ${card(1)}`, password: strong(2), username: strong(1) },
    ]),
  );
  const entries = h.engine.queries
    .tableRows({ id, sort: 'row' })
    .rows.map((line) => 'row' in line && line.row.entry);
  expect(entries).toMatchObject([
    { title: 'Row 1', site: 'https://r.example' },
    { title: 'Row 2', username: '' },
  ]);
});

test('addresses go 50 to a request and are matched by hash, whatever the order of the reply', async () => {
  const addresses = Array.from({ length: 120 }, (_, index) => `person${index}@firm.example`);
  const [exposed, unanswered] = [sha256(addresses[3]!), sha256(addresses[70]!)];
  await using h = await harness({
    sandbox: {
      extraRoute({ url }) {
        const asked = new URL(url, 'http://127.0.0.1').searchParams.getAll('usernames');
        if (asked.length === 0) return undefined;
        const entries = asked
          .filter((username) => username !== unanswered)
          .map((username) => {
            const exposures = username === exposed ? ['lost-record'] : [];
            return { username, count: exposures.length, exposures };
          });
        return { status: 200, body: entries.toReversed() };
      },
    },
  });
  const audit = await h.audit('emails', addresses.join('\n').toUpperCase());
  expect(h.requestsTo('/exposures-for-usernames')).toHaveLength(3);
  expect(audit.status).toBe('incomplete');
  expect(audit.items.filter(({ verdict }) => verdict !== 'not-found')).toMatchObject([
    { row: 4, verdict: 'exposed', exposureIds: ['lost-record'] },
    { row: 71, verdict: 'not-checked', reason: 'no-answer' },
  ]);
  expect(h.engine.queries.auditExposures({ id: audit.id })).toMatchObject([
    { id: 'lost-record', record: null },
  ]);
});

test("a truncated card is at most possible, and other people's exposures are not fetched", async () => {
  const cards = [
    { cardNumber: card(1), exposureIds: ['ours'] },
    { cardNumber: card(777), exposureIds: ['theirs'] },
  ];
  const data = { cards, exposures: [{ id: 'ours' }, { id: 'theirs' }], otherCardsPerPrefix: 0 };
  await using h = await harness({ sandbox: { data } });
  const truncated = (number: string) => `${number.slice(0, 8)}****${number.slice(-4)}`;
  const rows = [card(1), truncated(card(1)), card(2), truncated(card(2)), card(2)];
  const { items } = await h.audit(
    'cards',
    ['id,card_number', ...rows.map((number, index) => `c${index},${number}`)].join('\n'),
  );
  expect(items.map(({ verdict, findings }) => [verdict, ...findings].join())).toEqual([
    'exposed',
    'possible',
    'not-found,duplicate',
    'not-found',
    'not-found,duplicate',
  ]);
  expect(items[1]!.card!.coincidence).toBeCloseTo(2 / 10_000, 6);
  expect(h.requestsTo('/payment-card-exposures').map(({ body }) => body)).toEqual([
    '{"partialCardNumber":"45320151"}',
  ]);
  expect(h.requestsTo('/exposure-details').map(({ url }) => url)).toEqual(['/v1/exposure-details?id=ours']);
});

test('a card 404 counts only after a 200 from the card endpoint itself', async () => {
  await using h = await harness({
    sandbox: { extraRoute: ({ url }) => (url.includes('card') ? { status: 404, body: {} } : undefined) },
  });
  const item = { id: 'c', type: 3, name: 'Company card', card: { number: card(1) } };
  const audit = await h.audit('vault', vault([{ title: 'Login', password: strong(1) }], [item]));
  expect(verdicts(audit)).toEqual({ Login: 'not-found', 'Company card': 'not-checked' });
  expect(audit).toMatchObject({ status: 'incomplete', stopReason: 'unconfirmed' });
});

test.for([0, 1, 2])('a card whose prefix (%i of three) is never answered is not checked', async (failing) => {
  const prefixes = ['45320151', '45320152', '45320153'];
  await using h = await harness({
    sandbox: {
      extraRoute: ({ body }) => (body.includes(prefixes[failing]!) ? { status: 500, body: {} } : undefined),
    },
  });
  const rows = prefixes.map((prefix, index) => `c${index},${card(1, prefix)}`);
  const audit = await h.audit('cards', ['id,card_number', ...rows].join('\n'));
  expect(audit.items.map(({ verdict }) => verdict)).toEqual(
    prefixes.map((_, index) => (index === failing ? 'not-checked' : 'not-found')),
  );
  expect(audit.status).toBe('incomplete');
});

test('a lasting 403 stops its own endpoint and no other', async () => {
  await using h = await harness({ sandbox: { faults: { forbid: ['addresses'] } } });
  const audit = await h.audit(
    'vault',
    vault([{ title: 'Mail', username: 'a@firm.example', password: strong(1) }]),
  );
  expect(audit.items).toMatchObject([
    { kind: 'password', verdict: 'not-found' },
    { kind: 'email', verdict: 'not-checked', reason: 'forbidden' },
  ]);
});
