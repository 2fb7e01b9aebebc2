import { resolve } from 'node:path';
import type { Access, Draft, RunOptions } from '../../core/engine-api.ts';
import { sampleFile } from '../../sandbox/samples.ts';
import type { AuditSummary, Choices, Preview, Skippable } from '../../shared/audits.ts';
import type { ColumnMapping } from '../../shared/columns.ts';
import { UserError } from '../../shared/errors.ts';
import type { Recheck } from '../../shared/overview.ts';
import { latestInSeries } from '../../shared/series.ts';
import { sum } from '../../shared/totals.ts';
import type { AuditKind } from '../../shared/verdicts.ts';
import { withAccess } from '../access.ts';
import { mainColumnFlag } from '../commands/columns.ts';
import { auditExitStatus, EXIT } from '../exit-status.ts';
import type { Session } from '../session.ts';
import { progressDisplay } from '../terminal/progress.ts';
import { recheckLines } from '../views/overview.ts';
import { previewLines } from '../views/preview.ts';
import { printAudit } from './print-audit.ts';
import { unlocked, type UnlockOptions } from './unlock.ts';

interface LookUpOptions {
  offline?: boolean;
  corpus?: string | false;
  pwned?: boolean;
  concurrency?: number;
  maxRequests?: number;
}

export interface ResumeOptions extends LookUpOptions, UnlockOptions {}

export interface RecheckOptions extends LookUpOptions {
  name?: string;
}

export interface AuditOptions extends ResumeOptions, RecheckOptions {
  encoding?: string;
  series?: string;
  whole?: true;
  partial?: true;
  skip?: Skippable[];
  since?: string;
  until?: string;
  keep?: boolean;
  dryRun?: boolean;
}

export interface AuditTarget {
  kind: AuditKind;
  paths: string[];
  columns?: ColumnMapping;
}

export function choicesOf({ name, series, whole, partial, skip, since, until, keep }: AuditOptions): Choices {
  const range = since || until ? { since, until } : undefined;
  return { name, series, whole: partial ? false : whole, skip, keep, range };
}

export async function openDraft(
  session: Session,
  { kind, paths, columns }: AuditTarget,
  options: AuditOptions,
  access: Access,
): Promise<Draft> {
  const engine = await session.engine();
  return unlocked(session.output, paths, options, (input) =>
    engine.open({ kind, columns, encoding: options.encoding, ...input }, access),
  ).catch((error: unknown) => {
    throw withColumnFlag(error, kind);
  });
}

export function previewValue(preview: Preview): object {
  return { dryRun: true, ...preview };
}

export async function audit(session: Session, target: AuditTarget, options: AuditOptions): Promise<void> {
  const choices = choicesOf(options);
  session.statusIfCancelled = EXIT.incomplete;
  const { queries } = await session.engine();
  await withAccess(session, false, async (access) => {
    const draft = await openDraft(session, target, options, access);
    if (options.dryRun) {
      const preview = await watched(session, options, (run) => draft.preview({ ...choices, ...run }));
      return session.output.result(previewValue(preview), () => previewLines(preview, choices));
    }
    const earlier = queries.listAudits({});
    const finished = await watched(session, options, (run) => draft.run({ ...choices, ...run }));
    noteEndOfRechecks(session, finished, earlier);
    return conclude(session, finished);
  });
}

export async function resume(
  session: Session,
  given: string,
  paths: string[],
  options: ResumeOptions,
): Promise<void> {
  session.statusIfCancelled = EXIT.incomplete;
  const engine = await session.engine();
  const { id, kind, sample, finishWith } = engine.queries.audit({ id: given });
  const files = sample && finishWith === 'file' && paths.length === 0 ? [sampleFile(kind).path] : paths;
  const finished = await withAccess(session, sample, (access) =>
    unlocked(session.output, files, options, (input) =>
      watched(session, options, (run) => engine.resume(id, files.length > 0 ? input : null, access, run)),
    ),
  ).catch((error: unknown) => {
    if (!(error instanceof UserError) || error.code !== 'file-needed') throw error;
    throw new UserError(
      error.code,
      error.message,
      `Name the same file again: exposure-audit resume ${id} FILE`,
    );
  });
  await conclude(session, finished);
}

export async function recheck(session: Session, given: string, options: RecheckOptions): Promise<void> {
  session.statusIfCancelled = EXIT.incomplete;
  const engine = await session.engine();
  const { id, sample } = engine.queries.audit({ id: given });
  const rechecked = await withAccess(session, sample, (access) =>
    watched(session, options, (run) => engine.recheck(id, access, { ...run, name: options.name })),
  );
  await conclude(session, rechecked);
}

export async function recheckAll(session: Session, options: LookUpOptions): Promise<void> {
  session.statusIfCancelled = EXIT.incomplete;
  const engine = await session.engine();
  const tell = (rechecks: Recheck[]): Promise<void> => printRechecks(session, rechecks);
  const rechecks = await withAccess(session, false, (access) =>
    watched(session, options, (run) => engine.recheckAll(access, { ...run, tell })),
  );
  await applyRetention(session, rechecks);
}

async function printRechecks(session: Session, rechecks: Recheck[]): Promise<void> {
  if (rechecks.length === 0)
    session.output.note(
      'The latest audit of no series kept its look-ups, so nothing was re-checked. Audit with --keep.',
    );
  const news = sum(rechecks.map((result) => result.new.length));
  if (news > 0) session.status = EXIT.needsAction;
  if (rechecks.some(({ status }) => status === 'incomplete')) session.status = EXIT.incomplete;
  await session.output.result({ counts: { new: news }, series: rechecks }, () => recheckLines(rechecks));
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

/** Unsaid, a scheduled `recheck --all` would leave the series out, and its silence be taken for good news. */
export function noteEndOfRechecks(
  { output }: Session,
  { kind, series, extent, kept, demo }: AuditSummary,
  earlier: AuditSummary[],
): void {
  if (extent === 'whole' && !kept && !demo && latestInSeries(earlier, kind, series)?.kept)
    output.note(
      `The re-checks of “${series}” end with this audit. To keep them going, audit the file with --keep.`,
    );
}

async function conclude(session: Session, summary: AuditSummary): Promise<void> {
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

function withColumnFlag(error: unknown, kind: AuditKind): unknown {
  if (!(error instanceof UserError) || !error.columns) return error;
  const flags = `Give it with ${mainColumnFlag(kind)}; "exposure-audit ${kind} --help" has the other column options.`;
  return new UserError(error.code, error.message, `${error.remedy} ${flags}`, error.columns);
}
