import { CommanderError } from 'commander';
import { toProblem } from '../core/index.ts';
import { EXIT } from './exit-status.ts';
import { createProgram } from './program.ts';
import { createSession, type Session } from './session.ts';
import { suggestNoWorkspace } from './terminal/layout.ts';
import { createOutput } from './terminal/output.ts';
import type { Watch } from './terminal/signals.ts';
import { usageError } from './usage.ts';
import { problemLines } from './views/problem.ts';

/** Runs one command line, and gives its exit status. */
export async function run(args: string[], { stopped, cancellable }: Watch): Promise<number> {
  // Read before parsing, so that a command line that cannot be parsed is still answered in JSON.
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const output = createOutput({ json: flags.includes('--json'), quiet: flags.includes('--quiet') });
  const session = createSession(process.env, output, cancellable);
  suggestNoWorkspace();
  try {
    await Promise.race([dispatch(session, args).finally(session.close), stopped]);
  } catch (error) {
    const problem = toProblem(error);
    session.status = problem.code === 'cancelled' ? session.statusIfCancelled : session.statusIfFailed;
    await output.fail(problem, problemLines(problem));
  }
  await output.flush();
  return session.status;
}

async function dispatch(session: Session, args: string[]): Promise<void> {
  let printed = '';
  const program = createProgram(session, (text) => (printed += text));
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    const text = printed.trimEnd();
    if (error.exitCode === EXIT.done) {
      const key = error.code === 'commander.version' ? 'version' : 'help';
      return session.output.result({ [key]: text }, () => [text]);
    }
    if (error.code === 'commander.help') session.output.tell([text, '']);
    throw usageError(error, program.commands.find((command) => args.includes(command.name()))?.name());
  }
}
