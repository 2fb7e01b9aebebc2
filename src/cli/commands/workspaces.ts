import type { Command } from 'commander';
import {
  dataFolder,
  describeWorkspace,
  findWorkspace,
  openKeyStores,
  workspaceTools,
} from '../../core/index.ts';
import { UserError } from '../../shared/errors.ts';
import { describeSummary } from '../../shared/workspaces.ts';
import { listAll } from '../all-workspaces.ts';
import { examples } from '../options/help.ts';
import type { Session } from '../session.ts';
import { canPrompt, prompt } from '../terminal/input.ts';
import { paragraph, step, suggestWorkspace } from '../terminal/layout.ts';
import { table } from '../terminal/table.ts';
import { badUsage } from '../usage.ts';

/** Also adds `--workspace` to every command. */
export function addWorkspaceCommands(program: Command, session: Session): void {
  const workspace = program
    .command('workspace')
    .summary('list, create, rename or delete workspaces')
    .description(
      'A workspace is one client or organisation, with its own audits, data key and report settings. The service account and the corpus are shared.',
    )
    .addHelpText(
      'after',
      examples('workspace create Acme', 'vault passwords.kdbx --workspace Acme', 'workspace delete Acme'),
    );

  program.option('--workspace <name>', 'work in this workspace, not the default one');
  program.hook('preAction', (_program, command) => {
    session.workspaceOption = program.opts<{ workspace?: string }>().workspace;
    if (command.opts<{ allWorkspaces?: true }>().allWorkspaces) {
      if (session.workspaceOption === undefined) return;
      throw badUsage('Give either --workspace or --all-workspaces.', command.name());
    }
    // A script may set the variable first, and then create the workspace that it names.
    if (command.parent === workspace && session.workspaceOption === undefined) return;
    const chosen = session.workspace();
    if (session.workspaceOption !== undefined) suggestWorkspace(chosen);
    const { json, quiet, note } = session.output;
    if (!chosen.isDefault && !json && !quiet) note(`Workspace: ${chosen.name}`);
  });

  workspace
    .command('list', { isDefault: true })
    .description('list the workspaces')
    .action(async () => {
      const workspaces = (await listAll(session)).map(({ workspace, summary }) => ({
        ...describeWorkspace(workspace),
        summary,
      }));
      await session.output.result({ workspaces }, () =>
        table(
          [
            { title: 'Workspace', text: ({ name }) => name, wraps: true },
            { title: 'ID', text: ({ id }) => id },
            { title: 'Open', text: ({ summary }) => describeSummary(summary), wraps: true },
          ],
          workspaces,
        ),
      );
    });
  workspace
    .command('create')
    .description('create an empty workspace')
    .argument('<name>', "the client's name")
    .action(async (name: string) => {
      const { env, output } = session;
      const created = await (await workspaceTools()).createWorkspace(dataFolder(env), name);
      suggestWorkspace(created);
      await output.result(describeWorkspace(created), () => [
        ...paragraph(`The workspace “${created.name}” is ready.`),
        ...step('Audit a vault in it:', 'vault FILE'),
      ]);
    });
  workspace
    .command('rename')
    .description('rename a workspace')
    .argument('<name>', 'its present name')
    .argument('<new-name>', 'its new name')
    .action(async (name: string, to: string) => {
      const { env, output } = session;
      const renamed = await (await workspaceTools()).renameWorkspace(dataFolder(env), name, to);
      await output.result(describeWorkspace(renamed), `The workspace is now called “${renamed.name}”.`);
    });
  workspace
    .command('delete')
    .description('remove a workspace for good, with its audits and its data key')
    .argument('<name>', 'its name')
    .option('--confirm <name>', 'its name again, in place of typing it at the prompt')
    .action((name: string, { confirm }: { confirm?: string }) => remove(session, name, confirm));
}

async function remove({ env, output }: Session, name: string, confirm?: string): Promise<void> {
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
  await output.result(
    { ...describeWorkspace(workspace), deleted: true },
    `The workspace “${workspace.name}” is deleted.`,
  );
}
