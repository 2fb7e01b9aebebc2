import { resolve } from 'node:path';
import type { Command } from 'commander';
import { backupReadingTools, restoreTools } from '../../core/index.ts';
import { UserError } from '../../shared/errors.ts';
import { counted, formatUtc } from '../../shared/format.ts';
import { PASSPHRASE_ADVICE } from '../../shared/workspaces.ts';
import { examples, FORCE_HELP } from '../options/help.ts';
import type { Session } from '../session.ts';
import { prompt, secretFrom } from '../terminal/input.ts';
import { paragraph, step } from '../terminal/layout.ts';

const PASSPHRASE_HELP = 'read the passphrase from the first line of standard input';

interface BackupOptions {
  out: string;
  force?: boolean;
  passwordStdin?: boolean;
}

export function addBackupCommands(program: Command, session: Session): void {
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
    .action((options: BackupOptions) => backup(session, options));

  program
    .command('restore')
    .summary('restore a backup into a workspace with no audits')
    .description(
      'Restores a backup into a workspace with no audits, or into one that cannot be opened, whose database is then set aside.',
    )
    .argument('<file>', 'the backup')
    .option('--password-stdin', PASSPHRASE_HELP)
    .addHelpText('after', examples('restore audits.age', 'restore acme.age --workspace Acme'))
    .action((file: string, options: { passwordStdin?: boolean }) => restore(session, file, options));
}

async function backup(session: Session, { out, force = false, passwordStdin }: BackupOptions): Promise<void> {
  const { output } = session;
  const engine = await session.engine();
  const { dataKey } = await session.keys();

  async function typedTwice(): Promise<string> {
    output.note(PASSPHRASE_ADVICE);
    const typed = await prompt('Passphrase for the backup: ', { hidden: true });
    if (typed === (await prompt('The same again: ', { hidden: true }))) return typed;
    throw new UserError('passphrases-differ', 'The two passphrases differ.', 'Try again. Nothing was saved.');
  }

  const summary = await engine.writeBackup(dataKey, { path: out, overwrite: force }, () =>
    secretFrom('A passphrase', passwordStdin, typedTwice),
  );
  summary.notes.forEach(output.note);
  const { name } = session.workspace();
  await output.result({ workspace: name, file: resolve(out), ...summary }, () =>
    paragraph(
      `Saved “${name}”, with ${counted(summary.audits, 'audit')}${dataKey.lasting ? ' and its data key' : ''}, to ${resolve(out)}`,
    ),
  );
}

async function restore(
  session: Session,
  file: string,
  { passwordStdin }: Pick<BackupOptions, 'passwordStdin'>,
): Promise<void> {
  const { output } = session;
  const { folder, name } = session.workspace();
  const [{ restoreBackup }, { openBackup }] = await Promise.all([restoreTools(), backupReadingTools()]);
  const passphrase = (): Promise<string> =>
    secretFrom('A passphrase', passwordStdin, () => prompt('Passphrase of the backup: ', { hidden: true }));
  const summary = await restoreBackup(session.keyStores(), folder, () =>
    openBackup(folder, file, passphrase),
  );
  summary.notes.forEach(output.note);
  await output.result({ workspace: name, ...summary }, () => [
    ...paragraph(
      `Restored ${counted(summary.audits, 'audit')} into “${name}”, as of ${formatUtc(summary.createdAt)}.`,
    ),
    ...step('See them:', 'list'),
  ]);
}
