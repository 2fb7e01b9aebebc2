import { expect, test } from 'vitest';
import {
  connect,
  ending,
  endings,
  lookUp,
  prefixes,
  prefixOf,
  sandboxWith,
  serve,
  sha256,
} from './testing/rig.ts';

const ANN = sha256('ann@firm.example');

test('sends what the specification says, and nothing else', async () => {
  const sandbox = await sandboxWith();
  const service = connect({ ...sandbox.account, baseUrl: `${sandbox.account.baseUrl}/v1/` });
  await service.passwordCandidates('5E884898DA');
  await service.exposedCards('42424242');
  await service.exposedCards('42424242', { includeRawMatchSource: true });
  await service.addressExposures([ANN, ANN]);
  await service.addressExposures([ANN], {
    since: '2020-01-01',
    until: '2021-01-01T00:00+01:00',
    includeExposureDetails: true,
  });
  await service.domainPage({});
  await service.domainPage({ customData: 'a&b c', pageSize: 2, includeWebhookInfo: true });
  await service.exposure('../x?y');

  expect(sandbox.requests.map(({ method, url, body }) => `${method} ${url} ${body}`.trim())).toEqual([
    'POST /v1/passwords {"partialSHA256":"5e884898da"}',
    'POST /v1/payment-card-exposures {"partialCardNumber":"42424242"}',
    'POST /v1/payment-card-exposures {"partialCardNumber":"42424242","includeRawMatchSource":true}',
    `GET /v1/exposures-for-usernames?usernames=${ANN}&usernames=${ANN}`,
    `GET /v1/exposures-for-usernames?usernames=${ANN}&includeExposureDetails=1&startDate=2020-01-01&endDate=2021-01-01T00%3A00%2B01%3A00`,
    'GET /v1/breach-monitoring-for-domains',
    'GET /v1/breach-monitoring-for-domains?customData=a%26b%20c&pageSize=2&includeWebhookInfo=true',
    'GET /v1/exposure-details?id=..%2Fx%3Fy',
  ]);
  expect(sandbox.requests.at(-1)?.headers).toEqual({
    host: `127.0.0.1:${sandbox.port}`,
    connection: 'keep-alive',
    accept: 'application/json',
    authorization: `Basic ${btoa('sandbox-key:sandbox-secret')}`,
    'user-agent': 'exposure-audit',
  });
});

test('never sends a whole hash, address or card number', async () => {
  const sandbox = await sandboxWith();
  const service = connect(sandbox.account);
  const calls = [
    service.passwordCandidates(sha256('password')),
    service.exposedCards('4242424242424242'),
    service.addressExposures(['ann@firm.example']),
    service.addressExposures(Array(51).fill(ANN)),
  ];
  expect(await endings(calls)).toEqual(['interrupted/request']);
  expect(sandbox.requests).toEqual([]);
});

test.each([true, false])('reads answers, a 404 and the sandbox mark (%s)', async (marked) => {
  const service = connect((await sandboxWith({ marked })).account);
  const { value, sandbox } = await service.passwordCandidates(prefixOf('password'));
  expect(value).toContainEqual(
    expect.objectContaining({ sha256: sha256('password'), revealedInExposure: true }),
  );
  expect(sandbox).toBe(marked);
  expect(await service.passwordCandidates('0123456789')).toEqual({ value: null, sandbox: marked });
});

test('reads a reply of 30,000 cards', async () => {
  const service = connect((await sandboxWith({ data: { otherCardsPerPrefix: 30_000 } })).account);
  expect((await service.exposedCards('41111111')).value?.cards).toHaveLength(30_000);
});

test('keeps to its concurrency, on kept-alive connections, under a path prefix', async () => {
  const paths = new Set();
  let [open, most, connections] = [0, 0, 0];
  const { server, account } = await serve((request, response) => {
    paths.add(request.url);
    most = Math.max(most, ++open);
    setTimeout(() => {
      open--;
      response.writeHead(404).end('<html>');
    }, 5);
  });
  server.on('connection', () => connections++);
  const service = connect({ ...account, baseUrl: `${account.baseUrl}/gate` }, { concurrency: 4 });
  expect(await endings(prefixes(100).map((prefix) => service.passwordCandidates(prefix)))).toEqual([
    'answered',
  ]);
  expect(most).toBeLessThanOrEqual(4);
  expect(connections).toBe(4);
  expect([...paths]).toEqual(['/gate/v1/passwords']);
});

test('follows no redirect', async () => {
  const target = await sandboxWith();
  const { account } = await serve((request, response) => {
    response.writeHead(307, { location: target.account.baseUrl + request.url }).end();
  });
  const service = connect(account, { timing: { giveUpMs: 500 } });
  expect(await ending(service.passwordCandidates('0123456789'))).toBe('bad-reply/service');
  expect(target.requests).toEqual([]);
});

test.each(['before', 'in flight', 'in a pause'])('cancelling %s ends every call', async (moment) => {
  const cancel = new AbortController();
  if (moment === 'before') cancel.abort();
  let requests = 0;
  const { account } = await serve((_, response) => {
    requests++;
    if (moment === 'in a pause') response.writeHead(429, { 'retry-after': '3600' }).end();
    setTimeout(() => cancel.abort(), 100);
  });
  const service = connect(account, {
    signal: cancel.signal,
    timing: { replyMs: 3_600_000, maxRetryAfterMs: 3_600_000 },
  });
  expect(await lookUp(service, 40)).toEqual(['cancelled/service']);
  expect(requests).toBe(moment === 'before' ? 0 : 8);
});
