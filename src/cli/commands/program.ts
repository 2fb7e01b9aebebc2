import { Command } from 'commander';
import { appVersion } from '../../core/index.ts';
import type { Session } from '../session.ts';
import { addAuditCommands } from './audits.ts';
import { addCorpusCommands } from './corpus.ts';
import { examples, EXIT_HELP } from './help.ts';
import { addHistoryCommands } from './history.ts';
import { addKeyCommands } from './keys.ts';
import { addMarkCommands } from './marks.ts';
import { addReportCommands } from './reports.ts';
import { addSeriesCommands } from './series.ts';
import { addServiceCommands } from './service.ts';
import { addSetupCommands, addStartCommands } from './setup.ts';
import { addTaskCommands } from './tasks.ts';
import { addWorkspaceCommands } from './workspaces.ts';

const VARIABLES_HELP = `
Variables:
  EXPOSURE_AUDIT_HOME        the data folder
  EXPOSURE_AUDIT_WORKSPACE   the workspace, unless --workspace is given
  EXPOSURE_AUDIT_PWNED_URL   a mirror of Pwned Passwords
  EXPOSURE_AUDIT_BASE_URL    the service's address
  EXPOSURE_AUDIT_API_KEY     credentials, ahead of the keychain
  EXPOSURE_AUDIT_API_SECRET
  EXPOSURE_AUDIT_DATA_KEY    the recovery key, ahead of the keychain`;

/** The commands and their options. Each loads its action only when it runs. `print` receives help and the version. */
export function createProgram(session: Session, print: (text: string) => void): Command {
  const program = new Command('exposure-audit')
    .description(
      'Finds out which of your passwords, email addresses and payment cards are known to be exposed, and what to fix first.',
    )
    .usage('<command> [options]')
    .option('--json', 'print one JSON value in place of text')
    .option('--quiet', 'show no progress')
    .version(appVersion(), '-V, --version', 'print the version')
    .helpOption('-h, --help', 'show the options and examples')
    .helpCommand(false)
    .exitOverride()
    .configureOutput({ writeOut: print, writeErr: print, outputError: () => undefined })
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (command) =>
        `${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim(),
    })
    .addHelpText(
      'after',
      examples(
        'demo',
        '# Passwords need no account. Addresses and cards do.',
        'vault passwords.kdbx --pwned',
        'login',
        'cards cards-on-file.csv --id-column customer_id',
        'report latest --format pdf --out audit.pdf',
        'vault --help',
      ),
    )
    .addHelpText('after', EXIT_HELP)
    .addHelpText('after', VARIABLES_HELP);

  addStartCommands(program.commandsGroup('Start here:'), session);
  addAuditCommands(program.commandsGroup('Audits:'), session);
  addHistoryCommands(program.commandsGroup('Results:'), session);
  addSeriesCommands(program, session);
  addTaskCommands(program, session);
  addMarkCommands(program, session);
  addReportCommands(program.commandsGroup('Evidence:'), session);
  addServiceCommands(program.commandsGroup('The service:'), session);
  addWorkspaceCommands(program.commandsGroup('Workspaces:'), session);
  addKeyCommands(program, session);
  addSetupCommands(program.commandsGroup('Set-up:'), session);
  addCorpusCommands(program, session);
  return program.helpCommand('help [command]', "show a command's options and examples");
}
