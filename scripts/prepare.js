// npm runs this before it packs the project, and when it installs it from a git address.
import { lstatSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { prepare, runNpm } from './checkout.js';
import { main } from './runtime/child.js';
import { ROOT } from './runtime/paths.js';

/** For a global install from git, npm links the installation to a clone that it then deletes. */
function linkToThisClone() {
  const { _PACOTE_NO_PREPARE_: fromGit, npm_config_global, npm_config_global_prefix: prefix } = process.env;
  if (!fromGit || npm_config_global !== 'true' || !prefix) return undefined;
  const path = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'exposure-audit');
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink && realpathSync(path) === realpathSync(ROOT) ? path : undefined;
}

await main(async () => {
  const link = linkToThisClone();
  if (link) unlinkSync(link);
  prepare();
  if (link) runNpm('install a copy in place of the link', ['install', '--global', '--install-links', '.']);
  return 0;
});
