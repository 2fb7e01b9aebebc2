import type { Command } from 'commander';
import type { BackupOptions } from '../actions/backup.ts';
import type { Session } from '../session.ts';
import { suggestWorkspace } from '../terminal/layout.ts';
import { examples, FORCE_HELP } from './help.ts';

const actions = (): Promise<typeof import('../actions/workspaces.ts')> => import('../actions/workspaces.ts');
const backups = (): Promise<typeof import('../actions/backup.ts')> => import('../actions/backup.ts');
const PASSPHRASE_HELP = 'read the passphrase from the first line of standard input';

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
    .action(async () => (await actions()).list(session));
  workspace
    .command('create')
    .description('create an empty workspace')
    .argument('<name>', "the client's name")
    .action(async (name: string) => (await actions()).create(session, name));
  workspace
    .command('rename')
    .description('rename a workspace')
    .argument('<name>', 'its present name')
    .argument('<new-name>', 'its new name')
    .action(async (name: string, to: string) => (await actions()).rename(session, name, to));
  workspace
    .command('delete')
    .description('remove a workspace for good, with its audits and its data key')
    .argument('<name>', 'its name')
    .option('--confirm <name>', 'its name again, in place of typing it at the prompt')
    .action(async (name: string, { confirm }: { confirm?: string }) =>
      (await actions()).remove(session, name, confirm),
    );

  program
    .command('backup')
    .summary('save the workspace as one encrypted file')
    .description(
      "Saves the workspace's audits, settings and data key as one file in the age format, encrypted with a passphrase. It holds no service credentials.",
    )
    .requiredOption('--out <file>', 'where to save it')
    .option('--force', FORCE_HELP)
    .option('--password-stdin', PASSPHRASE_HELP)
    .addHelpText(
      'after',
      examples(
        'backup --workspace Acme --out acme.age',
        'backup --out audits.age --password-stdin < passphrase',
      ),
    )
    .action(async (options: BackupOptions) => (await backups()).backup(session, options));

  program
    .command('restore')
    .summary('restore a backup into a workspace with no audits')
    .description(
      'Restores a backup into a workspace with no audits, or into one that cannot be opened, whose database is then set aside.',
    )
    .argument('<file>', 'the backup')
    .option('--password-stdin', PASSPHRASE_HELP)
    .addHelpText('after', examples('restore audits.age', 'restore acme.age --workspace Acme'))
    .action(async (file: string, options: { passwordStdin?: boolean }) =>
      (await backups()).restore(session, file, options),
    );
}
