import { Command } from 'commander';
import { appVersion } from '../core/index.ts';
import { addAccountCommands } from './commands/account.ts';
import { addAppCommand } from './commands/app.ts';
import { addAuditCommands } from './commands/audit.ts';
import { addBackupCommands } from './commands/backup.ts';
import { addCorpusCommands } from './commands/corpus.ts';
import { addDecideCommand } from './commands/decide.ts';
import { addDemoCommand } from './commands/demo.ts';
import { addEraseCommand } from './commands/erase.ts';
import { addHistoryCommands } from './commands/history.ts';
import { addKeyCommands } from './commands/keys.ts';
import { addMarkCommand } from './commands/mark.ts';
import { addOverviewCommands } from './commands/overview.ts';
import { addRecheckCommand } from './commands/recheck.ts';
import { addReportCommands } from './commands/reports.ts';
import { addRequireChangeCommand } from './commands/require-change.ts';
import { addResumeCommand } from './commands/resume.ts';
import { addSandboxCommand } from './commands/sandbox.ts';
import { addSeriesCommands } from './commands/series.ts';
import { addServiceCommands } from './commands/service.ts';
import { addSettingsCommand } from './commands/settings.ts';
import { addSitesCommands } from './commands/sites.ts';
import { addTasksCommand } from './commands/tasks.ts';
import { addWorkspaceCommands } from './commands/workspaces.ts';
import { examples, EXIT_HELP } from './options/help.ts';
import type { Session } from './session.ts';

const VARIABLES_HELP = `
Variables:
  EXPOSURE_AUDIT_HOME        the data folder
  EXPOSURE_AUDIT_WORKSPACE   the workspace, unless --workspace is given
  EXPOSURE_AUDIT_PWNED_URL   a mirror of Pwned Passwords
  EXPOSURE_AUDIT_SITES_URL   a mirror of the lists about sites
  EXPOSURE_AUDIT_BASE_URL    the service's address
  EXPOSURE_AUDIT_API_KEY     credentials, ahead of the keychain
  EXPOSURE_AUDIT_API_SECRET
  EXPOSURE_AUDIT_DATA_KEY    the recovery key, ahead of the keychain`;

/** `--help` loads all of these, so each imports the engine, the reports or the sandbox only when it runs. */
const GROUPS: Record<string, ((program: Command, session: Session) => void)[]> = {
  'Start here:': [addDemoCommand, addAppCommand],
  'Audits:': [addAuditCommands, addResumeCommand, addRecheckCommand],
  'Results:': [
    addOverviewCommands,
    addTasksCommand,
    addDecideCommand,
    addRequireChangeCommand,
    addMarkCommand,
    addHistoryCommands,
    addSeriesCommands,
    addEraseCommand,
  ],
  'Evidence:': [addReportCommands],
  'The service:': [addServiceCommands],
  'Workspaces:': [addWorkspaceCommands, addBackupCommands, addKeyCommands],
  'Set-up:': [addAccountCommands, addSettingsCommand, addSitesCommands, addSandboxCommand, addCorpusCommands],
};

/** `print` receives help and the version. */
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

  for (const [heading, members] of Object.entries(GROUPS))
    for (const add of members) add(program.commandsGroup(heading), session);
  return program.helpCommand('help [command]', "show a command's options and examples");
}
