import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import type { AuditSummary } from '../../../shared/audits.ts';
import { clock, harness, type Harness } from '../../testing/harness.ts';
import { card, logins, strong, vault } from '../../testing/inputs.ts';
import { requestsThisMonth } from './usage.ts';

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);
const ids = (count: number, name = 'e') => upTo(count).map((index) => `${name}${index}`);
const records = (all: string[]) => all.map((id) => ({ id, title: id }));
const cardFile = (cards: string[]) =>
  ['id,card_number', ...cards.map((number, index) => `c${index},${number}`)].join('\n');
const asked = (url: string) => new URL(url, 'http://127.0.0.1').searchParams.getAll('usernames');
const undescribed = (h: Harness, id: string) =>
  h.engine.queries.auditExposures({ id }).filter(({ record }) => !record);
const preview = async (h: Harness, kind, content: string) =>
  (await h.engine.open({ kind, files: [{ path: h.file(kind, content) }] }, h.access)).preview({});

const ADDRESSES = upTo(200).map((index) => `p${index}@firm.example`);
const ADDRESS_DATA = {
  addresses: ADDRESSES.map((address, index) => ({ address, exposureIds: ids(4, `e${index}-`) })),
  exposures: upTo(200).flatMap((index) => records(ids(4, `e${index}-`))),
};

test('200 addresses in 800 exposures take the 4 requests that the preview promised', async () => {
  await using h = await harness({ sandbox: { data: ADDRESS_DATA } });
  expect(await preview(h, 'emails', ADDRESSES.join('\n'))).toMatchObject({
    requests: 4,
    outgoing: { probes: 0, exposureIds: 0 },
  });
  const { id, notices } = await h.audit('emails', ADDRESSES.join('\n'));
  expect(h.sandbox.requests).toHaveLength(4);
  expect(h.engine.queries.auditExposures({ id }).filter(({ record }) => record)).toHaveLength(800);
  expect(notices.map(({ code }) => code)).not.toContain('details-missing');
});

test('a batch whose reply is too large is halved, and one such address is asked without details', async () => {
  const huge = hash('sha256', ADDRESSES[7]!);
  const tooLarge = { status: 200, headers: { 'content-length': '99000000' }, body: [] };
  await using h = await harness({
    sandbox: {
      data: ADDRESS_DATA,
      extraRoute: ({ url }) => (url.includes('Details=1') && url.includes(huge) ? tooLarge : undefined),
    },
  });
  const audit = await h.audit('emails', ADDRESSES.slice(0, 32).join('\n'));
  expect(audit).toMatchObject({ status: 'complete', totals: { items: { email: { exposed: 32 } } } });
  const sizes = h.sandbox.requests
    .filter(({ url }) => url.includes(huge))
    .map(({ url }) => asked(url).length);
  expect(sizes).toEqual([32, 16, 8, 4, 2, 1, 1]);
  expect(h.requestsTo('/exposure-details')).toHaveLength(4);
  expect(undescribed(h, audit.id)).toEqual([]);
});

test("cards' details keep to the preview's bound, and the audit says which it lacks", async () => {
  const data = { cards: [{ cardNumber: card(1), exposureIds: ids(45) }], exposures: records(ids(45)) };
  await using h = await harness({ sandbox: { data } });
  const content = cardFile([card(1), card(2)]);
  expect((await preview(h, 'cards', content)).outgoing.exposureIds).toBe(40);
  const { id, notices } = await h.audit('cards', content);
  expect(h.requestsTo('/exposure-details')).toHaveLength(40);
  expect(notices).toContainEqual({ code: 'details-missing', text: expect.stringContaining('5 exposures') });
  expect((await h.engine.resume(id, null, h.access)).notices.map(({ code }) => code)).not.toContain(
    'details-missing',
  );
  expect(undescribed(h, id)).toEqual([]);
});

test('a withdrawn exposure is not missing, but one that could not be fetched is, and resuming asks for both', async () => {
  let isBroken = true;
  await using h = await harness({
    sandbox: {
      data: {
        cards: [{ cardNumber: card(1), exposureIds: ['gone', 'kept', 'slow'] }],
        exposures: records(['kept', 'slow']),
      },
      extraRoute: ({ url }) => (isBroken && url.endsWith('id=slow') ? { status: 400 } : undefined),
    },
  });
  const about = ({ notices }: AuditSummary) => notices.filter(({ code }) => code.startsWith('details-'));
  const withdrawn = { code: 'details-withdrawn', text: expect.stringMatching(/^(?!.*resum).* 1 exposure /i) };
  const audit = await h.audit('cards', cardFile([card(1)]));
  expect(about(audit)).toEqual([
    { code: 'details-missing', text: expect.stringContaining(' 1 exposure ') },
    withdrawn,
  ]);

  isBroken = false;
  await h.engine.resume(audit.id, null, h.access);
  expect(about(h.engine.queries.audit({ id: audit.id }))).toEqual([withdrawn]);
  h.sandbox.addData({ exposures: records(['gone']) });
  expect(about(await h.engine.resume(audit.id, null, h.access))).toEqual([]);
});

