import { spawn, spawnSync } from 'node:child_process';
import { constants } from 'node:os';

/** A failed set-up step, whose message says what to do. */
export class SetupError extends Error {}

/** Set-up speaks on standard error, which keeps standard output clean for `--json`.
 * @param {string} text */
export function say(text) {
  process.stderr.write(`${text}\n`);
}

/**
 * Runs a set-up step and stops if it fails.
 * @param {string} what
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function step(what, command, args, options) {
  const { status } = spawnSync(command, args, { stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) throw new SetupError(`Could not ${what}. The messages above say why.`);
}

/**
 * Hands the terminal to a program, passes signals on to it, and gives its exit status.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<number>}
 */
export function runToEnd(command, args, options) {
  const child = spawn(command, args, { stdio: 'inherit', ...options });
  /** @type {NodeJS.Signals[]} */
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    // On Windows the console tells the child itself, and kill() would end it before it has saved.
    if (process.platform !== 'win32') child.kill(signal);
  };
  for (const signal of signals) process.on(signal, forward);
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(new SetupError(`Could not start ${command}: ${error.message}`)));
    child.on('exit', (status, ended) => {
      for (const signal of signals) process.off(signal, forward);
      resolve(status ?? 128 + (ended ? constants.signals[ended] : 0));
    });
  });
}

/**
 * Runs a script's work, turning a `SetupError` into its message and exit status 2.
 * @param {() => Promise<number>} work
 */
export async function main(work) {
  try {
    process.exitCode = await work();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    process.exitCode = 2;
  }
}
