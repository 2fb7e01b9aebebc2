// Starts a password manager's program, with no shell. What it prints is a vault, and stays in memory.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { systemCode, UserError } from '../../../shared/errors.ts';
import { MANAGER_WORDS, MANAGERS, type LiveRead, type Manager } from '../../../shared/origin.ts';
import { MALFORMED, parseJson } from '../json.ts';
import { LIMITS } from '../limits.ts';
import { collectBytes } from '../source-file.ts';
import { isList } from '../vault/json/values.ts';
import { tooLarge } from '../refusals.ts';
import { findOnPath, findProgram } from './find-program.ts';

/** How long a call may print nothing. A large sync takes a while, and so does a person who is asked to approve. */
export const PATIENCE_MS = 120_000;
const MOST_ERROR_CHARS = 64 * 1024;

export interface LiveOptions {
  /** The master password. */
  password?: string;
  /** Reads Bitwarden's own copy of the vault with no sync first. */
  cached?: boolean;
  signal?: AbortSignal;
}

export interface LiveVault {
  /** The vault's items, in a format that an export can have. */
  bytes: Buffer;
  read: LiveRead;
  account: { id: string; name: string };
}

interface Reply {
  args: string[];
  hasSucceeded: boolean;
  output: Buffer;
  /** The program's error output. It can quote a secret, so it is only ever matched, and never shown. */
  errors: string;
}

interface CallOptions {
  env?: NodeJS.ProcessEnv;
  input?: Buffer;
}

export interface Program {
  /** Rejects only when the program does not run to its end. */
  attempt(args: string[], options?: CallOptions): Promise<Reply>;
  /** Like `attempt`, but also rejects when the program reports a failure. */
  call(args: string[], options?: CallOptions): Promise<Reply>;
  failure(reply: Reply): UserError;
  /** Parses the JSON that a call printed. */
  document(reply: Reply): unknown;
  /** Parses the JSON list that a call printed, a member at a time. */
  members(reply: Reply): Generator;
  version(): Promise<string>;
}

async function commandOf(manager: Manager): Promise<[string, ...string[]] | undefined> {
  const path = await findProgram(MANAGER_WORDS[manager].program);
  if (path) return [path];
  if (manager !== 'bitwarden' || process.platform !== 'win32') return undefined;
  // On Windows npm installs bw.cmd, which only a shell can start. This is the script that it runs.
  const script = await findOnPath(join('node_modules', '@bitwarden', 'cli', 'build', 'bw.js'));
  const node = await findProgram('node');
  return script && node ? [node, script] : undefined;
}

/** The managers whose programs are installed. No program is started. */
export async function installedManagers(): Promise<Manager[]> {
  const commands = await Promise.all(MANAGERS.map(commandOf));
  return MANAGERS.filter((_, index) => commands[index]);
}

