import type { Command } from 'commander';
import { FRAMEWORK_IDS, REPORT_FORMATS } from '../../shared/reports.ts';
import type { ActivityOptions, EvidenceFlags, ReportFlags, VerifyOptions } from '../actions/reports.ts';
import type { Session } from '../session.ts';
import { examples, FORCE_HELP, ID_HELP } from './help.ts';
import { withListing } from './history.ts';
import { day, listOf, oneOf, textUpTo } from './values.ts';

const FORMATS = [...REPORT_FORMATS, 'actions', 'handouts'] as const;

const actions = (): Promise<typeof import('../actions/reports.ts')> => import('../actions/reports.ts');

function withReportOptions(command: Command): Command {
  return command
    .option('--force', FORCE_HELP)
    .option('--organisation <name>', 'default: the setting', textUpTo(200))
    .option('--preparer <name>', 'default: the setting', textUpTo(200))
    .option('--marking <text>', 'for each page, or "" for none (default: the setting)', textUpTo(60))
    .option('--reviewer <name>', 'who reviewed it, shown as typed', textUpTo(200))
    .option('--review-date <date>', 'when it was reviewed', day)
    .option('--review-response <text>', 'what the reviewer answered', textUpTo(2000))
    .option('--scope <text>', 'what was audited, in your own words', textUpTo(2000))
    .option('--frameworks <list>', `any of ${FRAMEWORK_IDS.join(', ')} (default: all)`, listOf(FRAMEWORK_IDS))
    .option('--pseudonyms', 'put pseudonyms in place of names');
}

export function addReportCommands(program: Command, session: Session): void {
  withReportOptions(program.command('report'))
    .description('write a report, signed pack, action list or handouts')
    .argument('<id>', ID_HELP)
    .option(
      '--format <format>',
      `${FORMATS.join(', ')} (default: by the ending of --out, else pdf)`,
      oneOf(FORMATS),
    )
    .option('--out <path>', 'the file, or the folder for handouts (default: a new name in this folder)')
    .option('--folder <name>', "only this folder's findings")
    .option('--owner <name>', "only this owner's findings")
    .option('--only-new', 'list only what is new since the previous audit')
    .option('--compare-with <id>', 'an earlier audit, or "none" (default: the one before in its series)')
    .addHelpText(
      'after',
      examples(
        'report latest --format pdf --out audit.pdf',
        'report latest --format pack --frameworks cis --out pack.zip',
        'report latest --folder Finance --pseudonyms --out finance.xlsx',
        'report latest --format handouts --out handouts',
        'report latest --format actions --out customers-to-contact.csv',
      ),
    )
    .action(async (id: string, options: ReportFlags) => (await actions()).report(session, id, options));

  withReportOptions(
    program
      .command('evidence')
      .description('write one signed pack for all series over a period')
      .requiredOption('--since <date>', 'its first day, in UTC', day)
      .requiredOption('--until <date>', 'its last day', day)
      .option('--out <file>', 'the zip (default: a new name in this folder)'),
  )
    .addHelpText('after', examples('evidence --since 2026-01-01 --until 2026-12-31 --out 2026.zip'))
    .action(async (options: EvidenceFlags) => (await actions()).evidence(session, options));

  program
    .command('verify')
    .description('check an evidence pack; exits 1 if it fails')
    .argument('<pack>', 'the zip that "evidence" or "report --format pack" wrote')
    .option('--pin <fingerprint>', 'fail unless this key signed it')
    .option('--earlier <pack>', "fail unless its activity log carries on from this pack's")
    .addHelpText(
      'after',
      examples(
        'verify evidence.zip',
        'verify evidence.zip --pin "$(cat signer.txt)"',
        'verify 2026.zip --earlier 2025.zip',
      ),
    )
    .action(async (path: string, options: VerifyOptions) => (await actions()).verify(session, path, options));

  withListing(program.command('activity'), 'events')
    .description('show or export the activity log')
    .option('--out <file>', 'export all of it as CSV')
    .option('--force', FORCE_HELP)
    .addHelpText('after', examples('activity', 'activity --out activity.csv'))
    .action(async (options: ActivityOptions) => (await actions()).activity(session, options));
}
