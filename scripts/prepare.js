// npm runs this before it packs the project, and when it installs it from a git address.
import { prepare } from './checkout.js';
import { main, SetupError } from './runtime/child.js';

await main(async () => {
  const { _PACOTE_NO_PREPARE_: fromGit, npm_config_global, npm_config_install_links } = process.env;
  // npm would link the installation to its temporary clone, and then delete the clone.
  if (fromGit && npm_config_global === 'true' && npm_config_install_links !== 'true')
    throw new SetupError('To install globally from git, add --install-links to the npm command.');
  prepare();
  return 0;
});
