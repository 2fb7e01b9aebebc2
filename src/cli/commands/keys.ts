import type { Command } from 'commander';
import { keyId, recoveryKeyOf, recoveryTools, unlockTools } from '../../core/index.ts';
import { RECOVERY_KEY_ADVICE } from '../../shared/workspaces.ts';
import { examples } from '../options/help.ts';
import type { Session } from '../session.ts';
import { prompt, secretFrom } from '../terminal/input.ts';
import { paragraph, step, verbatim } from '../terminal/layout.ts';

export function addKeyCommands(program: Command, session: Session): void {
  const key = program
    .command('key')
    .summary("show or restore the workspace's recovery key")
    .description(
      'A workspace is encrypted, and its recovery key opens it if the keychain is lost. The same key, in EXPOSURE_AUDIT_DATA_KEY, lets a scheduled job in.',
    )
    .addHelpText('after', examples('key show', 'key restore', 'key restore --password-stdin < recovery-key'));

  key
    .command('show')
    .description('print the recovery key, to keep in a password manager or on paper')
    .action(async () => {
      const keys = await session.keys();
      const { dataKey, databaseKey, keyFile } = keys;
      const recoveryKey = recoveryKeyOf(keys);
      const { name } = session.workspace();
      const value = { dataKey: dataKey.lasting ? dataKey.hex : null, databaseKey, recoveryKey, keyFile };
      await session.output.result(value, () => [
        ...paragraph(`The recovery key of the workspace “${name}”:`),
        '',
        verbatim(recoveryKey),
        '',
        ...paragraph(RECOVERY_KEY_ADVICE),
        ...(keyFile
          ? paragraph('This workspace keeps it in a file, and gets a new one when that file goes.')
          : []),
      ]);
    });
  key
    .command('restore')
    .description('give the recovery key, and keep it for later commands')
    .option('--password-stdin', 'read the key from the first line of standard input')
    .action(async ({ passwordStdin }: { passwordStdin?: boolean }) => {
      const { folder, name } = session.workspace();
      const given = await secretFrom('The recovery key', passwordStdin, () =>
        prompt('Recovery key (hidden): ', { hidden: true }),
      );
      await (await recoveryTools()).restoreKey(session.keyStores(), folder, given);
      const { keyFile } = await session.keys();
      await session.output.result({ workspace: name, restored: true, keyFile }, () => [
        ...paragraph(`The workspace “${name}” opens. Its key is in ${keyFile ?? "the system's keychain."}`),
        ...step('See its audits:', 'list'),
      ]);
    });
  key
    .command('use-present')
    .description("encrypt an earlier release's workspace under the key at hand, when its own is lost")
    .action(async () => {
      const { folder, name } = session.workspace();
      const { unlockWorkspace } = await unlockTools();
      const { origin, keyFile, notes } = await unlockWorkspace(session.keyStores(), folder, {
        usePresentKey: true,
      });
      await session.output.result(
        { workspace: name, dataKey: origin, keyFile },
        notes.join(' ') || `The workspace “${name}” is already under the key at hand.`,
      );
    });
  key
    .command('set-aside')
    .description('keep a database that cannot be opened in a folder of its own, and start afresh')
    .action(async () => {
      const { folder, name } = session.workspace();
      const path = await (await recoveryTools()).setAside(session.keyStores(), folder);
      await session.output.result({ workspace: name, setAside: path }, () => [
        ...paragraph(`The workspace “${name}” starts afresh. Its database is kept in:`),
        verbatim(path),
        ...paragraph('To open it again, set EXPOSURE_AUDIT_HOME to that folder.'),
      ]);
    });
}

/** Asks once for each key, after the first real audit, and only when a person is at the terminal. */
export async function askToKeepRecoveryKey(session: Session): Promise<void> {
  const { output } = session;
  if (output.json || output.quiet || !process.stderr.isTTY) return;
  const { queries } = await session.engine();
  const id = keyId(recoveryKeyOf(await session.keys()));
  if (queries.settings({}).recoveryKeyAsked === id || queries.listAudits({}).every(({ demo }) => demo))
    return;
  output.tell([
    '',
    ...step('Your audits are encrypted, and are lost if their key is. Keep a copy of it:', 'key show'),
  ]);
  queries.saveSettings({ recoveryKeyAsked: id });
}
