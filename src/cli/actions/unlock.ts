import type { InputFiles } from '../../core/engine-api.ts';
import { UserError } from '../../shared/errors.ts';
import { canPrompt, prompt, readLines } from '../terminal/input.ts';
import type { Output } from '../terminal/output.ts';

const ATTEMPTS = 3;
const QUESTION = 'Password of the export: ';

export interface UnlockOptions {
  passwordStdin?: boolean;
  keyFile?: string;
}

/** Opens the files with `open`, getting their password from standard input or, if one proves needed, a prompt. */
export async function unlocked<Value>(
  output: Output,
  paths: string[],
  { passwordStdin, keyFile }: UnlockOptions,
  open: (input: InputFiles) => Promise<Value>,
): Promise<Value> {
  const files = paths.map((path) => ({ path }));
  const piped = passwordStdin && !process.stdin.isTTY;
  let [password] = piped ? await readLines((lines) => lines.length > 0) : [];
  if (passwordStdin && !piped) password = await prompt(QUESTION, { hidden: true });
  for (let attempt = 0; ; attempt++) {
    try {
      return await open({ files, password, keyFilePath: keyFile });
    } catch (error) {
      if (!(error instanceof UserError) || !['password-needed', 'wrong-password'].includes(error.code))
        throw error;
      if (!canPrompt() || attempt === ATTEMPTS) throw password === undefined ? withNoPrompt(error) : error;
      if (password !== undefined) output.note(error.message);
      output.transient('');
      password = await prompt(QUESTION, { hidden: true });
    }
  }
}

function withNoPrompt({ code, message }: UserError): UserError {
  return new UserError(
    code,
    message,
    'There is no terminal to ask for its password. Pipe it in with --password-stdin, and name any key file with --key-file.',
  );
}
