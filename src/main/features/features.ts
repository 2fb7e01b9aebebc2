// Sends each call to the workspace that the window shows. A switch loads the page afresh, so nothing that it held
// outlives the switch, and a page speaks to one workspace for its whole life.
import { findWorkspace, unlockTools, workspaceAt, workspaceTools, type Workspace } from '../../core/index.ts';
import { startProcesses, type Processes } from '../processes/processes.ts';
import type { SharedSecrets } from '../secrets.ts';
import { NO_PROGRESS } from '../window/job-signals.ts';
import type { Download, Shell } from './context.ts';
import { takeDrop } from './files.ts';
import { openWorkspace, type OpenWorkspace } from './open-workspace.ts';
import { watchWorkspaces } from './watching.ts';
import type { Switcher } from './workspaces.ts';

/** Both `call` and `drop` validate what they are given. */
export interface Features {
  call(name: unknown, payload: unknown): unknown;
  drop(paths: unknown): unknown;
  /** Shows the files that the system has asked the app to open, in the workspace with this ID if one is given. */
  answerArrival(workspace?: string): void;
  /** Cancels the audits that are running, waits while they save, and ends every process. */
  stop(): Promise<void>;
}

export function createFeatures(shell: Shell, first: Workspace, firstProcesses: Processes): Features {
  const { window } = shell;
  const sharedSecrets: SharedSecrets = { keychain: shell.keyStores.keychain, typed: null };
  const download: Download = { status: null };
  const opened = new Map<string, OpenWorkspace>();
  const stopping = new AbortController();
  const switcher: Switcher = { show, remove };
  /** The workspace of the page in the window, and that of the next page to load. They differ only during a switch. */
  let shown = open(first, firstProcesses);
  let wanted = shown;

  function open({ id, folder }: Workspace, processes: Processes): OpenWorkspace {
    const isShown = (): boolean => workspace === shown && workspace === wanted;
    const workspace = openWorkspace(shell, { folder, processes, sharedSecrets, download, switcher, isShown });
    opened.set(id, workspace);
    return workspace;
  }

  function openOnce(workspace: Workspace): OpenWorkspace {
    return (
      opened.get(workspace.id) ??
      open(workspace, startProcesses(shell.keyStores, workspace.folder, shell.log))
    );
  }

  function show(workspace: Workspace): void {
    const next = openOnce(workspace);
    if (next === wanted) return;
    wanted = next;
    window.rememberWorkspace(workspace.id);
    const page = window.current();
    page?.setProgressBar(NO_PROGRESS);
    if (page) page.webContents.reload();
    else takeOver();
  }

  async function remove(workspace: Workspace, typedName: string): Promise<string | null> {
    const { deleteWorkspace, workspaceInUse } = await workspaceTools();
    const held = opened.get(workspace.id);
    if (held?.isAtWork()) throw workspaceInUse();
    try {
      const note = await deleteWorkspace(shell.keyStores, workspace, typedName, () =>
        held?.context.processes.stop(),
      );
      opened.delete(workspace.id);
      if (held === wanted) show(workspaceAt(shell.home));
      return note;
    } catch (error) {
      held?.context.processes.restart();
      throw error;
    }
  }

  function takeOver(): void {
    shell.pages.forgetReports();
    shown = wanted;
    for (const workspace of opened.values()) workspace.releaseIfIdle();
  }

  window.onPageGone(takeOver);
  window.rememberWorkspace(first.id);
  shown.warmUp();
  void watchWorkspaces(shell, () => shown, openOnce, stopping.signal);
  void Promise.allSettled([firstProcesses.keys.current()]).then(async () =>
    (await unlockTools()).encryptReleased(
      shell.keyStores,
      shell.home,
      first.folder,
      firstProcesses.unlocking,
    ),
  );
  return {
    async call(name, payload) {
      const asked = shown;
      const answer = asked.call(name, payload);
      await Promise.allSettled([answer]);
      // A slow answer or error can outlast its page, and must not be sent to a window that shows another workspace.
      return asked === shown ? answer : null;
    },
    drop: (paths) => takeDrop(shown.context, paths),
    answerArrival(id) {
      if (id !== undefined) show(findWorkspace(shell.home, id));
      window.bringForward();
      // During a switch this sends nothing, and the new page takes the files when it loads.
      shown.context.window.send({ type: 'files-opened' });
    },
    async stop() {
      stopping.abort();
      download.worker?.cancel();
      await Promise.all([
        download.worker?.end(),
        ...[...opened.values()].map(({ context }) =>
          context.jobs.cancelAll().then(() => context.processes.stop()),
        ),
      ]);
    },
  };
}
