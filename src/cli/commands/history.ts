import { Option, type Command } from 'commander';
import type { ListingOptions, ShowOptions } from '../actions/history.ts';
import type { Session } from '../session.ts';
import { examples, FORCE_HELP, ID_HELP } from './help.ts';
import { wholeNumber } from './values.ts';

const actions = (): Promise<typeof import('../actions/history.ts')> => import('../actions/history.ts');

export function withListing(command: Command, rows: string): Command {
  return command
    .option('--top <n>', `how many ${rows} to print`, wholeNumber(1))
    .addOption(new Option('--all', `print all the ${rows}`).conflicts('top'));
}

export function addHistoryCommands(program: Command, session: Session): void {
  program
    .command('list')
    .description('list saved audits, newest first')
    .addHelpText('after', examples('list', 'list --json'))
    .action(async () => (await actions()).list(session));

  withListing(program.command('show'), 'findings')
    .description("show an audit's summary and findings")
    .argument('<id>', ID_HELP)
    .option('--row <n>', 'all that is known of one entry of a vault', wholeNumber(1))
    .addHelpText('after', examples('show latest', 'show k7m2xq4p --all', 'show latest --row 12'))
    .action(async (id: string, options: ShowOptions) => (await actions()).show(session, id, options));

  withListing(program.command('compare'), 'changes')
    .description('show what changed between two audits')
    .argument('<old>', "the earlier audit's ID")
    .argument('<new>', ID_HELP)
    .option('--out <file>', 'export every change as CSV')
    .option('--force', FORCE_HELP)
    .addHelpText('after', examples('compare k7m2xq4p latest', 'compare k7m2xq4p latest --out changes.csv'))
    .action(
      async (oldId: string, newId: string, options: ListingOptions & { out?: string; force?: boolean }) =>
        options.out === undefined
          ? (await actions()).compare(session, oldId, newId, options)
          : (await import('../actions/reports.ts')).exportChanges(
              session,
              oldId,
              newId,
              options.out,
              options.force,
            ),
    );

  program
    .command('trend')
    .description('show the totals of all audits of one series')
    .argument('<id>', ID_HELP)
    .addHelpText('after', examples('trend latest'))
    .action(async (id: string) => (await actions()).trend(session, id));

  program
    .command('forget')
    .description('wipe what an audit kept for re-checks')
    .argument('<id>', ID_HELP)
    .addHelpText('after', examples('forget k7m2xq4p'))
    .action(async (id: string) => (await actions()).forget(session, id));

  program
    .command('delete')
    .description('remove an audit for good')
    .argument('<id>', ID_HELP)
    .addHelpText('after', examples('delete k7m2xq4p'))
    .action(async (id: string) => (await actions()).remove(session, id));
}
