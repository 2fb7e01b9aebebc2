import { AUDIT_KIND_WORDS } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import { counted } from '../../shared/format.ts';
import { NOTHING_OUTGOING } from '../../shared/outgoing.ts';
import { joinEvidentSeries } from '../series/membership.ts';
import { appVersion } from '../resources.ts';
import { logActivity, operator } from '../store/activity.ts';
import { deleteAuditRows, insertAudit, newAuditId, type StoredAudit } from '../store/audits.ts';
import { checkpoint } from '../store/database.ts';
import { removeLock } from '../store/locks.ts';
import { emptyTotals } from '../store/totals.ts';
import { lockAudit } from './audit-lock.ts';
import { runAudit } from './run.ts';
import { throwIfCancelled } from './circumstances.ts';
import type { Intake } from './intake.ts';
import type { IdentifiedFile } from './open-input.ts';
import { saveItems, type Run, type Work } from './save-items.ts';

type Particulars = Pick<
  StoredAudit,
  | 'name'
  | 'series'
  | 'readAt'
  | 'identity'
  | 'awaitsSeries'
  | 'sample'
  | 'files'
  | 'skip'
  | 'range'
  | 'kept'
  | 'columns'
  | 'recheckOf'
> & { firstAudit?: number };

/** Saves an input as a new audit, and looks it up. */
export async function startAudit(
  parts: Omit<Run, 'audit'>,
  particulars: Particulars,
  intake: Intake,
  files: IdentifiedFile[],
): Promise<StoredAudit> {
  const { store, keys, circumstances } = parts;
  throwIfCancelled(circumstances.signal);
  const id = newAuditId();
  // Locked before it is listed, or another process would take it for abandoned.
  using lock = await lockAudit(store, id);
  const audit = insertAudit(store.db, id, {
    ...particulars,
    kind: intake.kind,
    demo: particulars.sample,
    startedAt: store.now().toISOString(),
    finishedAt: null,
    operator: operator(),
    appVersion: appVersion(),
    service: null,
    firstService: circumstances.online?.baseUrl ?? null,
    corpus: null,
    sent: { ...NOTHING_OUTGOING },
    totals: emptyTotals(),
    inputNotices: [],
    sourceNotices: [],
    stopReason: null,
    keyId: keys.id,
    lastingKey: keys.lasting,
    imported: false,
    sealedPending: 0,
    fileCheck: null,
  });
  try {
    const run = { ...parts, audit };
    await runAudit(run, () => importItems(run, intake, files));
    return audit;
  } catch (error) {
    if (!(error instanceof UserError) || audit.imported) throw error;
    // The input was refused part-way, and a refusal leaves nothing behind.
    deleteAuditRows(store.db, audit.number);
    checkpoint(store.db);
    lock[Symbol.dispose]();
    removeLock(store.folder, id);
    throw error;
  }
}

export async function importItems(run: Run, intake: Intake, files: IdentifiedFile[]): Promise<Work> {
  const { store, audit } = run;
  const work = await saveItems(run, intake, files);
  if (audit.imported) {
    joinEvidentSeries(store.db, audit);
    const entries = counted(
      audit.files.reduce((sum, file) => sum + file.entries, 0),
      'entry',
      'entries',
    );
    const origin = files.length > 0 ? counted(files.length, 'file') : `what audit ${audit.recheckOf} kept`;
    logActivity(store, 'import', audit.id, `${AUDIT_KIND_WORDS[audit.kind]}: ${entries} from ${origin}.`);
  }
  return work;
}
