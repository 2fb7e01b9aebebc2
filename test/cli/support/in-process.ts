// Runs the real command line in the test's own process, since a launch takes longer than most commands.
import { PassThrough, Writable } from 'node:stream';
import { run } from '../../../src/cli/run.ts';
import { putClockAhead } from './clock.js';

let isRunning = false;

/**
 * A process has one environment, so it runs one command at a time. On macOS no variable moves the user's own folders
 * once a process has started.
 */
export function canRunHere(): boolean {
  return !isRunning && process.platform !== 'darwin';
}

/** Standard input stays open and idle, and nothing signals the command. */
export async function runHere(args: string[], cwd: string, env: NodeJS.ProcessEnv) {
  const printed = { stdout: '', stderr: '' };
  const into = (name: keyof typeof printed) =>
    new Writable({
      write(chunk, _encoding, done) {
        printed[name] += chunk;
        done();
      },
    });
  using restore = new DisposableStack();
  isRunning = true;
  restore.defer(() => void (isRunning = false));
  restore.adopt({ ...process.env }, setEnvironment);
  setEnvironment(env);
  restore.adopt(process.cwd(), (folder) => process.chdir(folder));
  process.chdir(cwd);
  if (env.DAYS_AHEAD) restore.defer(putClockAhead(Number(env.DAYS_AHEAD)));
  const streams = { stdin: new PassThrough(), stdout: into('stdout'), stderr: into('stderr') };
  for (const [name, value] of Object.entries(streams)) {
    const real = Object.getOwnPropertyDescriptor(process, name)!;
    restore.defer(() => Object.defineProperty(process, name, real));
    Object.defineProperty(process, name, { value, configurable: true });
  }
  const status = await run(args, {
    stopped: new Promise(() => {}),
    cancellable: (work) => work(new AbortController().signal),
  });
  return { status, ...printed };
}

/** In place, so that native code sees the change too. */
function setEnvironment(env: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) if (env[name] === undefined) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
}
