import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { say, step } from './runtime/child.js';
import { ensureElectron, mentionFallback } from './runtime/electron.js';
import { nodeRuntime } from './runtime/node.js';
import { readIfPresent, ROOT, tool } from './runtime/paths.js';
import { ensureSystemPackages, RUNTIME_PACKAGES } from './runtime/system-packages.js';

/** Brings a checkout to where the app and the command line run. */
export function setUp() {
  whenChanged(join('node_modules', '.installed'), ['package-lock.json'], install);
  ensureSystemPackages(RUNTIME_PACKAGES);
  mentionFallback();
  ensureElectron();
  whenChanged(
    join('out', '.built'),
    ['package-lock.json', 'electron.vite.config.ts', ...sourceFiles()],
    build,
  );
}

function install() {
  say('Installing packages...');
  // No package needs its install script: the native ones ship their binaries.
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  const npm = process.env.npm_execpath;
  if (npm?.endsWith('npm-cli.js')) step('install packages', process.execPath, [npm, ...args], { cwd: ROOT });
  else step('install packages', `npm ${args.join(' ')}`, [], { cwd: ROOT, shell: true });
}

function build() {
  say('Building...');
  const { command, env } = nodeRuntime();
  step('build', command, [tool('electron-vite/bin/electron-vite.js'), 'build', '--logLevel', 'warn'], {
    cwd: ROOT,
    env,
  });
}

function sourceFiles() {
  return readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
    .map((name) => join('src', name))
    .filter((path) => !path.endsWith('.test.ts') && statSync(join(ROOT, path)).isFile())
    .sort();
}

/**
 * Does the work unless the stamp shows that it was done for these very inputs.
 * @param {string} stamp
 * @param {string[]} inputs
 * @param {() => void} work
 */
function whenChanged(stamp, inputs, work) {
  const hash = createHash('sha256');
  for (const path of inputs) hash.update(path).update(readFileSync(join(ROOT, path)));
  const digest = hash.digest('hex');
  if (readIfPresent(join(ROOT, stamp)) === digest) return;
  work();
  writeFileSync(join(ROOT, stamp), digest);
}
