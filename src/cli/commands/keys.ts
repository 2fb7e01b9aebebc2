import type { Command } from 'commander';
import type { Session } from '../session.ts';
import { examples } from './help.ts';

const actions = (): Promise<typeof import('../actions/keys.ts')> => import('../actions/keys.ts');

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
    .action(async () => (await actions()).show(session));
  key
    .command('restore')
    .description('give the recovery key, and keep it for later commands')
    .option('--password-stdin', 'read the key from the first line of standard input')
    .action(async (options: { passwordStdin?: boolean }) => (await actions()).restore(session, options));
  key
    .command('use-present')
    .description("encrypt an earlier release's workspace under the key at hand, when its own is lost")
    .action(async () => (await actions()).usePresent(session));
  key
    .command('set-aside')
    .description('keep a database that cannot be opened in a folder of its own, and start afresh')
    .action(async () => (await actions()).setAside(session));
}