test('look-ups leave in order of hash or prefix', async () => {
  await using h = await harness();
  await h.audit('vault', vault(logins(30)), { concurrency: 1 });
  await h.audit('emails', ADDRESSES.join('\n'), { concurrency: 1 });
  await h.audit('cards', cardFile(['55000000', '40000000', '45000000'].map((prefix) => card(1, prefix))), {
    concurrency: 1,
  });
  const famous = hash('sha256', 'password').slice(0, 10);
  for (const sent of [
    h
      .requestsTo('/passwords')
      .map(({ body }) => body)
      .filter((body) => !body.includes(famous)),
    h.requestsTo('/exposures-for-usernames').flatMap(({ url }) => asked(url)),
    h.requestsTo('/payment-card-exposures').map(({ body }) => body),
  ]) {
    expect(sent.length).toBeGreaterThan(2);
    expect(sent).toEqual(sent.toSorted());
  }
});

test.for([3, 20, 130])(
  'a limit of %i is kept, wastes only probes, and resuming finishes',
  async (maxRequests) => {
    await using h = await harness({ sandbox: { data: { passwords: [strong(5)] } } });
    const audit = await h.audit('vault', vault(logins(150)), { maxRequests });
    expect(audit).toMatchObject({ status: 'incomplete', stopReason: 'request-limit', maxRequests });
    expect(h.sandbox.requests).toHaveLength(maxRequests);
    expect(audit.sent.passwordPrefixes + audit.sent.probes).toBe(maxRequests);
    // The very last request may be a look-up that no probe can follow.
    expect(150 - audit.totals.pending).toBeGreaterThanOrEqual(Math.max(1, audit.sent.passwordPrefixes - 1));

    await h.engine.resume(audit.id, null, h.access, { maxRequests: 5 });
    expect(h.sandbox.requests).toHaveLength(maxRequests + 5);
    expect(await h.engine.resume(audit.id, null, h.access)).toMatchObject({
      status: 'complete',
      totals: { items: { password: { exposed: 1, 'not-found': 149 } } },
    });
  },
);

test("the preview's most is enough, and a re-check takes a limit of its own", async () => {
  await using h = await harness();
  const { requests, outgoing } = await preview(h, 'vault', vault(logins(300)));
  const audit = await h.audit('vault', vault(logins(300)), {
    maxRequests: requests + outgoing.probes,
    keep: true,
  });
  expect(audit.status).toBe('complete');
  h.sandbox.requests.length = 0;
  expect((await h.engine.recheck(audit.id, h.access, { maxRequests: 10 })).stopReason).toBe('request-limit');
  expect(h.sandbox.requests).toHaveLength(10);
});

test('a limit that cuts off only details leaves the audit incomplete', async () => {
  const data = { cards: [{ cardNumber: card(1), exposureIds: ids(5) }], exposures: records(ids(5)) };
  await using h = await harness({ sandbox: { data } });
  const audit = await h.audit('cards', cardFile([card(1)]), { maxRequests: 3 });
  expect(audit).toMatchObject({
    status: 'incomplete',
    stopReason: 'request-limit',
    finishWith: 'sealed',
    sent: { exposureIds: 2 },
  });
  expect((await h.engine.resume(audit.id, null, h.access, { maxRequests: 3 })).status).toBe('complete');
  expect(h.sandbox.requests).toHaveLength(6);
});

test("this month's count has every request, outlives the audit, and starts again each month", async () => {
  const time = clock('2026-03-30T12:00:00Z');
  await using h = await harness({ now: time.now, sandbox: { faults: { rates: { 500: 0.2 } } } });
  const count = (baseUrl = h.sandbox.account.baseUrl) => requestsThisMonth(h.folder, baseUrl, time.now());
  const { id } = await h.audit('vault', vault(logins(40)));
  await h.engine.testConnection(h.access);
  h.engine.queries.deleteAudit({ id });
  expect(count()).toBe(h.sandbox.requests.length);
  expect(count('https://other.example')).toBe(0);
  time.addDays(2);
  expect(count()).toBe(0);
});
