import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runToEnd, SetupError } from './child.js';
import { ensureElectron } from './electron.js';
import { hostNodeWillDo, nodeRuntime } from './node.js';
import { PACKAGED, ROOT } from './paths.js';
import { ensureSystemPackages, RUNTIME_PACKAGES } from './system-packages.js';

const LAUNCHER = join(ROOT, 'bin', 'exposure-audit.js');
const COMMAND_LINE = join(ROOT, 'out', 'main', 'cli.js');

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/**
 * Runs a command, and gives its exit status.
 * @param {string[]} args
 * @returns {Promise<number>}
 */
export async function launch(args) {
  if (!existsSync(COMMAND_LINE))
    throw new SetupError('Exposure Audit is not built yet. Run "npm run setup" first.');
  const commandAt = args[0] === '--workspace' ? 2 : Number(args[0]?.startsWith('--workspace=') ?? false);
  if (args[commandAt] === 'app' && !args.includes('--help') && !args.includes('-h'))
    return openApp(args.filter((_, at) => at !== commandAt));
  if (hostNodeWillDo()) {
    // Electron's own code for reading its archive would print a deprecation warning on each run.
    if (PACKAGED) process.noDeprecation = true;
    endWithLauncher();
    process.argv.splice(1, Infinity, COMMAND_LINE, ...args);
    await import(pathToFileURL(COMMAND_LINE).href);
    return Number(process.exitCode ?? 0);
  }
  const { command, env } = nodeRuntime();
  return runToEnd(command, [LAUNCHER, ...args], { env, stdio: ['inherit', 'inherit', 'inherit', 'ipc'] });
}

/** The channel closes however the launcher above ends, so an audit cannot outlive a killed one and keep its lock. */
function endWithLauncher() {
  if (!process.channel) return;
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  process.channel.unref();
}

/** @param {string[]} args */
function openApp(args) {
  const [electron, ...app] = PACKAGED ? [process.execPath] : [ensureElectron(), ROOT];
  if (!hasDisplay()) {
    throw new SetupError(
      'There is no display, so the app cannot open a window. Try "exposure-audit demo" in the terminal.',
    );
  }
  ensureSystemPackages(RUNTIME_PACKAGES);
  const env = { ...process.env };
  delete env.ELECTRON_RUN_AS_NODE;
  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return runToEnd(electron, [...app, ...flags, ...args], { env });
}
