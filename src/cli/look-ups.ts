// What an audit, `resume` and `recheck` share: their options, the progress bar, and what follows a run.
import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { RunOptions } from '../core/engine-api.ts';
import { DEFAULT_CONCURRENCY, MAX_CONCURRENCY, type AuditSummary } from '../shared/audits.ts';
import { auditExitStatus, EXIT } from './exit-status.ts';
import { EXIT_HELP } from './options/help.ts';
import { textUpTo, wholeNumber } from './options/values.ts';
import { printAudit } from './print-audit.ts';
import type { Session } from './session.ts';
import { progressDisplay } from './terminal/progress.ts';

export interface LookUpOptions {
  offline?: boolean;
  corpus?: string | false;
  pwned?: boolean;
  concurrency?: number;
  maxRequests?: number;
}

export function withPasswordSources(command: Command): Command {
  return command
    .option('--corpus <path>', 'a local copy of Have I Been Pwned: the ordered SHA-1 file or the folder')
    .option('--no-corpus', 'leave out the corpus named in the settings')
    .option(
      '--pwned',
      "ask Pwned Passwords, which is free: it is sent 5 hex characters of each password's SHA-1",
    )
    .option('--no-pwned', 'do not ask Pwned Passwords, whatever the settings say');
}

export function withName(command: Command): Command {
  return command.option('--name <text>', 'a name for the audit', textUpTo(200));
}

export function withLookUps(command: Command): Command {
  return command
    .option('--offline', 'send nothing, and save the look-ups for "resume"')
    .option(
      '--concurrency <n>',
      `look-ups at a time (default: ${DEFAULT_CONCURRENCY}, or the setting)`,
      wholeNumber(1, MAX_CONCURRENCY),
    )
    .option(
      '--max-requests <n>',
      'stop after this many requests to the service, and leave the rest for "resume"',
      wholeNumber(1),
    )
    .addHelpText('after', EXIT_HELP);
}

/** Runs the engine's work under a progress bar and Ctrl-C. */
export function watched<Value>(
  session: Session,
  { offline, corpus, pwned, concurrency, maxRequests }: LookUpOptions,
  work: (options: RunOptions) => Promise<Value>,
): Promise<Value> {
  const display = progressDisplay(session.output);
  return session.cancellable((signal) =>
    work({
      offline,
      pwned,
      concurrency,
      maxRequests,
      corpusPath: corpus === false ? null : corpus && resolve(corpus),
      signal,
      onProgress(progress) {
        // From here on there is a saved audit, so a failure is no longer a refusal.
        if (progress.auditId) session.statusIfFailed = EXIT.incomplete;
        display(progress);
      },
    }),
  );
}

export async function conclude(session: Session, summary: AuditSummary): Promise<void> {
  session.status = auditExitStatus(summary);
  await printAudit(session, summary.id);
  await applyRetention(session, [summary]);
}

/** Call it once the result is printed, since a resumed audit may itself be past the period. */
export async function applyRetention(session: Session, runs: Pick<AuditSummary, 'status'>[]): Promise<void> {
  if (!runs.some(({ status }) => status === 'complete')) return;
  const removed = (await session.engine()).queries.applyRetention({});
  if (removed) session.output.note(removed);
}
