import { createFileTokens } from '../file-tokens.ts';
import { dispatch, mergeHandlers, type Handlers } from '../ipc/handlers.ts';
import { createJobs, type Jobs } from '../processes/jobs.ts';
import { holdSecrets } from '../secrets.ts';
import { jobSignals } from '../window/job-signals.ts';
import { accountHandlers } from './account.ts';
import { auditHandlers } from './audits.ts';
import type { Context, Shell } from './context.ts';
import { corpusHandlers } from './corpus.ts';
import { draftHandlers } from './drafts.ts';
import { fileHandlers, takeDrop } from './files.ts';
import { queryHandlers } from './queries.ts';
import { reportHandlers } from './reports.ts';
import { serviceHandlers } from './service.ts';
import { settingsHandlers } from './settings.ts';

/** Both `call` and `drop` validate what they are given. */
export interface Features {
  call(name: unknown, payload: unknown): unknown;
  drop(paths: unknown): unknown;
  /** Cancels the audits that are running, and waits while they save. */
  stop(): Promise<void>;
}

export function createFeatures(shell: Shell): Features {
  const signal = jobSignals(shell.window);
  const jobs: Jobs = createJobs(shell.processes, shell.log, (job) => {
    shell.window.send({ type: 'job', job });
    signal(job, jobs.running());
  });
  const context: Context = {
    ...shell,
    jobs,
    files: createFileTokens(),
    secrets: holdSecrets(shell.env, shell.folder),
  };
  const handlers: Handlers = mergeHandlers(
    accountHandlers(context),
    auditHandlers(context),
    corpusHandlers(context),
    draftHandlers(context),
    fileHandlers(context),
    queryHandlers(context),
    reportHandlers(context),
    serviceHandlers(context),
    settingsHandlers(context),
  );
  // The first screen needs both, so they start while it loads. It meets any problem when it asks for itself.
  void Promise.allSettled([handlers.settings({}), handlers.appState({})]);
  return {
    call: (name, payload) => dispatch(handlers, name, payload),
    drop: (paths) => takeDrop(context, paths),
    stop: () => jobs.cancelAll(),
  };
}
