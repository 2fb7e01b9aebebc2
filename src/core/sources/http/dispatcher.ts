import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createSecureContext, getCACertificates, type SecureContext } from 'node:tls';
import type * as undici from 'undici';
import { UserError } from '../../../shared/errors.ts';

// Most of undici is fetch, caches and mocks, and takes a tenth of a second to load. Only a proxy needs more than this.
const load = createRequire(import.meta.url);
const Pool = load('undici/lib/dispatcher/pool.js') as typeof undici.Pool;

export interface Route {
  url: URL;
  connections: number;
  connectMs: number;
  systemProxy: string | undefined;
  /** Ends sockets that are still connecting, which destroying the dispatcher leaves open. */
  signal: AbortSignal;
}

function variable(name: string): string | undefined {
  return process.env[name.toLowerCase()]?.trim() || process.env[name]?.trim() || undefined;
}

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

function proxyAddress(text: string): string {
  // Names are always resolved by a SOCKS proxy, which is all that the `h` asks for.
  const url = URL.parse(text.includes('://') ? text.replace(/^socks5h:/i, 'socks5:') : `http://${text}`);
  if (url && ['http:', 'https:', 'socks5:'].includes(url.protocol) && isDecodable(url.href)) {
    url.pathname = url.search = url.hash = '';
    return url.href;
  }
  throw new UserError(
    'bad-proxy',
    'The proxy address, from HTTPS_PROXY, ALL_PROXY or the system settings, is not one that can be used.',
    'Set HTTPS_PROXY to an address such as http://proxy.example:8080, with any password percent-encoded.',
  );
}

/** Read here, because a packaged Electron app can be built to ignore the variable. */
function extraCertificates(): string[] {
  const path = process.env.NODE_EXTRA_CA_CERTS;
  return path ? [readFileSync(path, 'utf8')] : [];
}

function trustedAuthorities(): SecureContext {
  const stores = (['bundled', 'default', 'system'] as const).map((name) => () => getCACertificates(name));
  const all = [...stores, extraCertificates].flatMap((read) => {
    try {
      return read();
    } catch {
      // One bad certificate makes Node refuse the system's whole store. That, or a missing file, adds no trust,
      // and matters only if the service needs it.
      return [];
    }
  });
  return createSecureContext({ ca: [...new Set(all)] });
}

/** Kept-alive connections to the service, through a proxy where one applies. */
export function createDispatcher({
  url,
  connections,
  connectMs,
  systemProxy,
  signal,
}: Route): undici.Dispatcher {
  // The transport times each reply itself. With HTTP/2, one stalled connection would stall every look-up.
  const options = {
    connections,
    connectTimeout: connectMs,
    headersTimeout: 0,
    bodyTimeout: 0,
    allowH2: false,
  };
  // Plain HTTP is always loopback, and a proxy could read its credentials.
  if (url.protocol === 'http:') return new Pool(url.origin, { ...options, connect: { signal } });

  // Stating `rejectUnauthorized` overrides NODE_TLS_REJECT_UNAUTHORIZED.
  const tls = { secureContext: trustedAuthorities(), rejectUnauthorized: true, allowH2: false, signal };
  const proxy = variable('HTTPS_PROXY') ?? variable('ALL_PROXY') ?? systemProxy;
  if (!proxy) return new Pool(url.origin, { ...options, connect: tls });
  const { EnvHttpProxyAgent } = load('undici') as typeof undici;
  const httpsProxy = proxyAddress(proxy);
  const throughProxy = {
    ...options,
    httpProxy: '',
    httpsProxy,
    noProxy: variable('NO_PROXY') ?? '',
    connect: tls,
    // Given these, undici would speak TLS to a SOCKS proxy itself.
    proxyTls: httpsProxy.startsWith('socks5:') ? undefined : tls,
    clientFactory: (origin: URL, given: object) => new Pool(origin, { ...given, headersTimeout: connectMs }),
  };
  return new EnvHttpProxyAgent(throughProxy);
}
