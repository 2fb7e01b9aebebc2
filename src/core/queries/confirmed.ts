import type { Confirmed } from '../../shared/confirmed.ts';
import type { Db } from '../store/database.ts';
import { CHANGE, type AuditScope } from '../store/table-query.ts';
import { IS_OPEN } from '../store/tasks.ts';
import { taskOn } from '../tasks/facts.ts';
import { alphabetical } from './paging.ts';
import { statusOf, type Task } from '../tasks/task.ts';
import { countedVersions } from './tasks.ts';

const MOST_NAMED = 10;

/** An audit that repeats the one before keeps its fixes, as it keeps its news. An older file shows nothing. */
export function confirmedBy(db: Db, scope: AuditScope): Confirmed {
  const select = (condition: string): Task[] =>
    scope.audit.extent === 'older'
      ? []
      : countedVersions(db, scope, condition).map((version) => taskOn(version, scope.today));
  const open = select(`${IS_OPEN} AND t.has_decisions`);
  return {
    fixed: named(select(`t.status = 'fixed' AND ${CHANGE} = 'fixed'`)),
    unchanged: named(open.filter((task) => statusOf(task) === 'unchanged')),
    changed: named(
      open.filter(
        (task) => statusOf(task) === 'open' && task.secrets.some(({ isReplacement }) => isReplacement),
      ),
    ),
  };
}

function named(tasks: Task[]): Confirmed['fixed'] {
  const names = tasks.map(({ title }) => title).sort(alphabetical);
  return { count: names.length, names: names.slice(0, MOST_NAMED) };
}
