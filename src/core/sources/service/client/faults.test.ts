import pMap from 'p-map';
import { describe, expect, test } from 'vitest';
import { FAULT_KINDS } from '../../../../sandbox/faults.ts';
import type { Service } from './service.ts';
import {
  connect,
  ending,
  lookUp,
  PATIENT,
  prefixes,
  prefixOf,
  QUICK_TO_GIVE_UP,
  sandboxWith,
  serve,
  sha256,
} from './testing/rig.ts';

const ADDRESS = [sha256('ann@firm.example')];

test('a 401 stops everything at once, even what is in flight', async () => {
  let requests = 0;
  const { account } = await serve((_, response) => {
    if (++requests === 8) response.writeHead(401).flushHeaders();
  });
  const service = connect(account, { timing: { replyMs: 3_600_000 } });
  expect(await lookUp(service, 100)).toEqual(['refused/service']);
  expect(await ending(service.domainPage({}))).toBe('refused/service');
  expect(requests).toBe(8);
});

describe('a dead service is given up on', () => {
  test.each([
    ['reset', 'unreachable'],
    ['500', 'service-fault'],
    ['torn', 'bad-reply'],
    ['oversized', 'bad-reply'],
    ['html', 'bad-reply'],
  ])('%s to everything, midway', async (kind, reason) => {
    const sandbox = await sandboxWith();
    const service = connect(sandbox.account, { timing: QUICK_TO_GIVE_UP, concurrency: 2 });
    expect(await lookUp(service, 5, 2)).toEqual(['answered']);
    sandbox.setFaults({ rates: { [kind]: 1 } });
    expect(await lookUp(service, 500, 2)).toEqual([`${reason}/service`]);
    expect(await ending(service.exposure('e1'))).toBe(`${reason}/service`);
  });

  test('refused connections from the start, without the long wait', async () => {
    const sandbox = await sandboxWith();
    await sandbox.close();
    const service = connect(sandbox.account, { timing: { noConnectionMs: 100, giveUpMs: 3_600_000 } });
    expect(await lookUp(service, 50)).toEqual(['unreachable/service']);
  });

  test.each(['never start', 'drip for ever'])('replies that %s', async (manner) => {
    const { account } = await serve((_, response) => {
      if (manner === 'never start') return;
      const drip = setInterval(() => response.write(' '), 20);
      response.on('close', () => clearInterval(drip));
    });
    const service = connect(account, { timing: { ...QUICK_TO_GIVE_UP, replyMs: 100 } });
    expect(await lookUp(service, 50)).toEqual(['unreachable/service']);
  });
});

test('a reply of no stated length is dropped once it passes 64 MB', async () => {
  let requests = 0;
  const { account } = await serve((_, response) => {
    if (++requests > 1) return void response.writeHead(404).end();
    response.write('{"candidates":[]}');
    response.end(Buffer.alloc(64 * 1024 * 1024, ' '));
  });
  const service = connect(account, { timing: { replyMs: 60_000, giveUpMs: 60_000 } });
  expect((await service.passwordCandidates('0123456789')).value).toBeNull();
});

test('an outage that ends in time loses nothing', async () => {
  const sandbox = await sandboxWith({ faults: { rates: { 500: 1 } } });
  const result = lookUp(connect(sandbox.account), 50);
  await expect.poll(() => sandbox.requests.length, { timeout: 50_000 }).toBeGreaterThan(300);
  sandbox.setFaults({});
  expect(await result).toEqual(['answered']);
});

test('a broken endpoint is lost alone, even when nothing else has been asked', async () => {
  const sandbox = await sandboxWith({
    extraRoute: ({ url }) => (url === '/v1/passwords' ? { status: 503 } : undefined),
  });
  // Long enough for a probe to be answered on a busy machine.
  const service = connect(sandbox.account, { timing: { ...PATIENT, giveUpMs: 3000 } });
  expect(await lookUp(service, 5000)).toContain('service-fault/endpoint');
  expect(service.probesSent()).toBeGreaterThan(1);
  expect(await ending(service.addressExposures(ADDRESS))).toBe('answered');
  expect(await ending(service.passwordCandidates('0123456789'))).toBe('service-fault/endpoint');
});

test('a match stands beside a candidate that cannot be read, and a miss does not', async () => {
  const candidates = [{ md5: 'x' }, { sha256: sha256('password') }];
  const sandbox = await sandboxWith({
    extraRoute: ({ url }) => (url === '/v1/passwords' ? { status: 200, body: { candidates } } : undefined),
  });
  const service = connect(sandbox.account);
  const prefix = prefixOf('password');
  const { value } = await service.passwordCandidates(prefix, [sha256('password')]);
  expect(value).toMatchObject([{ sha256: sha256('password') }]);
  const oneMissing = [sha256('password'), prefix.padEnd(64, '0')];
  expect(await ending(service.passwordCandidates(prefix, oneMissing))).toBe('bad-reply/request');
  expect(JSON.stringify(sandbox.requests)).not.toContain(sha256('password'));
});

