import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runToEnd, SetupError } from './child.js';
import { ensureElectron } from './electron.js';
import { hostNodeWillDo, nodeRuntime } from './node.js';
import { PACKAGED, ROOT } from './paths.js';
import { ensureSystemPackages, RUNTIME_PACKAGES } from './system-packages.js';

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
  if (args[0] === 'app' && !args.includes('--help') && !args.includes('-h')) return openApp(args.slice(1));
  if (hostNodeWillDo()) {
    process.argv.splice(1, Infinity, COMMAND_LINE, ...args);
    await import(pathToFileURL(COMMAND_LINE).href);
    return Number(process.exitCode ?? 0);
  }
  const { command, env } = nodeRuntime();
  // The channel closes however the launcher ends, so the audit cannot outlive a killed launcher and keep its lock.
  return runToEnd(command, [COMMAND_LINE, ...args], { env, stdio: ['inherit', 'inherit', 'inherit', 'ipc'] });
}

/** @param {string[]} args */
function openApp(args) {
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
  if (PACKAGED) return runToEnd(process.execPath, [...flags, ...args], { env });
  return runToEnd(ensureElectron(), [ROOT, ...flags, ...args], { env });
}
