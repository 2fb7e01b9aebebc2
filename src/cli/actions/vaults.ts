// Several vaults on one command line, each audited into its own series.
import type { Draft, RunOptions } from '../../core/engine-api.ts';
import type { AuditSummary, Preview } from '../../shared/audits.ts';
import { namingFile } from '../../shared/errors.ts';
import { sharedRequestLimit } from '../../shared/request-limit.ts';
import { ownSeries } from '../../shared/series.ts';
import { withAccess } from '../access.ts';
import { auditExitStatus, EXIT } from '../exit-status.ts';
import type { Session } from '../session.ts';
import { step } from '../terminal/layout.ts';
import { badUsage } from '../usage.ts';
import { listLines } from '../views/list.ts';
import { previewLines } from '../views/preview.ts';
import {
  applyRetention,
  choicesOf,
  noteEndOfRechecks,
  openDraft,
  previewValue,
  watched,
  type AuditOptions,
  type AuditTarget,
} from './audit.ts';
import { auditValue } from './print-audit.ts';

export async function auditVaults(
  session: Session,
  target: AuditTarget,
  options: AuditOptions,
): Promise<void> {
  const choices = choicesOf(options);
  if ((choices.name ?? choices.series) !== undefined)
    throw badUsage('--name and --series take one vault at a time.', 'vault');
  session.statusIfCancelled = EXIT.incomplete;
  const { output } = session;
  await withAccess(session, false, async (access) => {
    // All are opened first, so that a bad one is refused before any work.
    const drafts: Draft[] = [];
    for (const [index, path] of target.paths.entries()) {
      try {
        drafts.push(await openDraft(session, { ...target, paths: [path] }, options, access));
      } catch (error) {
        throw namingFile(error, index, target.paths.length);
      }
    }

    const earlier = (await session.engine()).queries.listAudits({});
    const limit = sharedRequestLimit(options.maxRequests);
    const previews: Preview[] = [];
    const audits: AuditSummary[] = [];
    await watched(session, options, async (run: RunOptions) => {
      for (const draft of drafts) {
        const taken = (options.dryRun ? previews : audits).map(({ series }) => series);
        const preview = await draft.preview({ ...choices, ...run });
        const own = { ...choices, ...run, ...ownSeries(preview, taken) };
        if (options.dryRun) previews.push(own.startSeries ? await draft.preview(own) : preview);
        else audits.push(await draft.run({ ...own, ...limit() }));
      }
    });
    if (options.dryRun)
      return output.result({ dryRun: true, audits: previews.map(previewValue) }, () =>
        previews.flatMap((preview) => [...previewLines(preview, choices), '']),
      );
    for (const audit of audits) noteEndOfRechecks(session, audit, earlier);
    session.status = Math.max(...audits.map(auditExitStatus));
    await output.result({ audits: audits.map(auditValue) }, () => [
      ...listLines(audits),
      '',
      ...step('See what to do first, and the passwords that they share:', 'overview'),
    ]);
    await applyRetention(session, audits);
  });
}
