import { expect, test } from 'vitest';
import { proxyUrlFrom } from './proxy-url.ts';

test.each([
  ['DIRECT', undefined],
  ['', undefined],
  ['PROXY proxy.example:8080', 'http://proxy.example:8080'],
  ['HTTPS proxy.example:443;DIRECT', 'https://proxy.example:443'],
  ['SOCKS5 [::1]:1080', 'socks5://[::1]:1080'],
  ['QUIC first.example:443; PROXY second.example:80', 'http://second.example:80'],
  ['DIRECT;PROXY proxy.example:8080', undefined],
])('the routes "%s" give %s', (routes, url) => {
  expect(proxyUrlFrom(routes)).toBe(url);
});
