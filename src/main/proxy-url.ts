const SCHEMES = new Map([
  ['PROXY', 'http'],
  ['HTTPS', 'https'],
  ['SOCKS5', 'socks5'],
]);

/** The first route that we can take from Chromium's answer, such as `PROXY host:8080;DIRECT`. Undefined is direct. */
export function proxyUrlFrom(routes: string): string | undefined {
  for (const route of routes.split(';')) {
    const [kind = '', address] = route.trim().split(/\s+/);
    if (kind === 'DIRECT') return undefined;
    if (address && SCHEMES.has(kind)) return `${SCHEMES.get(kind)}://${address}`;
  }
  return undefined;
}
