import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { expect, test } from './support/app.ts';
import { browserExport, strongPassword } from './support/vaults.ts';

const CERTIFICATE =
  'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';

test("look-ups take the system's proxy, and trust a private authority only when told to", async ({
  app,
  service,
}) => {
  const [key, cert] = [app.path('key.pem'), app.path('cert.pem')];
  const made = spawnSync('openssl', [...CERTIFICATE.split(' '), '-keyout', key, '-out', cert]);
  test.skip(made.status !== 0, 'Needs openssl.');
  const { account, port } = await service({
    tls: { key: readFileSync(key), cert: readFileSync(cert) },
    data: { passwords: [strongPassword(1)] },
  });

  // It tunnels to the test's service, whatever it is asked for, and so also shows any traffic of Chromium's own.
  const askedFor = new Set<string | undefined>();
  const proxy = createServer(({ url }, response) => response.end(askedFor.add(url) && ''));
  proxy.on('connect', ({ url }, client) => {
    askedFor.add(url);
    const upstream = connect(port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    client
      .on('error', () => upstream.destroy())
      .pipe(upstream.on('error', () => client.destroy()))
      .pipe(client);
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  // These switches stand in for the system's settings, which Chromium reads in their absence.
  const args = [
    `--proxy-server=127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    '--proxy-bypass-list=<-loopback>',
  ];

  await app.launch({ args, account, env: { NODE_TLS_REJECT_UNAUTHORIZED: '0' } });
  const untrusted = await app.audit('vault', [app.file('vault.csv', browserExport([strongPassword(1)]))]);
  expect(untrusted).toMatchObject({ status: 'incomplete', stopReason: 'certificate' });

  await app.restart({ args, env: { NODE_EXTRA_CA_CERTS: cert } });
  askedFor.clear();
  const { audit } = await app.ended(await app.call('resumeAudit', { id: untrusted.id }));
  expect(audit).toMatchObject({ status: 'complete', totals: { items: { password: { exposed: 1 } } } });
  expect([...askedFor]).toEqual([`127.0.0.1:${port}`]);
  proxy.close();
});
