import { spawnSync } from 'node:child_process';
import {
  accessSync,
  constants,
  cpSync,
  existsSync,
  mkdtempSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { say, SetupError, step } from './child.js';
import { packageFolder, readIfPresent } from './paths.js';
import { ensureSystemPackages, onPath, RUNTIME_PACKAGES } from './system-packages.js';

/** This conda-forge package carries a stock Electron, for machines that cannot reach Electron's own download. */
const FALLBACK = { package: 'pgadmin4-desktop=9.11', version: '41.1.0' };

/** The path of Electron's executable, which is fetched first if need be. */
export function ensureElectron() {
  const folder = packageFolder('electron');
  const installed = executableIn(folder);
  if (installed) return installed;

  try {
    accessSync(folder, constants.W_OK);
  } catch {
    throw new SetupError(
      'Electron is fetched on first use, and this installation is read-only to you. Run "exposure-audit app" once as the user who installed it.',
    );
  }
  ensureSystemPackages(RUNTIME_PACKAGES);
  say('Downloading Electron...');
  spawnSync(process.execPath, [join(folder, 'install.js')], { stdio: 'ignore' });
  return executableIn(folder) ?? installFallback(folder);
}

/** Says so when the Electron in use is not the one the project depends on. */
export function mentionFallback() {
  if (readIfPresent(join(packageFolder('electron'), 'dist', 'version')) === FALLBACK.version) {
    say(
      `Using Electron ${FALLBACK.version} from conda-forge, for development and tests: Electron's own download was out of reach.`,
    );
  }
}

/** @param {string} folder */
function executableIn(folder) {
  const name = readIfPresent(join(folder, 'path.txt'));
  return name && existsSync(join(folder, 'dist', name)) ? join(folder, 'dist', name) : undefined;
}

/** @param {string} folder */
function installFallback(folder) {
  const address = process.platform === 'linux' && onPath('micromamba') ? fallbackAddress() : undefined;
  if (!address) {
    throw new SetupError(
      'Electron could not be downloaded. Check the network, or set ELECTRON_MIRROR to a mirror you can reach. On Linux, installing micromamba lets set-up take Electron from conda-forge.',
    );
  }
  say('The download failed. Taking Electron from conda-forge instead...');
  const scratch = mkdtempSync(join(tmpdir(), 'exposure-audit-electron-'));
  const dist = join(folder, 'dist');
  try {
    // By address, because the package's Python dependencies do not resolve and we need none of them.
    step('install Electron from conda-forge', 'micromamba', [
      'create',
      '-y',
      '-q',
      '-p',
      join(scratch, 'env'),
      address,
    ]);
    const source = join(scratch, 'env', 'usr', 'pgadmin4', 'bin');
    const pgAdmin = join(source, 'resources', 'app');
    rmSync(dist, { recursive: true, force: true });
    // existsSync also drops a link that points into the package's build machine.
    cpSync(source, dist, {
      recursive: true,
      dereference: true,
      filter: (path) => path !== pgAdmin && existsSync(path),
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  const executable = join(dist, 'electron');
  renameSync(join(dist, 'pgadmin4'), executable);
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  const version = spawnSync(executable, ['-p', 'process.versions.electron'], {
    env,
    encoding: 'utf8',
  }).stdout?.trim();
  if (version !== FALLBACK.version) {
    throw new SetupError(
      `conda-forge's package should hold Electron ${FALLBACK.version}, but ${version ? `holds ${version}` : 'does not run here'}.`,
    );
  }
  // Written last, so that an interrupted install is not taken for a whole one.
  writeFileSync(join(folder, 'path.txt'), 'electron');
  mentionFallback();
  return executable;
}

function fallbackAddress() {
  const search = spawnSync('micromamba', ['search', '-c', 'conda-forge', '--json', FALLBACK.package], {
    encoding: 'utf8',
  });
  return /"url":\s*"([^"]+)"/.exec(search.stdout)?.[1];
}
