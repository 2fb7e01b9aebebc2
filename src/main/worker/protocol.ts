import type { Progress } from '../../shared/audits.ts';
import type { Outcome } from '../../shared/ipc.ts';
import type { Tasks } from './tasks.ts';

export type TaskName = keyof Tasks;
export type TaskArguments<Name extends TaskName> = Parameters<Tasks[Name]>;
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

export type ToWorker =
  | { type: 'task'; id: number; name: TaskName; args: unknown[] }
  /** Cancels the audit that is running. */
  | { type: 'cancel' }
  /** Closes the database and exits, once the tasks in hand are done. */
  | { type: 'end' };

export type FromWorker =
  { type: 'outcome'; id: number; outcome: Outcome<unknown> } | { type: 'progress'; progress: Progress };
