// `npm start`: sets up, then opens the app. With arguments it runs the command line instead.
import { setUp } from './checkout.js';
import { main, say, SetupError } from './runtime/child.js';
import { hasDisplay, launch } from './runtime/launch.js';

/** The options that decide what a command sends or changes. */
const RESTRAINTS = ['offline', 'dry-run', 'pwned', 'skip', 'max-requests'];

/**
 * npm keeps options for itself unless `--` comes first, and in PowerShell npm 10 loses the `--`. It passes them on only
 * as variables.
 * @param {string[]} args
 */
function refuseLostOptions(args) {
  for (const name of RESTRAINTS) {
    const value = process.env[`npm_config_${name.replace('-', '_')}`];
    const option = name === 'pwned' && value === '' ? '--no-pwned' : `--${name}`;
    if (value === undefined || value === 'false' || args.includes(option)) continue;
    throw new SetupError(
      `npm kept ${option} for itself, so nothing was run. Use "node bin/exposure-audit.js" in place of "npm start --".`,
    );
  }
}

await main(async () => {
  const args = process.argv.slice(2);
  if (args.length > 0) refuseLostOptions(args);
  setUp();
  // npm moves to the project's folder, but the user's paths start from where they typed the command.
  if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
  if (args.length > 0) return launch(args);
  if (hasDisplay()) return launch(['app']);
  say('There is no display, so the app cannot open a window. Here is the demo in the terminal instead.\n');
  return launch(['demo']);
});
