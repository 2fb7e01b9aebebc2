import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runToEnd } from './runtime/child.js';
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

/**
 * Runs a script that drives the app, and gives its exit status. On Linux it gets a display and a keyring of its own.
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [extraEnv]
 */
export async function runOnTestDesktop(args, extraEnv = {}) {
  const node = nodeRuntime();
  // The tests refuse to start without this, so that they never meet the user's own desktop by mistake.
  /** @type {NodeJS.ProcessEnv} */
  const env = { ...node.env, ...extraEnv, EXPOSURE_AUDIT_E2E: '1' };
  if (process.platform !== 'linux') return runToEnd(node.command, args, { cwd: ROOT, env });

  ensureSystemPackages(TEST_PACKAGES);
  const scratch = mkdtempSync(join(tmpdir(), 'exposure-audit-keyring-'));
  for (const name of ['WAYLAND_DISPLAY', 'XDG_SESSION_TYPE', 'GNOME_KEYRING_CONTROL']) delete env[name];
  try {
    return await runToEnd('xvfb-run', [...WITH_DISPLAY, ...WITH_KEYRING, node.command, ...args], {
      cwd: ROOT,
      env: { ...env, XDG_DATA_HOME: scratch, XDG_RUNTIME_DIR: scratch },
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
