import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import type { Env } from './workbench.ts';

/** A server on loopback that gives one reply to everything. */
export async function answeringAll(status: number, type: string, body: string): Promise<Env> {
  const server = createServer((_, response) =>
    response.writeHead(status, { 'content-type': type }).end(body),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { EXPOSURE_AUDIT_BASE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** A real GNOME keyring on a session bus of its own, which last until the test ends. */
export async function throwawayKeyring(): Promise<Env> {
  const folder = mkdtempSync(join(tmpdir(), 'exposure-audit-keyring-'));
  const script = `printf throwaway | gnome-keyring-daemon --unlock --components=secrets >/dev/null &&
    echo "$DBUS_SESSION_BUS_ADDRESS" && cat`;
  const bus = spawn('dbus-run-session', ['--', 'sh', '-c', script], {
    env: { PATH: process.env.PATH, HOME: folder, XDG_DATA_HOME: folder, XDG_RUNTIME_DIR: folder },
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const ended = once(bus, 'exit');
  onTestFinished(async () => {
    bus.stdin.end();
    await ended;
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  for await (const address of createInterface(bus.stdout)) return { DBUS_SESSION_BUS_ADDRESS: address };
  throw new Error('The keyring did not start.');
}

/** It has no display to ask for its password on, which is as if the user had declined. */
export function lockKeyring(env: Env): void {
  const call =
    '--session --print-reply --dest=org.freedesktop.secrets /org/freedesktop/secrets org.freedesktop.Secret.Service.Lock array:objpath:/org/freedesktop/secrets/collection/login';
  execFileSync('dbus-send', call.split(' '), { env: { PATH: process.env.PATH, ...env } });
}
