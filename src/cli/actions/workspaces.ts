import {
  dataFolder,
  describeWorkspace,
  findWorkspace,
  listWorkspaces,
  openKeyStores,
  unlockTools,
  workspaceSummaryTools,
  workspaceTools,
} from '../../core/index.ts';
import { UserError } from '../../shared/errors.ts';
import { describeSummary } from '../../shared/workspaces.ts';
import type { Session } from '../session.ts';
import { canPrompt, prompt } from '../terminal/input.ts';
import { paragraph, step, suggestWorkspace } from '../terminal/layout.ts';
import { table } from '../terminal/table.ts';

export async function list({ env, output }: Session): Promise<void> {
  const { summariseWorkspace } = await workspaceSummaryTools();
  const all = listWorkspaces(dataFolder(env));
  const keys = await (await unlockTools()).unlockEach(openKeyStores(env), all);
  for (const { notes } of keys.values()) notes.forEach(output.note);
  const workspaces = all.map((workspace) => ({
    ...describeWorkspace(workspace),
    summary: summariseWorkspace(workspace.folder, keys.get(workspace.id)?.databaseKey),
  }));
  await output.result({ workspaces }, () =>
    table(
      [
        { title: 'Workspace', text: ({ name }) => name, wraps: true },
        { title: 'ID', text: ({ id }) => id },
        { title: 'Open', text: ({ summary }) => describeSummary(summary), wraps: true },
      ],
      workspaces,
    ),
  );
}

export async function create({ env, output }: Session, name: string): Promise<void> {
  const created = await (await workspaceTools()).createWorkspace(dataFolder(env), name);
  suggestWorkspace(created);
  await output.result(describeWorkspace(created), () => [
    ...paragraph(`The workspace “${created.name}” is ready.`),
    ...step('Audit a vault in it:', 'vault FILE'),
  ]);
}

export async function rename({ env, output }: Session, name: string, to: string): Promise<void> {
  const renamed = await (await workspaceTools()).renameWorkspace(dataFolder(env), name, to);
  await output.result(describeWorkspace(renamed), () =>
    paragraph(`The workspace is now called “${renamed.name}”.`),
  );
}

export async function remove({ env, output }: Session, name: string, confirm?: string): Promise<void> {
  const { checkDeletable, deleteWorkspace } = await workspaceTools();
  const workspace = findWorkspace(dataFolder(env), name);
  checkDeletable(workspace);

  function typedName(): Promise<string> {
    if (!canPrompt()) {
      throw new UserError(
        'workspace-unconfirmed',
        'Deleting a workspace needs its name typed, and there is no terminal to ask on.',
        'Give the name a second time, with --confirm.',
      );
    }
    output.note(`This removes “${workspace.name}” for good, with its audits and its data key.`);
    return prompt('Type its name to go on: ');
  }

  const note = await deleteWorkspace(openKeyStores(env), workspace, confirm ?? (await typedName()));
  if (note) output.note(note);
  await output.result({ ...describeWorkspace(workspace), deleted: true }, () =>
    paragraph(`The workspace “${workspace.name}” is deleted.`),
  );
}
