import { resolve } from 'node:path';
import { adoptDataKey, loadDataKey, openKeychain } from '../../core/index.ts';
import { UserError } from '../../shared/errors.ts';
import { counted, formatUtc } from '../../shared/format.ts';
import { PASSPHRASE_ADVICE } from '../../shared/workspaces.ts';
import type { Session } from '../session.ts';
import { canPrompt, prompt, readLines } from '../terminal/input.ts';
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
  const { env, output } = session;
  const engine = await session.engine();
  const dataKey = await loadDataKey(env, openKeychain(env), engine.folder);

  async function typedTwice(): Promise<string> {
    output.note(PASSPHRASE_ADVICE);
    const typed = await prompt('Passphrase for the backup: ', { hidden: true });
    if (typed === (await prompt('The same again: ', { hidden: true }))) return typed;
    throw new UserError('passphrases-differ', 'The two passphrases differ.', 'Try again. Nothing was saved.');
  }

  const summary = await engine.writeBackup(dataKey, { path: out, overwrite: force }, () =>
    passphrase(passwordStdin, typedTwice),
  );
  summary.notes.forEach(output.note);
  const { name } = session.workspace();
  await output.result({ workspace: name, file: resolve(out), ...summary }, () =>
    paragraph(
      `Saved “${name}”, with ${counted(summary.audits, 'audit')} and its data key, to ${resolve(out)}`,
    ),
  );
}

export async function restore(
  session: Session,
  file: string,
  { passwordStdin }: Pick<BackupOptions, 'passwordStdin'>,
): Promise<void> {
  const { env, output } = session;
  const engine = await session.engine();
  using opened = await engine.openBackup(file, () =>
    passphrase(passwordStdin, () => prompt('Passphrase of the backup: ', { hidden: true })),
  );
  const summary = await adoptDataKey(env, openKeychain(env), engine.folder, opened.dataKey, opened.restore);
  summary.notes.forEach(output.note);
  const { name } = session.workspace();
  await output.result({ workspace: name, ...summary }, () => [
    ...paragraph(
      `Restored ${counted(summary.audits, 'audit')} and their data key into “${name}”, as of ${formatUtc(summary.createdAt)}.`,
    ),
    ...step('See them:', 'list'),
  ]);
}

async function passphrase(fromStdin: boolean | undefined, ask: () => Promise<string>): Promise<string> {
  if (fromStdin && !process.stdin.isTTY) return (await readLines((lines) => lines.length > 0))[0] ?? '';
  if (canPrompt()) return ask();
  throw new UserError(
    'password-needed',
    'A passphrase is needed, and there is no terminal to ask on.',
    'Pipe it in with --password-stdin.',
  );
}
