import { spawnSync } from 'node:child_process';
import { say, SetupError, step } from './child.js';

/** Debian packages, each with the library or program that shows it is there. */
export const RUNTIME_PACKAGES = {
  'libgtk-3-0': 'libgtk-3.so.0',
  libnss3: 'libnss3.so',
  libgbm1: 'libgbm.so.1',
  libasound2: 'libasound.so.2',
  'libsecret-1-0': 'libsecret-1.so.0',
};

export const TEST_PACKAGES = {
  xvfb: 'xvfb-run',
  xauth: 'xauth',
  dbus: 'dbus-run-session',
  'gnome-keyring': 'gnome-keyring-daemon',
  'poppler-utils': 'pdftotext',
  openssl: 'openssl',
  gnupg: 'gpg',
  age: 'age',
};

/** @param {string} program */
export function onPath(program) {
  return spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0;
}

/**
 * Installs what is missing when run as root, and otherwise says how to.
 * @param {Record<string, string>} packages
 */
export function ensureSystemPackages(packages) {
  if (process.platform !== 'linux') return;
  const libraries = spawnSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' }).stdout;
  const missing = Object.entries(packages)
    // Where there is no library cache to ask, the loader will name what it lacks.
    .filter(([, proof]) => (proof.includes('.so') ? libraries && !libraries.includes(proof) : !onPath(proof)))
    .map(([name]) => name);
  if (missing.length === 0) return;

  if (!onPath('apt-get')) {
    throw new SetupError(
      `Install your system's equivalents of these Debian packages, then try again: ${missing.join(' ')}`,
    );
  }
  if (process.getuid?.() !== 0) {
    throw new SetupError(
      `Some system packages are missing. Run this, then try again:\n  sudo apt-get install ${missing.map(localName).join(' ')}`,
    );
  }
  say(`Installing system packages, as root: ${missing.join(' ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  // One unreachable source fails the update, though the others may hold all we need.
  spawnSync('apt-get', ['update', '-qq'], { env, stdio: ['ignore', 2, 2] });
  const install = ['install', '-y', '-qq', '--no-install-recommends', ...missing.map(localName)];
  step('install system packages', 'apt-get', install, { env, stdio: ['ignore', 'ignore', 2] });
}

/** Debian 13 and Ubuntu 24.04 renamed some libraries.
 * @param {string} name */
function localName(name) {
  const renamed = spawnSync('apt-cache', ['show', `${name}t64`], { encoding: 'utf8' });
  return renamed.status === 0 && renamed.stdout ? `${name}t64` : name;
}