test.each([
  [1, { status: 500 }, 'service-fault'],
  [8, { status: 400 }, 'service-fault'],
  [8, { status: 200, body: {} }, 'bad-reply'],
])('a prefix that always fails is lost alone (concurrency %d, %j)', async (concurrency, reply, reason) => {
  const bad = prefixOf('p3');
  const sandbox = await sandboxWith({ extraRoute: ({ body }) => (body.includes(bad) ? reply : undefined) });
  const service = connect(sandbox.account, { concurrency });
  const results = await pMap(prefixes(30), (prefix) => ending(service.passwordCandidates(prefix)), {
    concurrency,
  });
  expect(results).toEqual(Array(30).fill('answered').with(3, `${reason}/request`));
});

test('with 30% of replies faulty, every answer is the undisturbed one', async () => {
  const sandbox = await sandboxWith({ data: { passwords: ['p1', 'p50', 'p399'] } });
  const run = (service: Service) =>
    pMap(prefixes(400), (prefix) => service.passwordCandidates(prefix), { concurrency: 8 });
  const undisturbed = await run(connect(sandbox.account));
  // The client passes a 404 on as it is: the look-ups decide whether it counts.
  const kinds = FAULT_KINDS.filter((kind) => kind !== '404');
  sandbox.setFaults({
    seed: 7,
    rates: Object.fromEntries(kinds.map((kind) => [kind, 0.3 / kinds.length])),
  });
  expect(await run(connect(sandbox.account, { timing: { ...PATIENT, replyMs: 1000 } }))).toEqual(undisturbed);
  expect(sandbox.requests.length).toBeGreaterThan(900);
});

test('a limit on requests counts retries and probes', async () => {
  const sandbox = await sandboxWith({ faults: { rates: { 500: 1 } } });
  let counted = 0;
  const service = connect(sandbox.account, { maxRequests: 100, onRequest: () => counted++ });
  expect(await lookUp(service, 50)).toEqual(['request-limit/service']);
  await expect.poll(() => sandbox.requests.length).toBe(100);
  expect(counted).toBe(100);
});

describe('throttling', () => {
  test.each([0, 1])(
    'under a steady limit every look-up is answered (Retry-After: %d)',
    async (retryAfterSeconds) => {
      const sandbox = await sandboxWith({ faults: { rateLimit: 100, retryAfterSeconds } });
      expect(await lookUp(connect(sandbox.account, { timing: {} }), 300)).toEqual(['answered']);
      expect(sandbox.requests.length).toBeLessThan(600);
    },
  );

  test('Retry-After is cut to its bound, and endless 429s end the service', async () => {
    const sandbox = await sandboxWith({ faults: { rates: { 429: 1 }, retryAfterSeconds: 86_400 } });
    const service = connect(sandbox.account, {
      timing: { ...PATIENT, maxRetryAfterMs: 100, throttledMs: 300 },
    });
    expect(await lookUp(service, 50)).toEqual(['throttled/service']);
  });

  test.each([
    ['that says so', 'Rate limit exceeded', 0],
    ['that names a quota for each second', 'Quota exceeded: 10 requests per second', 0],
    ['that gives no cause, from an endpoint that has answered', undefined, 1],
  ])('a 403 %s is waited out like a 429', async (_, body, answeredFirst) => {
    let seen = 0;
    const sandbox = await sandboxWith({
      extraRoute: () => (++seen > answeredFirst && seen < 15 ? { status: 403, body } : undefined),
    });
    const service = connect(sandbox.account, { concurrency: 1, timing: { ...PATIENT, forbiddenMs: 1 } });
    expect(await lookUp(service, 3, 1)).toEqual(['answered']);
  });

  test.each([
    [402, undefined],
    [403, { error: 'Quota exceeded' }],
    [403, 'Monthly rate limit reached'],
  ])('a spent quota (%d, %j) stops everything at once', async (status, body) => {
    const sandbox = await sandboxWith({ extraRoute: () => ({ status, body }) });
    const service = connect(sandbox.account);
    expect(await lookUp(service, 500)).toEqual(['quota/service']);
    expect(await ending(service.addressExposures(ADDRESS))).toBe('quota/service');
    expect(sandbox.requests.length).toBeLessThanOrEqual(8);
  });

  test('a lasting 403 stops that endpoint alone', async () => {
    const sandbox = await sandboxWith({ faults: { forbid: ['passwords'] } });
    const service = connect(sandbox.account, { timing: { ...PATIENT, forbiddenMs: 200 } });
    expect(await lookUp(service, 500)).toEqual(['forbidden/endpoint']);
    expect(await ending(service.addressExposures(ADDRESS))).toBe('answered');
    expect(sandbox.requests.length).toBeLessThan(500);
  });
});
