// Runs the re-checks that fall due while the app is open, in every workspace.
import { setTimeout as wait } from 'node:timers/promises';
import { listWorkspaces, toProblem, type Workspace } from '../../core/index.ts';
import type { Shell } from './context.ts';
import type { OpenWorkspace } from './open-workspace.ts';
import { summariesOf } from './workspaces.ts';

const LOOK_EVERY_MS = 15 * 60 * 1000;
/** The wait before the first look, which lets the first screen load. */
const FIRST_LOOK_MS = 3000;

/** Re-checks one workspace at a time, since they share the service's account. One that fails does not stop the rest. */
export async function watchWorkspaces(
  { home, log }: Shell,
  shown: () => OpenWorkspace,
  opened: (workspace: Workspace) => OpenWorkspace,
  stopping: AbortSignal,
): Promise<void> {
  const logFault = (error: unknown): void => log.write('main-fault', toProblem(error).code);

  async function lookAtOthers({ context }: OpenWorkspace): Promise<void> {
    const others = listWorkspaces(home).filter(({ folder }) => folder !== context.folder);
    // One process looks at them all, so only those with something due need processes of their own.
    const summaries = others.length > 0 ? await summariesOf(context, others) : {};
    for (const { id } of others.filter((other) => summaries[other.id]?.rechecksDue)) {
      // It may have been deleted while another was being re-checked.
      const workspace = listWorkspaces(home).find((one) => one.id === id);
      if (workspace && !stopping.aborted) await opened(workspace).recheckDue().catch(logFault);
    }
  }

  for (let pause = FIRST_LOOK_MS; ; pause = LOOK_EVERY_MS) {
    await wait(pause, undefined, { ref: false });
    if (stopping.aborted) return;
    await shown().recheckDue().catch(logFault);
    await lookAtOthers(shown()).catch(logFault);
  }
}
