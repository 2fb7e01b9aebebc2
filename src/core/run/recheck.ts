import type { AuditSummary } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import type { Access, RunOptions } from '../engine-api.ts';
import { deriveKeys } from '../secrets/keys.ts';
import { findAudit } from '../store/audits.ts';
import type { Store } from '../store/database.ts';
import { openCircumstances } from './circumstances.ts';
import { keptIntake } from './kept-intake.ts';
import { requireSameKey } from './sealed.ts';
import { auditName } from '../series/names.ts';
import { createMeter } from './progress.ts';
import { startAudit } from './start-audit.ts';
import { summaryOf } from './summary.ts';

/** Looks up what an audit kept, as a new audit that is kept in its turn. */
export async function recheckAudit(
  store: Store,
  id: string,
  access: Access,
  options: RunOptions & { name?: string } = {},
): Promise<AuditSummary> {
  const kept = findAudit(store.db, id);
  if (!kept.kept || !kept.imported) {
    throw new UserError(
      'not-kept',
      kept.kind === 'cards'
        ? 'Card numbers are never kept, so this audit cannot be re-checked.'
        : 'This audit has nothing kept for re-checks.',
      kept.kind === 'cards'
        ? 'Audit the file again.'
        : 'Audit the file again, and choose to keep it (--keep on the command line).',
    );
  }
  const keys = deriveKeys(access.dataKey);
  requireSameKey(kept, keys);
  const intake = keptIntake(store.db, kept, keys);
  const { series, firstAudit, readAt, identity, sample, files, skip, range, columns } = kept;
  const name = auditName(options.name || kept.name, files);
  const particulars = {
    name,
    series,
    firstAudit,
    readAt,
    identity,
    awaitsSeries: false,
    sample,
    files,
    skip,
    range,
    columns,
    kept: true,
    recheckOf: kept.recheckOf ?? kept.id,
  };

  await using circumstances = await openCircumstances(store, kept, access, options);
  const meter = createMeter(options.onProgress);
  return summaryOf(await startAudit({ store, keys, circumstances, meter }, particulars, intake, []));
}
