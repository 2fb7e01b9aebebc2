import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { startSandbox, type SandboxOptions } from '../../../src/sandbox/server.ts';
import { canRunHere, runHere } from './in-process.ts';

export const ROOT = join(import.meta.dirname, '..', '..', '..');
export const LAUNCHER = join(ROOT, 'bin', 'exposure-audit.js');
export const onLinux = process.platform === 'linux';

export type Env = Record<string, string | undefined>;
export const NO_ACCOUNT: Env = {
  EXPOSURE_AUDIT_BASE_URL: undefined,
  EXPOSURE_AUDIT_API_KEY: undefined,
  EXPOSURE_AUDIT_API_SECRET: undefined,
};
export const NO_DATA_KEY: Env = { EXPOSURE_AUDIT_DATA_KEY: undefined };

const CLOCK = pathToFileURL(join(import.meta.dirname, 'clock.js')).href;

export interface RunOptions {
  env?: Env;
  /** Unless given, standard input stays open and idle, so a command that waited for it would hang. */
  input?: string;
}

export interface Result {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  /** Standard output so far. */
  seen(): string;
  done: Promise<Result>;
}

export type Workbench = Awaited<ReturnType<typeof workbench>>;

interface WorkbenchOptions extends SandboxOptions {
  /** Every command is a process of the built program, for a test of all that one can print or write. */
  launches?: boolean;
}

/** The command line with its own folders and an unmarked sandbox, all removed when the test ends. */
export async function workbench({ launches, ...options }: WorkbenchOptions = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'exposure-audit-cli-')));
  const [home, temporary, inputs, cwd] = ['data', 'tmp', 'inputs', 'work'].map((name) => join(root, name));
  for (const folder of [temporary, inputs, cwd]) mkdirSync(folder);
  const sandbox = await startSandbox({ marked: false, record: true, ...options });
  const started: Running[] = [];
  const results: Result[] = [];
  const env: Env = {
    PATH: process.env.PATH,
    SystemRoot: process.env.SystemRoot,
    ELECTRON_RUN_AS_NODE: '1',
    NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
    HOME: temporary,
    APPDATA: temporary,
    LOCALAPPDATA: temporary,
    XDG_CONFIG_HOME: join(temporary, '.config'),
    XDG_DATA_HOME: join(temporary, '.local', 'share'),
    TMPDIR: temporary,
    TEMP: temporary,
    // Neither leads to the keychain of whoever runs the tests.
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(root, 'no-bus')}`,
    EXPOSURE_AUDIT_KEYCHAIN_SERVICE: `Exposure Audit test ${randomBytes(4).toString('hex')}`,
    EXPOSURE_AUDIT_HOME: home,
    EXPOSURE_AUDIT_BASE_URL: sandbox.account.baseUrl,
    EXPOSURE_AUDIT_PWNED_URL: sandbox.account.baseUrl,
    // Not an address, so a test that names no mirror of its own cannot reach the real lists.
    EXPOSURE_AUDIT_SITES_URL: 'none',
    EXPOSURE_AUDIT_API_KEY: sandbox.account.apiKey,
    EXPOSURE_AUDIT_API_SECRET: sandbox.account.apiSecret,
    EXPOSURE_AUDIT_DATA_KEY: randomBytes(32).toString('hex'),
  };
  const usual = { ...env };
  onTestFinished(async () => {
    for (const { child } of started) child.kill('SIGKILL');
    await Promise.all(started.map(({ done }) => done));
    await sandbox.close();
    rmSync(root, { recursive: true, force: true });
  });

  function startProgram(command: string, args: string[], { env: more, input }: RunOptions = {}): Running {
    const all = { ...env, ...more };
    const child = spawn(command, args, {
      cwd,
      env: all.DAYS_AHEAD ? { NODE_OPTIONS: `--import=${CLOCK}`, ...all } : all,
    });
    const result: Result = { status: null, stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (result.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (result.stderr += text));
    child.stdin.on('error', () => undefined);
    if (input !== undefined) child.stdin.end(input);
    results.push(result);
    const done = once(child, 'close').then(([status]) => Object.assign(result, { status }));
    started.push({ child, done, seen: () => result.stdout });
    return started.at(-1)!;
  }

  const start = (args: string[], more?: RunOptions) =>
    startProgram(process.execPath, [LAUNCHER, ...args], more);

  /** Takes a process only for a pipe, a second command at once, or a variable that Node or the system reads. */
  async function run(args: string[], more: RunOptions = {}): Promise<Result> {
    const all = { ...env, ...more.env };
    const changed = Object.keys(all).filter((name) => all[name] !== usual[name]);
    const isForSystem = changed.some((name) => !/^(EXPOSURE_AUDIT_|DAYS_AHEAD$)/.test(name));
    if (launches || isForSystem || more.input !== undefined || !canRunHere()) return start(args, more).done;
    const result = await runHere(args, cwd, all);
    results.push(result);
    return result;
  }

  return {
    home,
    temporary,
    cwd,
    env,
    sandbox,
    /** Of every command run so far. */
    results,
    startProgram,
    start,
    run,
    /** Fails unless standard output is exactly one JSON value. */
    async json(args: string[], more?: RunOptions) {
      const result = await run([...args, '--json'], more);
      return { ...result, value: JSON.parse(result.stdout) };
    },
    /** On a real terminal of 80 columns, where both output streams arrive as standard output. */
    onTerminal(args: string[], more?: Env): Running {
      const command = [process.execPath, LAUNCHER, ...args].map((word) => `'${word}'`).join(' ');
      return startProgram('script', ['-qefc', `stty cols 80 rows 24; exec ${command}`, '/dev/null'], {
        env: { TERM: 'xterm-256color', ...more },
      });
    },
    /** Variables under which the command's clock is this many days ahead. */
    daysAhead: (days: number): Env => ({ DAYS_AHEAD: String(days) }),
    file(name: string, content: string | Uint8Array): string {
      writeFileSync(join(inputs, name), content);
      return join(inputs, name);
    },
  };
}

/** Waits for as long as the test may run. */
export async function until(condition: () => unknown): Promise<void> {
  while (!(await condition())) await new Promise((resolve) => setTimeout(resolve, 5).unref());
}

/** Text as one line, wherever it was wrapped. */
export function unwrapped(text: string): string {
  return text.replace(/\s+/g, ' ');
}
