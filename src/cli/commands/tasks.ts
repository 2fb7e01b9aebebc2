import type { Command } from 'commander';
import { STATUSES } from '../../shared/tasks.ts';
import type { TaskOptions } from '../actions/tasks.ts';
import type { Session } from '../session.ts';
import { examples } from './help.ts';
import { withListing } from './history.ts';
import { oneOf, textUpTo } from './values.ts';

export function addTaskCommands(program: Command, session: Session): void {
  withListing(program.command('tasks'), 'tasks')
    .summary('list what needs doing, most urgent first')
    .description(
      'A task is what needs doing about one login, card or address. It lasts from audit to audit, until a later file shows it fixed or gone.',
    )
    .option(
      '--series <name>',
      'only this series (default: all, with demos only if there is no other)',
      textUpTo(220),
    )
    .option(
      '--status <status>',
      `${STATUSES.join(', ')} or all (default: open and unchanged)`,
      oneOf([...STATUSES, 'all']),
    )
    .addHelpText('after', examples('tasks', 'tasks --series Staff --status all --json'))
    .action(async (options: TaskOptions) => (await import('../actions/tasks.ts')).tasks(session, options));
}
