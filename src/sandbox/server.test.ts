import { expect, test } from 'vitest';
import { SANDBOX_HEADER } from '../core/sources/http/api.ts';
import { prefixOf, sandboxWith, sha256 } from '../core/sources/service/client/testing/rig.ts';
import { passesLuhn } from '../shared/card-numbers.ts';
import { exposureId } from './invented/exposures.ts';
import { type SandboxOptions, startSandbox } from './server.ts';

async function start(options?: SandboxOptions) {
  const sandbox = await sandboxWith(options);
  const ask = (path: string, body?: unknown, authorization = `basic ${btoa('sandbox-key:sandbox-secret')}`) =>
    fetch(`${sandbox.account.baseUrl}/v1/${path}`, {
      headers: { authorization },
      ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
    });
  return { sandbox, ask, read: async (path: string, body?: unknown) => (await ask(path, body)).json() };
}

test.each(['', `Basic ${btoa('sandbox-key:wrong')}`, 'Bearer x'])(
  'refuses the authorisation %j',
  async (header) => {
    const reply = await (await start()).ask('breach-monitoring-for-domains', undefined, header);
    expect([reply.status, reply.headers.get(SANDBOX_HEADER)]).toEqual([401, '1']);
  },
);

test.each([
  ['passwords', { partialSHA256: '0123456789' }, 404],
  ['passwords', { partialSHA256: '5E884898DA' }, 200],
  ['passwords', { partialSHA256: '5e88489' }, 400],
  ['passwords', null, 400],
  ['passwords', 'x'.repeat(70_000), 413],
  ['passwords', undefined, 405],
  ['payment-card-exposures', { partialCardNumber: 42_424_242 }, 400],
  ['payment-card-exposures', { partialCardNumber: '42424242', includeRawMatchSource: 1 }, 400],
  ['exposures-for-usernames', undefined, 400],
  [`exposures-for-usernames?${'usernames=a&'.repeat(50)}`, undefined, 200],
  [`exposures-for-usernames?${'usernames=a&'.repeat(51)}`, undefined, 400],
  ['exposures-for-usernames?usernames=a&startDate=May', undefined, 400],
  ['exposures-for-usernames?usernames=a&includeExposureDetails=true', undefined, 400],
  ['breach-monitoring-for-domains?pageSize=0', undefined, 400],
  ['breach-monitoring-for-domains?pagingToken=x', undefined, 400],
  ['exposure-details', undefined, 400],
  [`exposure-details?id=${exposureId('withdrawn')}`, undefined, 404],
  [`exposure-details?id=${exposureId('stealer')}`, undefined, 200],
  ['elsewhere', undefined, 404],
])('status of request %#', async (path, body, status) => {
  expect((await (await start()).ask(path, body)).status).toBe(status);
});

test('lists a decoy before each password, and only a decoy for a near miss', async () => {
  const { read } = await start({
    data: { passwords: [{ password: 'né', revealedInExposure: false }], nearMisses: ['x'] },
  });
  const { candidates } = await read('passwords', { partialSHA256: prefixOf('né') });
  expect(candidates.slice(1)).toEqual([
    { sha256: sha256('né'), revealedInExposure: false, exposureCount: 0 },
  ]);
  const missed = await read('passwords', { partialSHA256: prefixOf('x') });
  expect(missed.candidates.map((candidate) => candidate.sha256 === sha256('x'))).toEqual([false]);
});

test('answers for addresses by name or hash, within dates, with or without details', async () => {
  const exposures = [
    { id: 'old', date: '2012-01-01T00:00:00.000Z', dateAdded: '2020-01-01T00:00:00.000Z' },
    { id: 'undated', date: null, dateAdded: '2023-01-01T00:00:00.000Z' },
  ];
  const { read } = await start({
    data: { exposures, addresses: [{ address: 'ann@firm.example', exposureIds: ['old', 'undated'] }] },
  });
  const ann = `exposures-for-usernames?usernames=${sha256('ann@firm.example')}`;
  expect(await read(`${ann}&usernames=Ann@Firm.example&usernames=bob@firm.example`)).toEqual([
    { usernameHash: sha256('ann@firm.example'), count: 2, exposures: ['old', 'undated'] },
    { username: 'Ann@Firm.example', count: 2, exposures: ['old', 'undated'] },
    { username: 'bob@firm.example', count: 0, exposures: [] },
  ]);
  expect(await read(`${ann}&startDate=2020-01-01`)).toMatchObject([{ count: 1, exposures: ['undated'] }]);
  expect(await read(`${ann}&endDate=2020-01-01T00:01&includeExposureDetails=1`)).toMatchObject([
    { exposures: [exposures[0]] },
  ]);
});

test('pages and filters domains, and shows webhooks on request', async () => {
  const { read } = await start();
  const list = (query: string) => read(`breach-monitoring-for-domains?${query}`);
  const first = await list('pageSize=3');
  const second = await list(`pageSize=3&pagingToken=${first.pagingToken}`);
  expect({ ...second, domains: [...first.domains, ...second.domains] }).toEqual(await list(''));
  expect((await list('customData=roastery')).count).toBe(2);
  expect(await list('domain=larkfieldshop.example')).toEqual({ count: 0, domains: [] });
  expect((await list('domain=LARKFIELD.example')).domains).toEqual([
    { domain: 'larkfield.example', customData: 'head-office' },
  ]);
  expect((await list('includeWebhookInfo=true')).domains[0].webhookURL).toMatch(/^https:/);
});

test("returns other people's cards with a known one, and source text on request", async () => {
  const { sandbox, read } = await start();
  sandbox.addData({ cards: ['4111111111111111'] });
  const { cardsFound } = await read('payment-card-exposures', { partialCardNumber: '41111111' });
  expect(
    cardsFound.filter(({ cardNumber }) => /^41111111\d{8}$/.test(cardNumber) && passesLuhn(cardNumber)),
  ).toHaveLength(21);
  expect(cardsFound.at(-1)).toEqual({
    cardNumber: '4111111111111111',
    exposures: [{ exposureID: exposureId('skimmer') }],
  });
  const raw = await read('payment-card-exposures', {
    partialCardNumber: '41111111',
    includeRawMatchSource: true,
  });
  expect(raw.cardsFound.at(-1).rawMatchSource).toContain('4111111111111111');
});

test('the same seed gives the same faults', async () => {
  const { sandbox, ask } = await start();
  async function statuses(seed: number) {
    sandbox.setFaults({ seed, rates: { 500: 0.3, 429: 0.3 } });
    const seen = [];
    while (seen.length < 20) seen.push((await ask('exposure-details?id=x')).status);
    return seen;
  }
  const seen = await statuses(5);
  expect(new Set(seen)).toEqual(new Set([404, 429, 500]));
  expect(await statuses(5)).toEqual(seen);
  expect(await statuses(6)).not.toEqual(seen);
});

test('a port in use is explained', async () => {
  const { sandbox } = await start();
  await expect(startSandbox({ port: sandbox.port })).rejects.toThrow('another program is using it');
});
