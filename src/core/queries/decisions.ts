// Every decision that an audit's tasks hold, whether or not its file still holds their rows.
import type { RowDecision } from '../../shared/table.ts';
import type { Db } from '../store/database.ts';
import type { AuditScope, RowRef } from '../store/table-query.ts';
import { tasksOfRows, versionsInScope } from '../store/tasks.ts';
import { decisionsOf, taskOn } from '../tasks/facts.ts';
import type { Task } from '../tasks/task.ts';
import { tableRows } from './table-rows.ts';

/** The decisions on a task's secrets, oldest first for each secret. */
export function decisionsOfTask({ secrets }: Task): RowDecision['decision'][] {
  return secrets
    .map(decisionsOf)
    .flatMap(({ decision, pastDecisions = [] }) => (decision ? [...pastDecisions, decision] : pastDecisions));
}

/** Each decision with its row, in the order in which they were made. */
export function decisionsInScope(db: Db, scope: AuditScope): RowDecision[] {
  const tasks = versionsInScope(db, scope, 't.has_decisions').map((version) => taskOn(version, scope.today));
  if (tasks.length === 0) return [];
  // The audit's own file comes last, so that its rows win.
  const places = new Map(
    [...scope.others, scope.audit].flatMap((audit) =>
      [...tasksOfRows(db, audit.firstAudit)].map(
        ([key, task]) => [task, { audit, number: Math.abs(key) }] as const,
      ),
    ),
  );
  function refOf({ id }: Task): RowRef {
    const { audit, number = null } = places.get(id) ?? {};
    return { key: audit === scope.audit && number ? number : -id, audit: audit?.number ?? null, number };
  }

  return [...Map.groupBy(tasks, ({ subject }) => subject === 'login')]
    .flatMap(([areEntries, some]) => {
      const rows = new Map(tableRows(db, scope, areEntries, some.map(refOf)).map((row) => [row.number, row]));
      return some.flatMap((task) => {
        const row = rows.get(refOf(task).key);
        return row ? decisionsOfTask(task).map((decision) => ({ row, decision })) : [];
      });
    })
    .sort((first, second) => first.decision.decidedAt.localeCompare(second.decision.decidedAt));
}
