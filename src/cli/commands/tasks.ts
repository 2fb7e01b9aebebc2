import type { Command } from 'commander';
import type { QueryInput } from '../../shared/queries.ts';
import { STATUSES } from '../../shared/tasks.ts';
import { examples } from '../options/help.ts';
import { rowsWanted, withListing, type ListingOptions } from '../options/listing.ts';
import { oneOf, textUpTo } from '../options/values.ts';
import type { Session } from '../session.ts';
import { paragraph, type Lines } from '../terminal/layout.ts';
import { listLines } from '../views/list.ts';
import { taskLines } from '../views/tasks.ts';

const TOP_TASKS = 50;

interface TaskOptions extends QueryInput<'tasks'>, ListingOptions {}

export function addTasksCommand(program: Command, session: Session): void {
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
    .action((options: TaskOptions) => tasks(session, options));
}

async function tasks(session: Session, { series, status, ...listing }: TaskOptions): Promise<void> {
  const { output } = session;
  using engine = (await session.engine()).snapshot();
  const { queries } = engine;
  const found = queries.tasks({ series, status });
  const all = queries.seriesOverviews({});
  const covered = all.filter(({ name, demo }) => (series === undefined ? !demo : name === series));
  // A row with no answer has no task, so a short list could pass for good news.
  for (const { name } of covered.filter(({ incomplete, notChecked }) => incomplete || notChecked > 0))
    output.note(`Not all of “${name}” was checked, so it may need more than is listed.`);

  function text(): Lines {
    if (all.length === 0) return listLines([]);
    if (found.length > 0) return taskLines(found, rowsWanted(listing) ?? TOP_TASKS);
    return paragraph(status === 'all' ? 'There are no tasks.' : `No task is ${status ?? 'open'}.`);
  }
  await output.result({}, text, { name: 'tasks', values: found });
}
