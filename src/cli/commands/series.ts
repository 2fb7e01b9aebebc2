import type { Command } from 'commander';
import type { Session } from '../session.ts';
import { examples, ID_HELP } from './help.ts';
import { textUpTo } from './values.ts';

const actions = (): Promise<typeof import('../actions/series.ts')> => import('../actions/series.ts');

export function addSeriesCommands(program: Command, session: Session): void {
  const series = program
    .command('series')
    .summary('list or rename series, or move an audit')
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
    .command('move')
    .description('move an audit, with its re-checks, to another series or a new one')
    .argument('<id>', ID_HELP)
    .argument('<name>', "the series' name", textUpTo(200))
    .action(async (id: string, name: string) => (await actions()).move(session, id, name));
}
