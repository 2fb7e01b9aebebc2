import type { QueryInput } from '../../shared/queries.ts';
import type { Session } from '../session.ts';
import { paragraph, type Lines } from '../terminal/layout.ts';
import { listLines } from '../views/list.ts';
import { taskLines } from '../views/tasks.ts';
import { rowsWanted, type ListingOptions } from './history.ts';

const TOP_TASKS = 50;

export interface TaskOptions extends QueryInput<'tasks'>, ListingOptions {}

export async function tasks(session: Session, { series, status, ...listing }: TaskOptions): Promise<void> {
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
