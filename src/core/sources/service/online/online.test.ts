import { expect, test } from 'vitest';
import { clock, harness } from '../../../testing/harness.ts';
import { card } from '../../../testing/inputs.ts';

const ADDRESS = 'a@firm.example';
const CARDS = `id,card_number\nc1,${card(1)}`;
const data = {
  cards: [{ cardNumber: card(1), exposureIds: ['leak'] }],
  addresses: [{ address: ADDRESS, exposureIds: ['leak'] }],
  exposures: [{ id: 'leak', title: 'First title' }],
};

test('details are reused for 30 days, and a refresh does not change an old audit', async () => {
  const time = clock();
  await using h = await harness({ now: time.now, sandbox: { data } });
  const title = ({ id }: { id: string }) => h.engine.queries.auditExposures({ id })[0]!.record!.title;
  const first = await h.audit('cards', CARDS);
  h.sandbox.addData({ exposures: [{ id: 'leak', title: 'Second title' }] });

  time.addDays(29);
  expect(title(await h.audit('cards', CARDS))).toBe('First title');
  expect(h.requestsTo('/exposure-details')).toHaveLength(1);
  time.addDays(1);
  expect(title(await h.audit('cards', CARDS))).toBe('Second title');
  expect(title(first)).toBe('First title');
});

test('an old copy serves offline, with its age', async () => {
  const time = clock('2026-03-01T12:00:00Z');
  await using h = await harness({ now: time.now, sandbox: { data } });
  await h.engine.fetchExposure(h.access, 'leak');
  time.addDays(400);
  expect(await h.engine.fetchExposure({ account: null }, 'leak')).toMatchObject({
    record: { title: 'First title' },
    fetchedAt: '2026-03-01T12:00:00.000Z',
    stale: true,
  });
});

test("the sandbox's records never describe a real audit", async () => {
  await using h = await harness({ sandbox: { data } });
  await using demo = await harness({
    sandbox: { marked: true, data: { ...data, exposures: [{ id: 'leak', title: 'Invented' }] } },
  });
  expect((await h.audit('emails', ADDRESS, {}, demo.access)).demo).toBe(true);
  const { id } = await h.audit('emails', ADDRESS);
  expect(h.engine.queries.auditExposures({ id })[0]!.record!.title).toBe('First title');
  expect(h.engine.queries.trend({ id })).toHaveLength(1);
});

test('every page of domains is listed, and of a webhook only its host', async () => {
  const domains = Array.from({ length: 2100 }, (_, index) => ({
    domain: `d${index}.example`,
    customData: 'many',
    webhookURL: 'https://hooks.example/in/TOKEN?key=TOKEN',
  }));
  await using h = await harness({ sandbox: { data: { domains } } });
  const listing = await h.engine.listDomains(h.access, { customData: 'many', webhooks: true });
  expect(listing.domains.map(({ domain }) => domain)).toEqual(domains.map(({ domain }) => domain));
  expect(listing.domains[0]!.webhookHost).toBe('hooks.example');
  expect(JSON.stringify(listing)).not.toContain('TOKEN');
  expect(h.engine.queries.savedDomains({ demo: false })).toBeNull();
});

test('a listing that does not ask about webhooks keeps the saved ones', async () => {
  const domains = [{ domain: 'hooked.example', webhookURL: 'https://hooks.example/in' }];
  await using h = await harness({ sandbox: { data: { domains } } });
  await h.engine.listDomains(h.access, { webhooks: true });
  await h.engine.listDomains(h.access, {});
  expect(h.engine.queries.savedDomains({ demo: false })!.domains).toContainEqual(
    expect.objectContaining({ domain: 'hooked.example', webhookHost: 'hooks.example' }),
  );
});

test('a 404 for domains means none, but only from a service that works', async () => {
  let broken = /domains/;
  await using h = await harness({
    sandbox: { extraRoute: ({ url }) => (broken.test(url) ? { status: 404 } : undefined) },
  });
  expect(await h.engine.listDomains(h.access, {})).toMatchObject({ domains: [], saved: false });
  expect(await h.engine.checkDomain(h.access, 'firm.example')).toMatchObject({ monitored: false });
  broken = /./;
  await expect(h.engine.listDomains(h.access, {})).rejects.toMatchObject({ code: 'unconfirmed' });
});

test.for([{ count: 1 }, { count: 1, domains: [] }])('%j for one domain means monitored', async (body) => {
  await using h = await harness({ sandbox: { extraRoute: () => ({ status: 200, body }) } });
  expect(await h.engine.checkDomain(h.access, 'firm.example')).toMatchObject({ monitored: true });
});

test('a repeated paging token is an error, and the last whole listing stays', async () => {
  let loops = false;
  const page = { status: 200, body: { count: 1, pagingToken: 'again', domains: ['loop.example'] } };
  await using h = await harness({ sandbox: { extraRoute: () => (loops ? page : undefined) } });
  const { domains } = await h.engine.listDomains(h.access, {});
  loops = true;
  await expect(h.engine.listDomains(h.access, {})).rejects.toMatchObject({ code: 'paging-loop' });
  expect(h.engine.queries.savedDomains({ demo: false })?.domains).toEqual(domains);
});

test("coverage names the organisation's own domains, and does not guess without a listing", async () => {
  await using h = await harness({ sandbox: { data: { ...data, domains: ['Firm.example'] } } });
  const { id } = await h.audit('emails', `${ADDRESS}\nb@firm.example\nc@branch.example\nd@gmail.com`);
  const coverage = () => h.engine.queries.domainCoverage({ id }).domains;
  expect(coverage().map(({ monitored }) => monitored)).toEqual([null, null]);
  await h.engine.listDomains(h.access, {});
  expect(coverage()).toEqual([
    { domain: 'firm.example', addresses: 2, exposed: 1, monitored: true },
    { domain: 'branch.example', addresses: 1, exposed: 0, monitored: false },
  ]);
});
