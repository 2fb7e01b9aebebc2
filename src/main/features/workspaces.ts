import {
  describeWorkspace,
  findWorkspace,
  listWorkspaces,
  unlockTools,
  workspaceAt,
  workspaceTools,
  type Workspace,
} from '../../core/index.ts';
import type { CallOutputs } from '../../shared/ipc.ts';
import type { Handlers } from '../ipc/handlers.ts';
import type { Context } from './context.ts';

export interface Switcher {
  show(workspace: Workspace): void;
  /** Deletes it, and shows the default one in its place. */
  remove(workspace: Workspace, typedName: string): Promise<string | null>;
}

type WorkspaceCall =
  | 'workspace'
  | 'listWorkspaces'
  | 'workspaceSummaries'
  | 'showWorkspace'
  | 'createWorkspace'
  | 'renameWorkspace'
  | 'deleteWorkspace';

export async function summariesOf(
  { keyStores, processes }: Context,
  all: Workspace[],
): Promise<CallOutputs['workspaceSummaries']> {
  const keys = await (await unlockTools()).unlockEach(keyStores, all, processes.unlocking);
  return processes.background(
    'workspaceSummaries',
    all.map((one) => ({ id: one.id, folder: one.folder, databaseKey: keys.get(one.id)?.databaseKey })),
  );
}

export function workspaceHandlers(context: Context, switcher: Switcher): Pick<Handlers, WorkspaceCall> {
  const { folder, home } = context;
  return {
    workspace: () => describeWorkspace(workspaceAt(folder)),
    listWorkspaces: () => listWorkspaces(home).map(describeWorkspace),
    workspaceSummaries: () => summariesOf(context, listWorkspaces(home)),
    showWorkspace({ id }) {
      switcher.show(findWorkspace(home, id));
      return null;
    },
    createWorkspace: async ({ name }) =>
      describeWorkspace(await (await workspaceTools()).createWorkspace(home, name)),
    renameWorkspace: async ({ id, name }) =>
      describeWorkspace(await (await workspaceTools()).renameWorkspace(home, id, name)),
    deleteWorkspace: ({ id, typedName }) => switcher.remove(findWorkspace(home, id), typedName),
  };
}
