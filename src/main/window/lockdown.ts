import { app, session, type Session, type WebContents } from 'electron';
import type { Log } from '../log.ts';
import { APP_ORIGIN, DEV_SERVER, partOf } from './addresses.ts';

/** Nothing can listen on port 0. */
const DEAD_PROXY = { proxyRules: '127.0.0.1:0', proxyBypassRules: DEV_SERVER?.host ?? '<-loopback>' };

/** Applies to every session and every page, whoever makes them. Must be called before the app is ready. */
export function lockDown(log: Log): void {
  // A dump of a process would hold whatever it was reading.
  app.commandLine.appendSwitch('disable-breakpad');
  app.commandLine.appendSwitch('disable-crash-reporter');
  // Chromium stores nothing of ours, so it has no reason to open the keychain or to prompt for it.
  app.commandLine.appendSwitch('password-store', 'basic');
  app.commandLine.appendSwitch('use-mock-keychain');
  app.on('session-created', (created) => restrictSession(created, log));
  app.on('web-contents-created', (_event, contents) => restrictContents(contents, log));
}

/**
 * The window's session, in memory and uncached. Its proxy stops what `webRequest` does not see, such as
 * WebRTC over TCP.
 */
export async function windowSession(): Promise<Session> {
  const inMemory = session.fromPartition('window', { cache: false });
  await inMemory.setProxy(DEAD_PROXY);
  return inMemory;
}

function restrictSession(restricted: Session, log: Log): void {
  // Switching the spell checker off does not stop its dictionary from being downloaded.
  restricted.setSpellCheckerDictionaryDownloadURL(`${APP_ORIGIN}/`);
  restricted.setSpellCheckerLanguages([]);
  restricted.setSpellCheckerEnabled(false);
  restricted.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  restricted.setPermissionCheckHandler(() => false);
  restricted.setDevicePermissionHandler(() => false);
  restricted.on('will-download', (event) => {
    event.preventDefault();
    log.write('blocked', 'download');
  });
  restricted.webRequest.onBeforeRequest(({ url }, decide) => {
    const cancel = partOf(url) === null && !(DEV_SERVER && url.startsWith(`ws://${DEV_SERVER.host}/`));
    if (cancel) log.write('blocked', 'request');
    decide({ cancel });
  });
}

function restrictContents(contents: WebContents, log: Log): void {
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  contents.setWindowOpenHandler(() => {
    log.write('blocked', 'window');
    return { action: 'deny' };
  });
  contents.on('will-attach-webview', (event) => event.preventDefault());
  contents.on('will-redirect', (event) => event.preventDefault());
  contents.on('will-frame-navigate', (event) => {
    if (!event.isMainFrame && partOf(event.url) === 'report') return;
    // Vite reloads the page after a change that it cannot apply in place.
    if (DEV_SERVER && event.url === contents.getURL()) return;
    event.preventDefault();
    log.write('blocked', 'navigation');
  });
}
