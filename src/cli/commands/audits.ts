import { Option, type Command } from 'commander';
import { DEFAULT_CONCURRENCY, MAX_CONCURRENCY, SKIPPABLE } from '../../shared/audits.ts';
import type { AuditKind } from '../../shared/verdicts.ts';
import type { AuditOptions, RecheckOptions, ResumeOptions } from '../actions/audit.ts';
import type { Session } from '../session.ts';
import { badUsage } from '../usage.ts';
import { addColumnOptions } from './columns.ts';
import { examples, EXIT_HELP, ID_HELP } from './help.ts';
import { listOf, textUpTo, wholeNumber } from './values.ts';

const FILE_HELP = '. It may be compressed or encrypted, and - reads standard input';
const KEEP_HELP = 'keep the look-ups, sealed, for "recheck"';

const actions = (): Promise<typeof import('../actions/audit.ts')> => import('../actions/audit.ts');

function withPassword(command: Command): Command {
  return command.option('--password-stdin', "read an encrypted file's password from standard input");
}

function withKeyFile(command: Command): Command {
  return command.option('--key-file <file>', "a KeePass database's key file");
}

function withPasswordSources(command: Command): Command {
  return command
    .option('--corpus <path>', 'a local copy of Have I Been Pwned: the ordered SHA-1 file or the folder')
    .option('--no-corpus', 'leave out the corpus named in the settings')
    .option(
      '--pwned',
      "ask Pwned Passwords, which is free: it is sent 5 hex characters of each password's SHA-1",
    )
    .option('--no-pwned', 'do not ask Pwned Passwords, whatever the settings say');
}

function withName(command: Command): Command {
  return command.option('--name <text>', 'a name for the audit', textUpTo(200));
}

function withLookUps(command: Command): Command {
  return command
    .option('--offline', 'send nothing, and save the look-ups for "resume"')
    .option(
      '--concurrency <n>',
      `look-ups at a time (default: ${DEFAULT_CONCURRENCY}, or the setting)`,
      wholeNumber(1, MAX_CONCURRENCY),
    )
    .option(
      '--max-requests <n>',
      'stop after this many requests to the service, and leave the rest for "resume"',
      wholeNumber(1),
    )
    .addHelpText('after', EXIT_HELP);
}

function asAudit(command: Command, kind: AuditKind, session: Session): void {
  withLookUps(withName(withPassword(command)))
    .option(
      '--encoding <name>',
      'the encoding of text that is not Unicode, such as windows-1252',
      textUpTo(40),
    )
    .option(
      '--series <name>',
      'the series to join or start (default: the one that held most of this input)',
      textUpTo(200),
    )
    .option('--whole', 'the input is all of its series, so what it lacks is gone (default: its rows decide)')
    .addOption(
      new Option('--partial', 'the input is a spot check, and closes nothing that it lacks').conflicts(
        'whole',
      ),
    )
    .option('--dry-run', 'show what was recognised and what would be sent, and stop');
  const columns = addColumnOptions(command, kind);
  command.action(async (paths: string | string[], options: AuditOptions) => {
    const target = { kind, paths: [paths].flat(), columns: columns() };
    if (kind === 'vault' && target.paths.length > 1)
      return (await import('../actions/vaults.ts')).auditVaults(session, target, options);
    return (await actions()).audit(session, target, options);
  });
}

export function addAuditCommands(program: Command, session: Session): void {
  const vault = program
    .command('vault')
    .description("audit a password manager's export")
    .argument(
      '<file...>',
      `any export, recognised by its content, or a table of logins${FILE_HELP}. Several are each audited into their own series`,
    )
    .addHelpText(
      'after',
      examples(
        'vault bitwarden.json --dry-run',
        'vault bitwarden.json --pwned',
        'vault team.kdbx --key-file team.keyx --keep',
        'pass show team | exposure-audit vault team.kdbx --password-stdin --json',
        'vault chrome.csv --offline --corpus pwnedpasswords.txt',
        'vault logins.xlsx --password-column 3 --title-column System',
        '# Not in PowerShell, whose pipes change accented letters:',
        'bw export --raw --format json | exposure-audit vault -',
      ),
    );
  withPasswordSources(withKeyFile(vault))
    .option('--skip <kinds>', `leave out any of: ${SKIPPABLE.join(', ')}`, listOf(SKIPPABLE))
    .option('--keep', KEEP_HELP);
  asAudit(vault, 'vault', session);

  const cards = program
    .command('cards')
    .description('check payment cards on file')
    .argument('<file...>', `CSV, TSV, xlsx, JSON, JSON Lines or one number a line${FILE_HELP}`)
    .option('--skip <kinds>', 'short-cards leaves out numbers of under 16 digits', listOf(['short-cards']))
    .addHelpText(
      'after',
      examples(
        'cards cards-on-file.csv',
        'cards migration.csv.gpg',
        'cards north.xlsx south.xlsx --column PAN --id-column Customer',
        'report latest --format actions --out customers-to-contact.csv',
      ),
    );
  asAudit(cards, 'cards', session);

  const emails = program
    .command('emails')
    .description('check a list of email addresses')
    .argument('<file>', `text, CSV or xlsx, with addresses or their SHA-256 hashes${FILE_HELP}`)
    .option(
      '--since <date>',
      'only exposures from this date, as YYYY-MM-DD; the service probably goes by when it added them',
    )
    .option('--until <date>', 'only exposures up to this date')
    .option('--keep', KEEP_HELP)
    .addHelpText('after', examples('emails staff.csv --keep', 'emails staff.csv --since 2025-01-01'));
  asAudit(emails, 'emails', session);

  const resume = program
    .command('resume')
    .description('finish an incomplete audit')
    .argument('<id>', ID_HELP)
    .argument(
      '[file...]',
      'the same input again: needed for cards, and when no lasting key sealed the look-ups',
    )
    .addHelpText('after', examples('resume latest', 'resume k7m2xq4p cards-on-file.csv'));
  withLookUps(withPasswordSources(withKeyFile(withPassword(resume)))).action(
    async (id: string, paths: string[], options: ResumeOptions) =>
      (await actions()).resume(session, id, paths, options),
  );

  const recheck = program
    .command('recheck')
    .description('look a kept audit up again, as a new audit')
    .argument('[id]', ID_HELP)
    .addOption(
      new Option(
        '--all',
        'every series that kept its look-ups; prints only what is new, and exits 1 if anything is',
      ).conflicts('name'),
    )
    .addHelpText(
      'after',
      examples('vault team.kdbx --keep', 'recheck latest', 'recheck --all --max-requests 2000'),
    );
  withLookUps(withPasswordSources(withName(recheck))).action(
    async (id: string | undefined, options: RecheckOptions & { all?: true }) => {
      if ((id === undefined) !== Boolean(options.all))
        throw badUsage("Give either an audit's ID or --all.", 'recheck');
      const { recheck: one, recheckAll } = await actions();
      return id === undefined ? recheckAll(session, options) : one(session, id, options);
    },
  );
}
