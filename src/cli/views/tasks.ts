import { formatCount, formatDay, joined } from '../../shared/format.ts';
import { isOwnRow, type TableRow } from '../../shared/table.ts';
import {
  PRIORITY_WORDS,
  wordsFor,
  type Subject,
  type TaskFacts,
  type TaskSummary,
} from '../../shared/tasks.ts';
import { paragraph } from '../terminal/layout.ts';
import { table, type Column } from '../terminal/table.ts';

/** An open task's priority, and any other's status. Empty for a row with no task. */
export function priorityOrStatus({
  status,
  priority,
  subject,
}: Pick<TaskFacts, 'status' | 'priority'> & { subject?: Subject }): string {
  if (status === null) return '';
  return status === 'open' ? PRIORITY_WORDS[priority] : wordsFor(subject).status[status];
}

export function describeDue({ due, overdue }: TaskFacts): string {
  return due ? `${overdue ? 'overdue since' : 'due'} ${formatDay(due)}` : '';
}

/** How `decide` can name the row. The row number of another file would mislead. */
export function describePlace(row: TableRow): string {
  if (isOwnRow(row)) return `row ${(row.entry ?? row.items[0])?.row}`;
  return `task ${row.taskId}${row.subject === 'file' ? '' : ', not in this file'}`;
}

/** One column for the priority, the news and the due day, so that a table of addresses still fits 80. */
export function taskColumn<Row>(taskOf: (row: Row) => TaskFacts | undefined): Column<Row> {
  return {
    title: 'Priority',
    text(row) {
      const task = taskOf(row);
      return task ? joined(', ', [priorityOrStatus(task), task.isNew && 'new', describeDue(task)]) : '';
    },
    style: (row) => (taskOf(row)?.overdue ? 'red' : undefined),
    wraps: true,
  };
}

export function* taskLines(tasks: TaskSummary[], top: number): Generator<string> {
  yield* table<TaskSummary>(
    [
      { title: 'Task', text: ({ id }) => id },
      { title: 'Series', text: ({ series, demo }) => `${series}${demo ? ' [DEMO]' : ''}`, wraps: true },
      { title: 'Name', text: ({ label }) => label, wraps: true },
      taskColumn<TaskSummary>((task) => task),
      { title: 'Reasons', text: ({ reasons }) => reasons.join(', '), wraps: true },
    ],
    tasks.slice(0, top),
  );
  if (tasks.length > top)
    yield* paragraph(`${formatCount(tasks.length - top)} more. Add --all to see them.`, { lead: '  ' });
}
