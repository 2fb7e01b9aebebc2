// `npm run package`: builds the desktop app for this platform, and its installer, in dist/.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setUp } from './checkout.js';
import { builderConfig } from './packaging/builder-config.js';
import { buildDeb } from './packaging/deb.js';
import { stageApp } from './packaging/stage.js';
import { main, say } from './runtime/child.js';
import { ROOT } from './runtime/paths.js';
import { onPath } from './runtime/system-packages.js';

await main(async () => {
  setUp();
  const output = join(ROOT, 'dist');
  const stage = join(output, 'stage');
  rmSync(output, { recursive: true, force: true });
  stageApp(stage);
  // Only now is it sure to be installed.
  const { build } = await import('electron-builder');
  const built = await build({ projectDir: stage, config: builderConfig(output), publish: 'never' });
  rmSync(stage, { recursive: true });

  if (process.platform === 'linux') {
    const app = join(output, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);
    built.push(app);
    if (onPath('dpkg-deb')) built.push(buildDeb(app, output));
    else say('dpkg-deb is not installed, so no .deb was made.');
  }
  for (const path of built) say(`Built ${path}`);
  return 0;
});
