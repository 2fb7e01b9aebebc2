import type { Command } from 'commander';
import type { InputFiles } from '../core/engine-api.ts';
import { readPipe } from '../core/index.ts';
import { asksForPassword, PasswordOrKeyFileNeeded, UserError, withRemedy } from '../shared/errors.ts';
import { MANAGER_WORDS, type Manager } from '../shared/origin.ts';
import { canPrompt, prompt, readLines } from './terminal/input.ts';
import type { Output } from './terminal/output.ts';

const ATTEMPTS = 3;
const STANDARD_INPUT = '-';

/** Read once, since several vaults may ask for it. */
let pipedLines: Promise<string[]> | undefined;

export interface UnlockOptions {
  passwordStdin?: boolean;
  keyFile?: string;
  /** The password manager that is read in place of a file. */
  from?: Manager;
}

export function withPassword(command: Command): Command {
  return command.option(
    '--password-stdin',
    'read the password of an encrypted file or a locked vault from standard input',
  );
}

export function withKeyFile(command: Command): Command {
  return command.option('--key-file <file>', "a KeePass database's key file");
}

/** Opens the files with `open`, getting their password from standard input or, if one proves needed, a prompt. */
export async function unlocked<Value>(
  output: Output,
  paths: string[],
  { passwordStdin, keyFile, from }: UnlockOptions,
  open: (input: InputFiles) => Promise<Value>,
): Promise<Value> {
  const files = await inputFiles(paths, passwordStdin);
  const question = from ? `${MANAGER_WORDS[from].name} master password: ` : 'Password of the export: ';
  const piped = passwordStdin && !process.stdin.isTTY;
  let [password] = piped ? await (pipedLines ??= readLines((lines) => lines.length > 0)) : [];
  if (passwordStdin && !piped) password = await prompt(question, { hidden: true });
  for (let attempt = 0; ; attempt++) {
    try {
      return await open({ files, password, keyFilePath: keyFile });
    } catch (error) {
      if (!(error instanceof UserError) || !asksForPassword(error)) throw error;
      if (!canPrompt() || attempt === ATTEMPTS)
        throw password === undefined ? withNoPrompt(error, paths) : error;
      output.note(error.message);
      output.transient('');
      password = await prompt(question, { hidden: true });
    }
  }
}

export async function inputFiles(paths: string[], passwordStdin = false): Promise<InputFiles['files']> {
  const uses = paths.filter((path) => path === STANDARD_INPUT).length;
  if (uses === 0) return paths.map((path) => ({ path }));
  if (uses > 1 || passwordStdin) {
    throw new UserError(
      'stdin-twice',
      passwordStdin
        ? 'Standard input cannot carry both the file ("-") and its password (--password-stdin).'
        : 'Standard input ("-") can stand for only one file.',
      'Name the file instead of "-".',
    );
  }
  if (process.stdin.isTTY) {
    throw new UserError(
      'stdin-terminal',
      '"-" reads standard input, and nothing is piped to it.',
      'Name a file, or pipe the data in.',
    );
  }
  const piped = await readPipe(process.stdin);
  return paths.map((path) => (path === STANDARD_INPUT ? { piped } : { path }));
}

function withNoPrompt(error: UserError, paths: string[]): UserError {
  return withRemedy(
    error,
    paths.includes(STANDARD_INPUT)
      ? 'Standard input carries the file, so the password cannot be asked for. Name the file instead of "-".'
      : `There is no terminal to ask for its password. Pipe it in with --password-stdin${error instanceof PasswordOrKeyFileNeeded ? ', and name any key file with --key-file' : ''}.`,
  );
}
