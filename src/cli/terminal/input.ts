import { UserError } from '../../shared/errors.ts';
import { cancelled } from './signals.ts';

const MAX_INPUT_CHARS = 64 * 1024;

export function canPrompt(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** Ctrl-C and Ctrl-D cancel. A hidden answer is not echoed, not even its length. */
export async function prompt(question: string, { hidden = false } = {}): Promise<string> {
  const { default: ask } = await (hidden ? import('@inquirer/password') : import('@inquirer/input'));
  const config = { message: question.trimEnd(), toggleMask: false };
  return ask(config, { output: process.stderr }).catch(() => Promise.reject(cancelled()));
}

/** The first line of standard input under `--password-stdin`, and otherwise what `ask` is told at the terminal. */
export async function secretFrom(
  what: string,
  fromStdin: boolean | undefined,
  ask: () => Promise<string>,
): Promise<string> {
  if (fromStdin && !process.stdin.isTTY) return (await readLines((lines) => lines.length > 0))[0] ?? '';
  if (canPrompt()) return ask();
  throw new UserError(
    'password-needed',
    `${what} is needed, and there is no terminal to ask on.`,
    'Pipe it in with --password-stdin.',
  );
}

/** Lines from standard input, exactly as given, until there are `enough`, it ends, or `patienceMs` has passed. */
export async function readLines(
  enough: (lines: string[]) => boolean,
  patienceMs?: number,
): Promise<string[]> {
  const { stdin } = process;
  const timer = patienceMs === undefined ? undefined : setTimeout(() => stdin.push(null), patienceMs);
  // PowerShell starts what it pipes with a byte-order mark.
  const split = (): string[] => text.replace(/^\ufeff/, '').split(/\r?\n/);
  let text = '';
  try {
    for await (const chunk of stdin.setEncoding('utf8') as AsyncIterable<string>) {
      text += chunk;
      const whole = split().slice(0, -1);
      if (enough(whole)) return whole;
      if (text.length > MAX_INPUT_CHARS) {
        throw new UserError(
          'input-too-long',
          'Standard input holds far more than a secret would.',
          'Pipe in only the secret, and name the file as an argument.',
        );
      }
    }
  } finally {
    clearTimeout(timer);
  }
  const lines = split();
  return lines.at(-1) ? lines : lines.slice(0, -1);
}
