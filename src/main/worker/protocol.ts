import type { Progress } from '../../shared/audits.ts';
import type { Outcome } from '../../shared/ipc.ts';
import type { Tasks } from './tasks.ts';

export type TaskName = keyof Tasks;
export type TaskArguments<Name extends TaskName> = Parameters<Tasks[Name]>;
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

export type ToWorker =
  /** A task that needs the database fails with the key's problem, if it has one. */
  | { type: 'task'; id: number; name: TaskName; args: unknown[]; databaseKey: Outcome<string> }
  /** Cancels the audit that is running. */
  | { type: 'cancel' }
  /** Closes the database and exits, once the tasks in hand are done. */
  | { type: 'end' };

export type FromWorker =
  | { type: 'outcome'; id: number; outcome: Outcome<unknown> }
  | { type: 'progress'; progress: Progress };
