import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { packageFolder, ROOT } from '../runtime/paths.js';
import { MANIFEST } from './manifest.js';

export const NOTICES = 'THIRD-PARTY-NOTICES.md';
export const PACKAGING_FILES = join(ROOT, 'scripts', 'packaging', 'files');
/** The app's executable on Linux. `exposure-audit` is the command line. */
const LINUX_EXECUTABLE = 'exposure-audit-app';

/** @type {import('electron-builder').Configuration['electronFuses']} */
const FUSES = {
  // The one that stays open: the command line runs on the Node inside the app.
  runAsNode: true,
  enableNodeOptionsEnvironmentVariable: false,
  enableNodeCliInspectArguments: false,
  enableCookieEncryption: true,
  enableEmbeddedAsarIntegrityValidation: true,
  onlyLoadAppFromAsar: true,
  grantFileProtocolExtraPrivileges: false,
  resetAdHocDarwinSignature: true,
};

/**
 * @param {string} output
 * @returns {import('electron-builder').Configuration}
 */
export function builderConfig(output) {
  const electronDist = join(packageFolder('electron'), 'dist');
  const icons = join(ROOT, 'resources', 'icons');
  /** @param {string} name @param {string} as */
  const command = (name, as) => [{ from: join(PACKAGING_FILES, name), to: `bin/${as}` }];
  return {
    appId: 'app.exposure-audit',
    copyright: MANIFEST.author,
    directories: { output, buildResources: icons },
    artifactName: '${name}-${version}-${arch}.${ext}',
    publish: null,
    electronDist,
    electronVersion: readFileSync(join(electronDist, 'version'), 'utf8').trim().replace(/^v/, ''),
    electronLanguages: ['en', 'en-US', 'en-GB', 'en_GB'],
    electronFuses: FUSES,
    // False says that the packages are staged already. Their binaries need no rebuild.
    beforeBuild: async () => false,
    files: ['**/*', { from: 'node_modules', to: 'node_modules' }],
    asarUnpack: '**/*.node',
    extraResources: ['LICENSE', NOTICES].map((name) => ({ from: join(ROOT, name), to: name })),
    afterPack({ appOutDir, packager }) {
      rmSync(join(packager.getResourcesDir(appOutDir), 'default_app.asar'), { force: true });
    },
    linux: {
      target: 'dir',
      executableName: LINUX_EXECUTABLE,
      extraResources: command('command-linux.sh', MANIFEST.name),
    },
    mac: {
      target: 'dmg',
      icon: join(icons, '1024x1024.png'),
      category: 'public.app-category.utilities',
      extraResources: command('command-mac.sh', MANIFEST.name),
      // Offered under "Open With", and never the default.
      fileAssociations: ['csv', 'tsv', 'json', 'xml', 'xlsx', 'kdbx', '1pux'].map((ext) => ({
        ext,
        role: 'Viewer',
        rank: 'Alternate',
      })),
    },
    // No file associations: the installer would make them the default, ahead of the password manager.
    win: {
      target: 'nsis',
      icon: join(icons, '256x256.png'),
      extraResources: command('command-windows.cmd', `${MANIFEST.name}.cmd`),
    },
  };
}
