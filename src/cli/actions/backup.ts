import { resolve } from 'node:path';
import { backupReadingTools, restoreTools } from '../../core/index.ts';
import { UserError } from '../../shared/errors.ts';
import { counted, formatUtc } from '../../shared/format.ts';
import { PASSPHRASE_ADVICE } from '../../shared/workspaces.ts';
import type { Session } from '../session.ts';
import { prompt, secretFrom } from '../terminal/input.ts';
import { paragraph, step } from '../terminal/layout.ts';

export interface BackupOptions {
  out: string;
  force?: boolean;
  passwordStdin?: boolean;
}

export async function backup(
  session: Session,
  { out, force = false, passwordStdin }: BackupOptions,
): Promise<void> {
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

export async function restore(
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
