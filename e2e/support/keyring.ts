import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import type { Workbench } from './workbench.ts';

const UNLOCK = 'printf throwaway | gnome-keyring-daemon --unlock --components=secrets >/dev/null';
const LOCK =
  '--session --print-reply --dest=org.freedesktop.secrets /org/freedesktop/secrets org.freedesktop.Secret.Service.Lock array:objpath:/org/freedesktop/secrets/collection/login';

/**
 * A GNOME Keyring for one test, which may lock it. Started again, it has the same entries, unlocked.
 * Without `prompts` it has no display, so it gives up on asking for its password, as if the user had declined.
 */
export async function privateKeyring(workbench: Workbench, { prompts = false } = {}) {
  const folder = workbench.path('keyring');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const session = spawn(
    'dbus-run-session',
    ['--', 'sh', '-c', `${UNLOCK} && echo "$DBUS_SESSION_BUS_ADDRESS" && cat`],
    {
      env: workbench.env({
        XDG_DATA_HOME: folder,
        XDG_RUNTIME_DIR: folder,
        ...(prompts ? {} : { DISPLAY: '' }),
      }),
      stdio: ['pipe', 'pipe', 'ignore'],
    },
  );
  const [address] = await once(session.stdout, 'data');
  const env = { DBUS_SESSION_BUS_ADDRESS: String(address).trim() };
  return {
    /** For the app's launch. */
    env,
    lock() {
      if (spawnSync('dbus-send', LOCK.split(' '), { env: workbench.env(env) }).status !== 0)
        throw new Error('The keyring was not locked.');
    },
    async [Symbol.asyncDispose]() {
      session.stdin.end();
      await once(session, 'exit');
    },
  };
}
