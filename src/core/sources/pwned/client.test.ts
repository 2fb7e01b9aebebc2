import { hash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ending, PATIENT, sandboxWith, serve } from '../service/client/testing/rig.ts';
import { pwnedUrl } from './address.ts';
import { createRangeClient, parseRange } from './client.ts';

const SHA1 = hash('sha1', 'hunter2').toUpperCase();
const [PREFIX, SUFFIX] = [SHA1.slice(0, 5), SHA1.slice(5)];
const OTHER = `${'A'.repeat(35)}:3`;
const countIn = (text: string) => parseRange(Buffer.from(text), PREFIX).countOf(SHA1.toLowerCase());

function connect(url: string) {
  const client = createRangeClient({ url, concurrency: 4, timing: PATIENT });
  onTestFinished(() => client.close());
  return client;
}

describe('a range', () => {
  test.each([
    [`${OTHER}\r\n${SUFFIX}:17`, 17],
    [`${SUFFIX.toLowerCase()}:1200\n${OTHER}\n`, 1200],
    [`${OTHER}\r\n${SUFFIX}:0`, 0],
    [`${SUFFIX}:0\r\n${SUFFIX}:5`, 5],
    [`${SUFFIX.slice(0, -1)}0:9`, 0],
  ])('%j gives %i', (text, count) => expect(countIn(text)).toBe(count));

  test.each([
    ['nothing', ''],
    ['a blank line', '\r\n'],
    ['a page', '<!doctype html>'],
    ['an NTLM line', `${OTHER}\r\n${'B'.repeat(27)}:4\r\n${OTHER}`],
    ['a whole hash', `${SHA1}:4`],
    ['a cut line', `${OTHER}\r\n${SUFFIX.slice(0, 20)}`],
    ['no count', `${OTHER}\r\n${SUFFIX}:`],
    ['a negative count', `${SUFFIX}:-1`],
  ])('with %s is refused', (_, text) => expect(() => countIn(text)).toThrow());

  test('is refused with any one byte spoilt', () => {
    const text = `${OTHER}\r\n${SUFFIX}:17`;
    const spoilt = fc.tuple(fc.nat(text.length - 1), fc.constantFrom(...'gG /@`\0é'.split('')));
    const isRefused = ([at, sign]: [number, string]) => {
      expect(() => countIn(text.slice(0, at) + sign + text.slice(at + 1))).toThrow();
    };
    fc.assert(fc.property(spoilt, isRefused), { seed: 1, numRuns: 1000 });
  });
});

test('five characters are sent, with padding and a User-Agent, and no credentials', async () => {
  const sandbox = await sandboxWith({ data: { passwords: [{ password: 'hunter2', exposureCount: 42 }] } });
  const client = connect(sandbox.account.baseUrl);
  const { value, sandbox: isDemo } = await client.range(PREFIX.toLowerCase());
  expect([value!.countOf(SHA1), isDemo]).toEqual([42, true]);
  expect(await ending(client.range(SHA1))).toBe('interrupted/request');
  expect(sandbox.requests).toMatchObject([
    { url: `/range/${PREFIX}`, headers: { 'add-padding': 'true', 'user-agent': 'exposure-audit' } },
  ]);
  expect(sandbox.requests[0]!.headers).not.toHaveProperty('authorization');
});

test('a download is unchanged until the range is', async () => {
  const sandbox = await sandboxWith();
  const client = connect(sandbox.account.baseUrl);
  const prefix = hash('sha1', 'new').slice(0, 5);
  const { etag } = (await client.download(prefix)).value as { etag: string };
  expect((await client.download(prefix, etag)).value).toBe('unchanged');
  sandbox.addData({ passwords: ['new'] });
  expect((await client.download(prefix, etag)).value).toMatchObject({ hashes: { size: 33 } });
});

test('a bad reply fails its own prefix, and the rest go on', async () => {
  const replies: Record<string, [number, string]> = {
    '00000': [404, ''],
    '00001': [200, ''],
    '00002': [200, `${'B'.repeat(27)}:4`],
    '00003': [502, ''],
    '00004': [304, ''],
  };
  const { account } = await serve((request, response) => {
    const [status, body] = replies[request.url!.slice(-5)] ?? [200, `${SUFFIX}:7`];
    response.writeHead(status, { 'content-encoding': 'gzip' }).end(gzipSync(body));
  });
  const client = connect(account.baseUrl);
  expect((await client.range('00000')).value).toBeNull();
  expect(
    await Promise.all(['00001', '00002', '00003', '00004'].map((prefix) => ending(client.range(prefix)))),
  ).toEqual(['bad-reply/request', 'bad-reply/request', 'service-fault/request', 'bad-reply/request']);
  expect((await client.range(PREFIX)).value!.countOf(SHA1)).toBe(7);
});

test('the address is HTTPS unless it is this machine', () => {
  const from = (EXPOSURE_AUDIT_PWNED_URL: string) => pwnedUrl({ EXPOSURE_AUDIT_PWNED_URL });
  expect(from('')).toBe('https://api.pwnedpasswords.com');
  expect(from('https://mirror.example/hibp/range/')).toBe('https://mirror.example/hibp');
  expect(from('http://127.0.0.1:8123/')).toBe('http://127.0.0.1:8123');
  for (const text of [
    'http://mirror.example',
    'mirror.example',
    'https://a:b@mirror.example',
    'https://mirror.example?mode=ntlm',
  ])
    expect(() => from(text), text).toThrow('EXPOSURE_AUDIT_PWNED_URL');
});

test('each range answers for itself, whatever was read since', () => {
  const [first, second] = [3, 8].map((count) => parseRange(Buffer.from(`${SHA1.slice(5)}:${count}`), PREFIX));
  expect(() => parseRange(Buffer.from(`${'0'.repeat(35)}:1\nbroken`), PREFIX)).toThrow('Not a range.');
  expect([second!.countOf(SHA1), first!.countOf(SHA1), second!.countOf(SHA1)]).toEqual([8, 3, 8]);
});
