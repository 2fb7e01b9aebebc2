import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { type AddressInfo, connect as connectSocket, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { UserError } from '../../../../shared/errors.ts';
import type { ClientOptions } from '../../http/api.ts';
import type { Account } from './service.ts';
import { connect, ending, QUICK_TO_GIVE_UP, sandboxWith, serve } from './testing/rig.ts';

const systemStore = vi.hoisted(() => ({ isDamaged: false }));
// Only Windows and macOS let such a certificate into their stores, so Node's error is put in its place.
vi.mock(import('node:tls'), async (original) => {
  const real = await original();
  return {
    ...real,
    getCACertificates(type) {
      if (systemStore.isDamaged && type === 'system') throw new Error('X509 to PEM conversion');
      return real.getCACertificates(type);
    },
  };
});

const folder = mkdtempSync(join(tmpdir(), 'exposure-audit-tls-'));
afterAll(() => rmSync(folder, { recursive: true }));

function selfSigned(name: string, subject: string) {
  const [key, path] = [join(folder, `${name}.key`), join(folder, `${name}.pem`)];
  const request = `req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=${name} -addext subjectAltName=${subject}`;
  const made = spawnSync('openssl', [...request.split(' '), '-keyout', key, '-out', path]).status === 0;
  return made ? { path, key: readFileSync(key), cert: readFileSync(path) } : undefined;
}

const tls = selfSigned('loopback', 'IP:127.0.0.1,DNS:localhost')!;
const ask = (account: Account, options?: Partial<ClientOptions>) =>
  ending(connect(account, options).domainPage({}));

/** Tunnels to one loopback port and nowhere else. */
async function proxyTo(port: number, status = 200) {
  const seen: { url?: string; authorisation?: string }[] = [];
  const { server, account } = await serve((request, response) => {
    seen.push({ url: request.url });
    response.writeHead(502).end();
  });
  server.on('connect', (request, client) => {
    seen.push({ url: request.url, authorisation: request.headers['proxy-authorization'] });
    client.on('error', () => {});
    onTestFinished(() => void client.destroy());
    if (status !== 200) return void client.end(`HTTP/1.1 ${status} No\r\n\r\n`);
    const upstream = connectSocket(port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    client.pipe(upstream.on('error', () => {})).pipe(client);
  });
  return { url: account.baseUrl, seen };
}

/** A SOCKS5 proxy that accepts anyone, and likewise leads to one loopback port. */
async function socksTo(port: number) {
  const seen: string[] = [];
  const server = createServer((client) => {
    client.on('error', () => {});
    client.once('data', () => {
      client.write(Uint8Array.of(5, 0));
      client.once('data', (request) => {
        seen.push(request.subarray(5, -2).toString());
        client.write(Uint8Array.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0));
        client.pipe(connectSocket(port, '127.0.0.1').on('error', () => {})).pipe(client);
      });
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { address: `127.0.0.1:${(server.address() as AddressInfo).port}`, seen };
}

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
});
afterEach(() => void vi.unstubAllEnvs());

test('plain HTTP never goes through a proxy', async () => {
  const sandbox = await sandboxWith();
  const proxy = await proxyTo(sandbox.port);
  for (const name of ['HTTPS_PROXY', 'HTTP_PROXY', 'http_proxy']) vi.stubEnv(name, proxy.url);
  expect(await ask(sandbox.account, { proxyUrl: proxy.url })).toBe('answered');
  expect(proxy.seen).toEqual([]);
});

describe.skipIf(!tls)('over TLS (needs openssl)', () => {
  test.each([false, true])(
    'an untrusted certificate stops it, whatever the environment says (proxy: %s)',
    async (proxied) => {
      vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
      const sandbox = await sandboxWith({ tls });
      const proxyUrl = proxied ? (await proxyTo(sandbox.port)).url : undefined;
      expect(await ask(sandbox.account, { proxyUrl })).toBe('certificate/service');
      expect(sandbox.requests).toEqual([]);
    },
  );

  test.each([false, true])('so does a trusted one for another host (proxy: %s)', async (proxied) => {
    const other = selfSigned('other', 'DNS:other.example')!;
    vi.stubEnv('NODE_EXTRA_CA_CERTS', other.path);
    const sandbox = await sandboxWith({ tls: other });
    const proxyUrl = proxied ? (await proxyTo(sandbox.port)).url : undefined;
    expect(await ask(sandbox.account, { proxyUrl })).toBe('certificate/service');
  });

  test.each([
    ['socks5', true, 'answered'],
    ['socks5h', true, 'answered'],
    ['socks5', false, 'certificate/service'],
  ])('through a %s proxy (certificate trusted: %s) a call ends as %s', async (scheme, trusted, expected) => {
    const { account, port } = await sandboxWith({ tls });
    const proxy = await socksTo(port);
    vi.stubEnv('ALL_PROXY', `${scheme}://${proxy.address}`);
    vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
    if (trusted) vi.stubEnv('NODE_EXTRA_CA_CERTS', tls.path);
    expect(await ask({ ...account, baseUrl: `https://localhost:${port}` })).toBe(expected);
    expect(proxy.seen).toEqual(['localhost']);
  });

  test("a bad certificate in the system's store leaves the other authorities trusted", async () => {
    systemStore.isDamaged = true;
    onTestFinished(() => void (systemStore.isDamaged = false));
    const { account } = await sandboxWith({ tls });
    expect(await ask(account)).toBe('certificate/service');
    vi.stubEnv('NODE_EXTRA_CA_CERTS', tls.path);
    expect(await ask(account)).toBe('answered');
  });

  test.skipIf(process.platform !== 'linux')("the system's authorities are trusted", async () => {
    const { account } = await sandboxWith({ tls });
    const script = `
      const { createService } = await import(${JSON.stringify(new URL('client.ts', import.meta.url))});
      const service = createService(${JSON.stringify(account)}, { concurrency: 1 });
      process.stdout.write(String((await service.domainPage({})).sandbox));
      await service.close();`;
    const env = { ...process.env, SSL_CERT_FILE: tls.path };
    const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], {
      env,
    });
    expect(stdout).toBe('true');
  });

  describe('with NODE_EXTRA_CA_CERTS', () => {
    beforeEach(() => void vi.stubEnv('NODE_EXTRA_CA_CERTS', tls.path));

    test.each(['HTTPS_PROXY', 'https_proxy'])(
      '%s is used with its password, ahead of the system proxy',
      async (name) => {
        const sandbox = await sandboxWith({ tls });
        const [proxy, system] = [await proxyTo(sandbox.port), await proxyTo(sandbox.port)];
        vi.stubEnv(name, proxy.url.replace('http://', 'ann:p%40ss@'));
        expect(await ask(sandbox.account, { proxyUrl: system.url })).toBe('answered');
        expect(proxy.seen).toEqual([
          { url: `127.0.0.1:${sandbox.port}`, authorisation: `Basic ${btoa('ann:p@ss')}` },
        ]);
        expect(system.seen).toEqual([]);
      },
    );

    test.each([
      ['NO_PROXY', 'a.example', 1],
      ['NO_PROXY', 'a.example, 127.0.0.1', 0],
      ['no_proxy', '*', 0],
    ])('with %s=%s the system proxy opens %d tunnels', async (name, value, tunnels) => {
      const sandbox = await sandboxWith({ tls });
      const proxy = await proxyTo(sandbox.port);
      vi.stubEnv(name, value);
      expect(await ask(sandbox.account, { proxyUrl: proxy.url })).toBe('answered');
      expect(proxy.seen).toHaveLength(tunnels);
    });

    test('a proxy that refuses is not bypassed', async () => {
      const sandbox = await sandboxWith({ tls });
      const proxy = await proxyTo(sandbox.port, 407);
      expect(await ask(sandbox.account, { proxyUrl: proxy.url, timing: QUICK_TO_GIVE_UP })).toBe(
        'unreachable/service',
      );
      expect(sandbox.requests).toEqual([]);
    });

    test.each(['ftp://ann:hidden@127.0.0.1', 'http://ann:hidden%ff@127.0.0.1', 'http://ann:hidden@'])(
      'the proxy address %s is refused without being quoted',
      async (proxyUrl) => {
        const { account } = await sandboxWith({ tls });
        expect(() => connect(account, { proxyUrl })).toThrow(UserError);
        expect(() => connect(account, { proxyUrl })).not.toThrow(/hidden/);
      },
    );
  });
});
