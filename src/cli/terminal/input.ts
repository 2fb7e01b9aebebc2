import { createInterface } from 'node:readline';
import { UserError } from '../../shared/errors.ts';
import { cancelled } from './signals.ts';

const MAX_INPUT_CHARS = 64 * 1024;

export function canPrompt(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** Ctrl-C and Ctrl-D cancel. A hidden answer is not echoed, not even its length. */
export function prompt(question: string, { hidden = false } = {}): Promise<string> {
  const { stdin, stderr } = process;
  // Opened before the question is shown, so that the terminal's own echo is already off.
  const reader = createInterface({
    input: stdin,
    output: hidden ? undefined : stderr,
    terminal: true,
    historySize: 0,
    prompt: question,
  });
  if (hidden) stderr.write(question);
  else reader.prompt();
  return new Promise((resolve, reject) => {
    let answer: string | undefined;
    reader.once('line', (line) => {
      answer = line;
      reader.close();
    });
    reader.once('close', () => {
      if (hidden || answer === undefined) stderr.write('\n');
      if (answer === undefined) reject(cancelled());
      else resolve(answer);
    });
  });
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
