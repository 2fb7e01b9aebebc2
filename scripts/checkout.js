import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { say, step } from './runtime/child.js';
import { ensureElectron, mentionFallback } from './runtime/electron.js';
import { readIfPresent, ROOT, tool } from './runtime/paths.js';
import { ensureSystemPackages, RUNTIME_PACKAGES } from './runtime/system-packages.js';

export const BUILDER = tool('electron-vite/bin/electron-vite.js');
export const BUILD_STAMP = join('out', '.built');

/** Brings a checkout to where the app and the command line run. */
export function setUp() {
  ensurePackages();
  ensureSystemPackages(RUNTIME_PACKAGES);
  mentionFallback();
  ensureElectron();
  ensureBuild();
}

/** Brings a checkout to where npm can pack it. That needs neither Electron's binary nor system packages. */
export function prepare() {
  // npm also calls this after an install of its own, which should stand.
  if (!existsSync(BUILDER)) ensurePackages();
  ensureBuild();
}

function ensurePackages() {
  whenChanged(join('node_modules', '.installed'), ['package-lock.json'], () => {
    say('Installing packages...');
    // The npm that called us passes its own options on.
    runNpm('install packages', ['ci', '--include=dev', '--global=false', '--dry-run=false']);
  });
}

/** Bitwarden's own program, for tests and benchmarks alone. It has a lock file apart from ours. Gives its script. */
export function ensureBitwarden() {
  const folder = join('test', 'bitwarden');
  whenChanged(join(folder, 'node_modules', '.installed'), [join(folder, 'package-lock.json')], () => {
    say("Installing Bitwarden's program, for the tests...");
    runNpm("install Bitwarden's program", ['ci', '--prefix', folder, '--global=false', '--dry-run=false']);
  });
  return join(ROOT, folder, 'node_modules', '@bitwarden', 'cli', 'build', 'bw.js');
}

/**
 * No package needs its install script: the native ones ship their binaries.
 * @param {string} what
 * @param {string[]} command
 */
export function runNpm(what, command) {
  const args = [...command, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  const npm = process.env.npm_execpath;
  if (npm?.endsWith('npm-cli.js')) step(what, process.execPath, [npm, ...args], { cwd: ROOT });
  else step(what, `npm ${args.join(' ')}`, [], { cwd: ROOT, shell: true });
}

function ensureBuild() {
  const inputs = ['package.json', 'package-lock.json', 'electron.vite.config.ts', ...sourceFiles()];
  whenChanged(BUILD_STAMP, inputs, () => {
    say('Building...');
    step('build', process.execPath, [BUILDER, 'build', '--logLevel', 'warn'], { cwd: ROOT });
  });
}

function sourceFiles() {
  return ['src', 'docs']
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) =>
        join(folder, name),
      ),
    )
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
  // Work that fails half way must not pass for the last that succeeded.
  rmSync(join(ROOT, stamp), { force: true });
  work();
  writeFileSync(join(ROOT, stamp), digest);
}
