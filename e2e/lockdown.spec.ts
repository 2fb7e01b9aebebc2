import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import { expect, test as base } from './support/app.ts';

const HOME = 'exposure-audit://app/index.html';

/** A server on loopback that counts every connection and datagram. */
const test = base.extend<{
  listener: { url: string; port: number; udpPort: number; contacts: () => number };
}>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async listener({}, use) {
    let contacts = 0;
    const server = createServer((_, response) => response.end('reached')).on('connection', () => contacts++);
    const udp = createSocket('udp4').on('message', () => contacts++);
    await Promise.all([
      once(server.listen(0, '127.0.0.1'), 'listening'),
      once(udp.bind(0, '127.0.0.1'), 'listening'),
    ]);
    const { port } = server.address() as AddressInfo;
    await use({
      url: `http://127.0.0.1:${port}/`,
      port,
      udpPort: udp.address().port,
      contacts: () => contacts,
    });
    server.close().closeAllConnections();
    udp.close();
  },
});

test('the page is confined', async ({ app, listener }) => {
  const page = await app.launch();

  await test.step('the page has the bridge, and nothing of Node or Electron', async () => {
    const seen = await page.evaluate(() => ({
      globals: ['require', 'process', 'Buffer', 'global', 'module', 'ipcRenderer', 'electron'].filter(
        (name) => name in window,
      ),
      bridge: Object.keys(Reflect.get(window, 'exposureAudit')).sort(),
    }));
    expect(seen).toEqual({ globals: [], bridge: ['call', 'dropFiles', 'onEvent'] });
    const preferences = await app.electron.evaluate(({ webContents }) =>
      webContents
        .getAllWebContents()
        .map((contents) => Reflect.get(contents, 'getLastWebPreferences').call(contents)),
    );
    expect(preferences).toMatchObject([
      { sandbox: true, contextIsolation: true, nodeIntegration: false, webSecurity: true, webviewTag: false },
    ]);
  });

  await test.step('the page runs no script but its own, and is granted no permission', async () => {
    const outcome = await page.evaluate(async () => {
      const attempt = async (action: () => unknown) => {
        try {
          await action();
          return 'allowed';
        } catch {
          return 'refused';
        }
      };
      // From a timer, since the debugger that runs this function is exempt from the policy.
      await new Promise((resolve) => setTimeout(resolve));
      const dataScript = 'data:text/javascript,1';
      return {
        // oxlint-disable-next-line no-eval
        eval: await attempt(() => eval('1')),
        markup: await attempt(() => (document.createElement('p').innerHTML = '<b>text</b>')),
        script: await attempt(() => (document.createElement('script').text = '1')),
        module: await attempt(() => import(dataScript)),
        clipboard: await attempt(() => navigator.clipboard.readText()),
        notifications: (await Notification.requestPermission()) === 'denied' ? 'refused' : 'allowed',
      };
    });
    expect(Object.entries(outcome).filter(([, result]) => result !== 'refused')).toEqual([]);
  });

  await test.step("the private scheme serves the window's own files and no others", async () => {
    const paths = [
      'index.html',
      '../main/index.js',
      '..%2Fmain%2Findex.js',
      '%2e%2e/main/index.js',
      'bundled-packages.json',
    ];
    const statuses = await app.electron.evaluate(({ session }, paths) => {
      const window = session.fromPartition('window');
      return Promise.all(
        paths.map(async (path) => (await window.fetch(`exposure-audit://app/${path}`)).status),
      );
    }, paths);
    expect(statuses).toEqual([200, 404, 404, 404, 404]);
  });

  await test.step('the page cannot navigate or open a window', async () => {
    const file = pathToFileURL(app.file('page.html', '<p>A local page</p>')).href;
    await page.evaluate(
      async (addresses) => {
        Reflect.set(window, 'untouched', true);
        for (const address of addresses) {
          window.open(address);
          location.href = address;
          await new Promise((resolve) => setTimeout(resolve, 100));
        }
      },
      [listener.url, file, 'exposure-audit://report/x'],
    );
    await expect
      .poll(() => app.diagnostics())
      .toEqual(expect.arrayContaining(['blocked window', 'blocked navigation']));
    const shown = await app.electron.evaluate(({ webContents }) =>
      Promise.all(
        webContents
          .getAllWebContents()
          .map(async (contents) => [contents.getURL(), await contents.executeJavaScript('window.untouched')]),
      ),
    );
    expect(shown).toEqual([[HOME, true]]);
    expect(listener.contacts()).toBe(0);
  });
});

test('the page cannot use the network, even with its content policy lifted', async ({ app, listener }) => {
  const page = await app.launch();
  const { url, port, udpPort } = listener;
  const tryEveryWay = () =>
    page.evaluate(
      async ({ url, port, udpPort }) => {
        const ended = (target: EventTarget) =>
          new Promise((resolve) => {
            for (const type of ['load', 'open', 'error']) target.addEventListener(type, () => resolve(type));
          });
        const add = (tag: string, properties: object) =>
          document.head.appendChild(Object.assign(document.createElement(tag), properties));
        navigator.sendBeacon(url);
        add('link', { rel: 'preconnect', href: url });
        add('iframe', { src: url });
        const peer = new RTCPeerConnection({
          iceServers: [
            { urls: `stun:127.0.0.1:${udpPort}` },
            { urls: `turn:127.0.0.1:${port}?transport=tcp`, username: 'u', credential: 'c' },
          ],
        });
        peer.createDataChannel('');
        await peer.setLocalDescription();
        await new Promise((resolve) => setTimeout(resolve, 500));
        return Promise.all([
          fetch(url, { mode: 'no-cors' }).then(
            () => 'load',
            () => 'error',
          ),
          ended(add('img', { src: url })),
          ended(add('link', { rel: 'stylesheet', href: url })),
          ended(new WebSocket(`ws://127.0.0.1:${port}`)),
          ended(new EventSource(url)),
        ]);
      },
      { url, port, udpPort },
    );
  expect(new Set(await tryEveryWay())).toEqual(new Set(['error']));
  expect(app.diagnostics()).not.toContain('blocked request');

  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Page.enable');
  await devtools.send('Page.setBypassCSP', { enabled: true });
  await page.reload();
  expect(new Set(await tryEveryWay())).toEqual(new Set(['error']));
  expect(app.diagnostics()).toContain('blocked request');

  expect(listener.contacts()).toBe(0);
  expect(await (await fetch(url)).text()).toBe('reached');
  expect(listener.contacts()).toBe(1);
});
