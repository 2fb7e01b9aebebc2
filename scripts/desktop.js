import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runToEnd, SetupError } from './runtime/child.js';
import { nodeRuntime } from './runtime/node.js';
import { ROOT } from './runtime/paths.js';
import { ensureSystemPackages, TEST_PACKAGES } from './runtime/system-packages.js';

const WITH_DISPLAY = ['--auto-servernum', '--server-args=-screen 0 1600x1000x24'];
/** The keyring lasts as long as the session bus. The bus's own chatter is dropped, and the script's is kept. */
const WITH_KEYRING = [
  'sh',
  '-c',
  `exec dbus-run-session -- sh -c '
    printf throwaway | gnome-keyring-daemon --unlock --components=secrets >/dev/null && exec "$@" 2>&3
  ' sh "$@" 3>&2 2>/dev/null`,
  'sh',
];

/** Prints where the desktop is, and keeps the desktop until its standard input ends. */
const HOLD = ['sh', '-c', 'echo "$DISPLAY $DBUS_SESSION_BUS_ADDRESS $XAUTHORITY" && cat'];

/**
 * Moves this process, and all that it starts, to a display and a keyring of its own. Only Linux can do that.
 * @returns {Promise<() => Promise<void>>} The function that ends them.
 */
export async function enterTestDesktop() {
  if (process.platform !== 'linux') return async () => {};
  const scratch = mkdtempSync(join(tmpdir(), 'exposure-audit-keyring-'));
  for (const name of ['WAYLAND_DISPLAY', 'XDG_SESSION_TYPE', 'GNOME_KEYRING_CONTROL'])
    delete process.env[name];
  Object.assign(process.env, { XDG_DATA_HOME: scratch, XDG_RUNTIME_DIR: scratch });
  const desktop = spawn('xvfb-run', [...WITH_DISPLAY, ...WITH_KEYRING, ...HOLD], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const ended = once(desktop, 'exit').finally(() => rmSync(scratch, { recursive: true, force: true }));
  const [line] = await Promise.race([once(desktop.stdout, 'data'), ended.then(() => [''])]);
  const [display, bus, ...authority] = String(line).trim().split(' ');
  if (!bus) throw new SetupError('Could not start a display and a keyring for the tests.');
  Object.assign(process.env, {
    DISPLAY: display,
    DBUS_SESSION_BUS_ADDRESS: bus,
    XAUTHORITY: authority.join(' '),
  });
  return async () => {
    desktop.stdin.end();
    await ended;
  };
}

/**
 * Runs a script that drives the app on a test desktop, and gives its exit status.
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [extraEnv]
 */
export async function runOnTestDesktop(args, extraEnv = {}) {
  ensureSystemPackages(TEST_PACKAGES);
  const leave = await enterTestDesktop();
  const node = nodeRuntime();
  // The tests refuse to start without this, so that they never meet the user's own desktop by mistake.
  const env = { ...node.env, ...extraEnv, EXPOSURE_AUDIT_E2E: '1' };
  return runToEnd(node.command, args, { cwd: ROOT, env }).finally(leave);
}
