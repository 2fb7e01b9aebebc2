import { UserError } from '../../shared/errors.ts';
import { NOTHING_OUTGOING } from '../../shared/outgoing.ts';
import { fullTotals } from '../../shared/totals.ts';
import type { ParsedInput } from '../kinds/parsed-input.ts';
import { appVersion } from '../resources.ts';
import { newSeriesName } from '../series/membership.ts';
import { operator } from '../store/activity.ts';
import { deleteAuditRows, insertAudit, newAuditId, type StoredAudit } from '../store/audits.ts';
import { checkpoint, inTransaction } from '../store/database.ts';
import { removeLock } from '../store/locks.ts';
import { tidySeries } from '../store/series.ts';
import type { Run } from './ask-sources.ts';
import { lockAudit } from './audit-lock.ts';
import { importItems } from './import-items.ts';
import type { IdentifiedFile } from './open-input.ts';
import { runAudit } from './run.ts';

type NewAudit = Pick<
  StoredAudit,
  | 'name'
  | 'readAt'
  | 'identity'
  | 'isIdentityShared'
  | 'whole'
  | 'isInRound'
  | 'awaitsSeries'
  | 'sample'
  | 'files'
  | 'skip'
  | 'range'
  | 'kept'
  | 'columns'
  | 'encoding'
  | 'recheckOf'
  | 'origin'
  | 'offline'
> & {
  /** The series to join. Without one, the audit starts a series that is named after its file. */
  series?: string;
  firstAudit?: number;
};

/** Saves an input as a new audit, and looks it up. */
export async function startAudit(
  parts: Omit<Run, 'audit'>,
  facts: NewAudit,
  parsed: ParsedInput,
  files: IdentifiedFile[],
): Promise<StoredAudit> {
  const { store, keys, sources } = parts;
  if (sources.setup.options.signal?.aborted)
    throw new UserError('cancelled', 'The audit was cancelled.', 'Nothing was saved or sent.');
  const id = newAuditId();
  // Locked before it is listed, or another process would take it for abandoned.
  using lock = await lockAudit(store, id);
  // In one transaction, or two files of one name that are audited at once would be given the same new series.
  const audit = inTransaction(store.db, () =>
    insertAudit(store.db, id, {
      ...facts,
      series: facts.series ?? newSeriesName(store.db, parsed.kind, facts.files),
      awaitsMarks: facts.recheckOf === null,
      kind: parsed.kind,
      carry: parsed.carry?.length ? parsed.carry : undefined,
      demo: facts.sample,
      startedAt: store.now().toISOString(),
      finishedAt: null,
      operator: operator(),
      appVersion: appVersion(),
      sources: [],
      sourceOptions: {},
      sent: { ...NOTHING_OUTGOING },
      totals: fullTotals(),
      coincidences: 0,
      inputNotices: [],
      sourceNotices: [],
      stopReason: null,
      keyId: keys.id,
      lastingKey: keys.lasting,
      imported: false,
      sealedPending: 0,
      fileCheck: null,
    }),
  );
  try {
    const run = { ...parts, audit };
    await runAudit(run, () => importItems(run, parsed, files));
    return audit;
  } catch (error) {
    if (!(error instanceof UserError) || audit.imported) throw error;
    // The input was refused part-way, and a refusal leaves nothing behind.
    inTransaction(store.db, () => {
      deleteAuditRows(store.db, audit.number);
      tidySeries(store.db, audit.seriesNumber, audit.firstAudit);
    });
    checkpoint(store.db);
    lock[Symbol.dispose]();
    removeLock(store.folder, id);
    throw error;
  }
}
