import { createFileTokens } from '../file-tokens.ts';
import { dispatch, mergeHandlers, type Handlers } from '../ipc/handlers.ts';
import { createJobs, type Jobs } from '../processes/jobs.ts';
import type { Processes } from '../processes/processes.ts';
import { holdSecrets, type SharedSecrets } from '../secrets.ts';
import { jobSignals } from '../window/job-signals.ts';
import type { WorkspaceWindow } from '../window/window.ts';
import { accountHandlers } from './account.ts';
import { auditHandlers } from './audits.ts';
import { backupHandlers } from './backup.ts';
import { corpusHandlers } from './corpus.ts';
import { draftHandlers } from './drafts.ts';
import { fileHandlers } from './files.ts';
import { keyHandlers } from './keys.ts';
import { queryHandlers } from './queries.ts';
import { reportHandlers } from './reports.ts';
import { serviceHandlers } from './service.ts';
import { settingsHandlers } from './settings.ts';
import { siteListHandlers } from './site-lists.ts';
import { startRechecks } from './rechecks.ts';
import { tableHandlers } from './table.ts';
import type { Context, Download, Shell } from './context.ts';
import { workspaceHandlers, type Switcher } from './workspaces.ts';

/**
 * All that main holds for one workspace: its processes, jobs, draft, chosen files and data key. Work that began in
 * a workspace has no way to reach another's, and goes on after a switch.
 */
export interface OpenWorkspace {
  context: Context;
  call(name: unknown, payload: unknown): Promise<unknown>;
  /** Runs the re-checks that are due, to their end. */
  recheckDue(): Promise<void>;
  /** An audit, a backup or a restore is under way. */
  isAtWork(): boolean;
  /** Starts what the first screen needs. */
  warmUp(): void;
  /** Ends its processes, unless it is shown or they are needed. */
  releaseIfIdle(): void;
}

export interface WorkspaceParts {
  folder: string;
  processes: Processes;
  sharedSecrets: SharedSecrets;
  download: Download;
  switcher: Switcher;
  isShown: () => boolean;
}

export function openWorkspace(
  shell: Shell,
  { folder, processes, sharedSecrets, download, switcher, isShown }: WorkspaceParts,
): OpenWorkspace {
  const callsInHand = new Set<{ name: unknown }>();
  const window: WorkspaceWindow = {
    ...shell.window,
    showsWorkspace: isShown,
    send(event) {
      if (isShown()) shell.window.send(event);
    },
  };
  const signal = jobSignals(window, (event) => shell.window.send(event));
  const jobs: Jobs = createJobs(processes, shell.log, (job) => {
    window.send({ type: 'job', job });
    signal(job, jobs.running());
    releaseIfIdle();
  });
  const context: Context = {
    ...shell,
    folder,
    processes,
    window,
    jobs,
    download,
    files: createFileTokens(),
    secrets: holdSecrets(shell.env, sharedSecrets, processes.keys),
  };
  const handlers: Handlers = mergeHandlers(
    accountHandlers(context),
    auditHandlers(context),
    backupHandlers(context),
    corpusHandlers(context),
    draftHandlers(context),
    fileHandlers(context),
    keyHandlers(context),
    queryHandlers(context),
    reportHandlers(context),
    serviceHandlers(context),
    settingsHandlers(context),
    siteListHandlers(context),
    tableHandlers(context),
    { recheckAll: () => startRechecks(context) },
    workspaceHandlers(context, switcher),
  );

  function releaseIfIdle(): void {
    if (!isShown() && callsInHand.size === 0 && jobs.running().length === 0) void processes.release();
  }

  /** Keeps the workspace's processes for as long as the work takes. */
  async function holding<Value>(name: unknown, work: () => Value): Promise<Awaited<Value>> {
    const inHand = { name };
    callsInHand.add(inHand);
    try {
      return await work();
    } finally {
      callsInHand.delete(inHand);
      releaseIfIdle();
    }
  }

  const call = (name: unknown, payload: unknown): Promise<unknown> =>
    holding(name, () => dispatch(handlers, name, payload));
  const isAtWork = (): boolean =>
    jobs.running().length > 0 ||
    [...callsInHand].some(({ name }) => name === 'saveBackup' || name === 'restoreBackup');

  return {
    context,
    call,
    recheckDue: () =>
      holding('recheckDue', async () => {
        // An audit that is running may be the very one that is due.
        if (isAtWork() || (await processes.query('dueRechecks', {})) === 0) return;
        await jobs.ended((await startRechecks(context, 'due')).jobId);
      }),
    isAtWork,
    releaseIfIdle,
    // The page meets any problem when it asks for itself.
    warmUp: () => void Promise.allSettled([call('settings', {}), call('appState', {})]),
  };
}
