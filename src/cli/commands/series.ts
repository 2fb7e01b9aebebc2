import type { Command } from 'commander';
import { BEYOND_ERASURE } from '../../shared/erasure.ts';
import { MAX_INTERVAL_DAYS } from '../../shared/series.ts';
import type { ListingOptions } from '../actions/history.ts';
import type { Session } from '../session.ts';
import { examples, ID_HELP } from './help.ts';
import { withListing } from './history.ts';
import { textUpTo, wholeNumber } from './values.ts';

const actions = (): Promise<typeof import('../actions/series.ts')> => import('../actions/series.ts');

export function addSeriesCommands(program: Command, session: Session): void {
  withListing(program.command('overview'), 'shared passwords')
    .description('show every series at a glance, and passwords shared between them')
    .addHelpText('after', examples('overview', 'overview --json'))
    .action(async (options: ListingOptions) => (await actions()).overview(session, options));

  program
    .command('search')
    .description('find a person or a site in every series')
    .argument('<text>', "part of an address, a username, a title, a site or a customer's ID", textUpTo(1000))
    .addHelpText('after', examples('search ann@larkfield.example'))
    .action(async (text: string) => (await actions()).search(session, text));

  program
    .command('erase')
    .summary('remove one person from every audit and task')
    .description(
      `Removes a person's names, IDs, card details and ownerships from every audit and task of the workspace, at once and for good. Counts and verdicts stay. ${BEYOND_ERASURE}`,
    )
    .argument('<text>', 'their whole address, or your own ID for the customer', textUpTo(1000))
    .option('--dry-run', 'show what would be removed, and stop')
    .addHelpText('after', examples('erase ann@larkfield.example --dry-run', 'erase CUS-10511'))
    .action(async (text: string, options: { dryRun?: boolean }) =>
      (await import('../actions/erase.ts')).erase(session, text, options),
    );

  const series = program
    .command('series')
    .summary('list, rename or schedule series, or move an audit')
    .description(
      'A series is one vault, card file or address list, followed over time. It owns its audits, marks and decisions.',
    )
    .addHelpText(
      'after',
      examples('series', 'series rename "bitwarden export" Staff', 'series move latest Staff'),
    );
  series
    .command('list', { isDefault: true })
    .description('list the series')
    .action(async () => (await actions()).list(session));
  series
    .command('rename')
    .description('rename a series')
    .argument('<series>', 'its name, or the ID of one of its audits')
    .argument('<name>', 'the new name', textUpTo(200))
    .action(async (given: string, name: string) => (await actions()).rename(session, given, name));
  series
    .command('interval')
    .description('say how often a series is due for a re-check or a new file')
    .argument('<series>', 'its name, or the ID of one of its audits')
    .argument(
      '<days>',
      'a number of days, or "none"',
      (text) => text !== 'none' && wholeNumber(1, MAX_INTERVAL_DAYS)(text),
    )
    .action(async (given: string, days: number | false) =>
      (await actions()).interval(session, given, days || null),
    );
  series
    .command('move')
    .description('move an audit, with its re-checks, to another series or a new one')
    .argument('<id>', ID_HELP)
    .argument('<name>', "the series' name", textUpTo(200))
    .action(async (id: string, name: string) => (await actions()).move(session, id, name));
}
