import type { Command } from 'commander';
import { UserError } from '../../shared/errors.ts';
import { examples } from '../options/help.ts';

export function addAppCommand(program: Command): void {
  // The launcher opens the app itself, and comes here only for the help or when `app` is not the first word.
  program
    .command('app')
    .description('open the desktop app')
    .argument('[file]', 'a file to open in it')
    .addHelpText('after', examples('app', 'app passwords.kdbx'))
    .action(() => {
      throw new UserError(
        'usage',
        'The app is opened by the launcher.',
        'Run "exposure-audit app", with nothing before "app".',
      );
    });
}
