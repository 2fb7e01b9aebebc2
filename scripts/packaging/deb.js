import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { step } from '../runtime/child.js';
import { ROOT } from '../runtime/paths.js';
import { RUNTIME_PACKAGES } from '../runtime/system-packages.js';
import { NOTICES, PACKAGING_FILES } from './builder-config.js';
import { MANIFEST } from './manifest.js';

const { name, productName, desktopName, version, description, author } = MANIFEST;
const HOME = `/opt/${name}`;

/**
 * Wraps the built app in a Debian package, and gives its path. electron-builder's own target downloads a tool.
 * @param {string} app
 * @param {string} output
 */
export function buildDeb(app, output) {
  const root = join(output, 'deb');
  /** @param {string} path */
  const place = (path) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };

  cpSync(app, place(HOME), { recursive: true });
  symlinkSync(`${HOME}/resources/bin/${name}`, place(`/usr/bin/${name}`));
  cpSync(join(PACKAGING_FILES, 'menu-entry.desktop'), place(`/usr/share/applications/${desktopName}`));
  cpSync(join(PACKAGING_FILES, 'file-types.xml'), place(`/usr/share/mime/packages/${name}.xml`));
  cpSync(join(ROOT, 'LICENSE'), place(`/usr/share/doc/${name}/copyright`));
  symlinkSync(`${HOME}/resources/${NOTICES}`, place(`/usr/share/doc/${name}/${NOTICES}`));
  const icons = join(ROOT, 'resources', 'icons');
  for (const file of readdirSync(icons)) {
    const [size, extension] = file.endsWith('.svg') ? ['scalable', 'svg'] : file.split('.');
    cpSync(join(icons, file), place(`/usr/share/icons/hicolor/${size}/apps/${name}.${extension}`));
  }

  const architecture = firstWord('dpkg', '--print-architecture');
  writeFileSync(place('/DEBIAN/control'), control(architecture, firstWord('du', '-sk', root)));
  // Whatever the builder's umask, every user can run the app and none can change it.
  step('set permissions', 'chmod', ['-R', 'u=rwX,go=rX', root]);
  // Chromium's sandbox needs this helper where the system gives users no namespaces of their own.
  chmodSync(join(root, HOME, 'chrome-sandbox'), 0o4755);

  const deb = join(output, `${name}_${version}_${architecture}.deb`);
  step('build the Debian package', 'dpkg-deb', ['--root-owner-group', '-Zxz', '-z1', '--build', root, deb]);
  rmSync(root, { recursive: true });
  return deb;
}

/**
 * @param {string} architecture
 * @param {string} kilobytes
 */
function control(architecture, kilobytes) {
  const fields = {
    Package: name,
    Version: version,
    Architecture: architecture,
    Maintainer: author,
    'Installed-Size': kilobytes,
    // The t64 name goes first: on Ubuntu the old one is virtual, and can bring in the wrong library.
    Depends: Object.keys(RUNTIME_PACKAGES)
      .map((library) => `${library}t64 | ${library}`)
      .join(', '),
    Recommends: 'libnotify4',
    Suggests: 'gnome-keyring',
    Section: 'utils',
    Priority: 'optional',
    Description: `${productName}, desktop app and command line\n ${description}`,
  };
  return Object.entries(fields)
    .map(([field, value]) => `${field}: ${value}\n`)
    .join('');
}

/**
 * @param {string} command
 * @param {string[]} args
 */
function firstWord(command, ...args) {
  return spawnSync(command, args, { encoding: 'utf8' }).stdout.split(/\s/, 1).join('');
}
