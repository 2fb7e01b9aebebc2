// npm runs this before it packs the project, and when it installs it from a git address.
import { prepare, runNpm } from './checkout.js';
import { main } from './runtime/child.js';

await main(async () => {
  prepare();
  const { _PACOTE_NO_PREPARE_: fromGit, npm_config_global, npm_config_install_links } = process.env;
  // For a global install from git, npm has just linked the installation to a clone that it will delete.
  if (fromGit && npm_config_global === 'true' && npm_config_install_links !== 'true')
    runNpm('replace the link with a copy', ['install', '--global', '--install-links', '.']);
  return 0;
});