export async function openProgram(
  manager: Manager,
  environment: NodeJS.ProcessEnv,
  signal?: AbortSignal,
): Promise<Program> {
  const { name, program } = MANAGER_WORDS[manager];
  const [path, ...script] = (await commandOf(manager)) ?? [];
  const typed = (args: string[]): string =>
    `"${[program, ...(args[0] === '--version' ? args : args.filter((word) => /^[a-z]+$/.test(word)))].join(' ')}"`;
  const unusable = (cause: string): UserError =>
    new UserError(
      'program-missing',
      `${name}'s command-line program, ${program}, ${cause}.`,
      `Install it from ${name}, check that "${program} --version" works in a terminal, and try again. Or audit an export.`,
    );
  const cutShort = (args: string[]): UserError =>
    new UserError(
      'program-cut-short',
      `What ${typed(args)} printed is cut short or cannot be read, so nothing was audited.`,
      `Try again. If it happens again, update ${program}, or audit an export.`,
    );
  if (!path) throw unusable('was not found on the PATH');

  const attempt: Program['attempt'] = async (args, { env, input } = {}) => {
    if (signal?.aborted) throw cancelled();
    const child = spawn(path, [...script, ...args], { env: { ...environment, ...env }, windowsHide: true });
    const stopped = Promise.withResolvers<never>();
    const onAbort = (): void => stopped.reject(cancelled());
    const timer = setTimeout(
      () =>
        stopped.reject(
          new UserError(
            'program-hangs',
            `${typed(args)} gave no answer for ${PATIENCE_MS / 60_000} minutes, and was stopped.`,
            `Check the network, and that ${name} is not waiting for your approval. Then try again.`,
          ),
        ),
      PATIENCE_MS,
    );
    signal?.addEventListener('abort', onAbort);
    let errors = '';
    child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => (errors = (errors + text).slice(-MOST_ERROR_CHARS)));
    // A program that fails stops reading, and its status says so.
    child.stdin.on('error', () => {}).end(input);
    async function* chunks(): AsyncGenerator<Buffer> {
      for await (const chunk of child.stdout as AsyncIterable<Buffer>) {
        timer.refresh();
        yield chunk;
      }
    }
    try {
      const ended = Promise.all([collectBytes(chunks(), LIMITS.vaultBytes, tooLarge), once(child, 'close')]);
      const [output] = await Promise.race([ended, stopped.promise]);
      // Ctrl-C reaches the program as well, which may end before we hear of it.
      if (child.signalCode === 'SIGINT') throw cancelled();
      return { args, hasSucceeded: child.exitCode === 0, output, errors };
    } catch (error) {
      throw error instanceof UserError
        ? error
        : unusable(`could not be started (${systemCode(error) ?? 'unknown cause'})`);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', onAbort);
      child.kill('SIGKILL');
      for (const stream of child.stdio) stream?.destroy();
    }
  };

  const self: Program = {
    attempt,
    async call(args, options) {
      const reply = await attempt(args, options);
      if (!reply.hasSucceeded) throw self.failure(reply);
      return reply;
    },
    failure: ({ args, errors }) =>
      new UserError(
        'program-failed',
        `${typed(args)} failed${causeIn(errors)}, so nothing was audited.`,
        `Try again. If it fails again, run it in a terminal to see what ${program} says, or audit an export.`,
      ),
    document({ args, output }) {
      try {
        return parseJson(output);
      } catch (error) {
        throw error instanceof UserError && error.code === 'damaged-json' ? cutShort(args) : error;
      }
    },
    *members(reply) {
      const document = self.document(reply);
      if (!isList(document)) throw cutShort(reply.args);
      for (const member of document) {
        if (member === MALFORMED) throw cutShort(reply.args);
        yield member;
      }
    },
    async version() {
      const { args, output } = await self.call(['--version']);
      const version = /^v?(\d{1,4}\.\d{1,3}\.\d{1,3})\b/m.exec(output.toString())?.[1];
      if (!version) throw cutShort(args);
      return version;
    },
  };
  return self;
}

const CAUSES: [RegExp, string][] = [
  [/certificate|x509/i, "the server's certificate is not trusted"],
  [/rate.?limit|too many requests/i, 'the server has limited its requests for now'],
  [
    /ECONN|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|E\w+UNREACH|fetch failed|FetchError|no such host|dial tcp/,
    'the server could not be reached',
  ],
  [/vault is locked/i, 'the vault was locked meanwhile'],
];

/** The cause that a program's errors show, in our own words, to follow "failed". Empty when it is not known. */
export function causeIn(errors: string): string {
  const cause = CAUSES.find(([pattern]) => pattern.test(errors))?.[1];
  return cause ? ` because ${cause}` : '';
}

export function noItems(manager: Manager): UserError {
  const { name, program } = MANAGER_WORDS[manager];
  return new UserError(
    'no-entries',
    `${program} listed no items.`,
    `Check that it is signed in to the right ${name} account.`,
  );
}

function cancelled(): UserError {
  return new UserError('cancelled', 'The audit was cancelled.', 'Nothing was saved or sent.');
}
