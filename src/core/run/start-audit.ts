import { setImmediate } from 'node:timers/promises';
import { AUDIT_KIND_WORDS, countedEntries } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import { counted } from '../../shared/format.ts';
import { NOTHING_OUTGOING } from '../../shared/outgoing.ts';
import type { PendingReason } from '../../shared/reasons.ts';
import { sum, fullTotals } from '../../shared/totals.ts';
import type { ItemKind } from '../../shared/verdicts.ts';
import { KINDS, type Scoring } from '../kinds/index.ts';
import { gatherLookups } from '../kinds/lookups.ts';
import { saveFolderIds } from '../series/mark-targets.ts';
import { joinEvidentSeries, newSeriesName } from '../series/membership.ts';
import { appVersion } from '../resources.ts';
import { logActivity, operator } from '../store/activity.ts';
import { deleteAuditRows, insertAudit, newAuditId, saveAudit, type StoredAudit } from '../store/audits.ts';
import { checkpoint, inTransaction } from '../store/database.ts';
import { insertEntries } from '../store/entries.ts';
import { itemWriter } from '../store/item-writer.ts';
import { pendingCardWriter } from '../store/pending-card-writer.ts';
import { removeLock } from '../store/locks.ts';
import { tidySeries } from '../store/series.ts';
import { lockAudit } from './audit-lock.ts';
import { fileCheck } from './file-check.ts';
import type { Batch, Intake } from '../kinds/intake.ts';
import type { IdentifiedFile } from './open-input.ts';
import { runAudit, type Work } from './run.ts';
import type { Run } from './ask-sources.ts';
import { sealWriter } from './seals.ts';

/** Each commit writes its pages out again, so a few large ones are far quicker than many small. */
const ITEMS_PER_COMMIT = 10_000;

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
> & {
  /** Without one, it starts a series that is named after its file. */
  series?: string;
  firstAudit?: number;
};

/** Saves an input as a new audit, and looks it up. */
export async function startAudit(
  parts: Omit<Run, 'audit'>,
  facts: NewAudit,
  intake: Intake,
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
      series: facts.series ?? newSeriesName(store.db, intake.kind, facts.files[0]?.name ?? ''),
      awaitsMarks: facts.recheckOf === null,
      kind: intake.kind,
      carry: intake.carry?.length ? intake.carry : undefined,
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
    await runAudit(run, () => importItems(run, intake, files));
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

export async function importItems(run: Run, intake: Intake, files: IdentifiedFile[]): Promise<Work> {
  const { store, audit } = run;
  const work = await saveItems(run, intake, files);
  if (audit.imported) {
    joinEvidentSeries(store.db, audit);
    const entries = countedEntries(sum(audit.files.map((file) => file.entries)), audit.kind);
    const origin = files.length > 0 ? counted(files.length, 'file') : `what audit ${audit.recheckOf} kept`;
    logActivity(store, 'import', audit.id, `${AUDIT_KIND_WORDS[audit.kind]}: ${entries} from ${origin}.`);
  }
  return work;
}

/** Saves every item of the input. After a cancel, `audit.imported` is still false. */
async function saveItems(run: Run, intake: Intake, files: IdentifiedFile[]): Promise<Work> {
  const { store, audit, keys, sources, meter } = run;
  const { db } = store;
  const writer = itemWriter(db, audit.number);
  const { signal } = sources.setup.options;
  const reasonFor = (kind: ItemKind): PendingReason => sources.waitReason(kind) ?? 'interrupted';
  await using cardWriter = pendingCardWriter(store, {
    audit: audit.number,
    reason: reasonFor('card'),
    fingerprintKey: keys.fingerprintKey,
  });
  const seal = sealWriter(db, audit, keys);
  const gathered = gatherLookups();
  const scorer = await KINDS[audit.kind].scoring?.();
  let scoring: Scoring | undefined;
  await using cleanUp = new AsyncDisposableStack();
  // After a cancel or a fault, nobody will ask for the scores.
  cleanUp.defer(() => (audit.imported ? undefined : scoring?.stop()));
  let scoreRemaining: Work['scoreRemaining'];
  let unsaved: Batch[] = [];
  let unsavedItems = 0;

  /** Pending cards go to their writer at once: a million items cost the garbage collector less if they die young. */
  function gather(batch: Batch): void {
    const items = batch.items.filter((item) => {
      const serial = item.lookup && gathered.add(item.lookup, item.number).serial;
      if (!serial || !item.digits) return true;
      cardWriter.insert(item, item.digits, serial);
      return false;
    });
    unsaved.push({ ...batch, items });
    unsavedItems += batch.items.length;
  }

  function insert({ items, entries = [], links = [], folderIds }: Batch): void {
    insertEntries(db, audit.number, entries, links);
    if (folderIds) saveFolderIds(db, audit.firstAudit, entries, folderIds);
    for (const item of items) {
      if (item.lookup) {
        writer.insert({ ...item, reason: reasonFor(item.kind) }, true);
        seal(item.number, item.lookup);
      } else writer.insert(item, false);
    }
  }

  async function commit(isLast: boolean): Promise<void> {
    await cardWriter.flushed();
    inTransaction(db, () => {
      unsaved.forEach(insert);
      if (isLast) {
        cardWriter.flush();
        for (const [item, finding] of gathered.findings()) writer.addFinding(item, finding);
        if (!keys.lasting) audit.fileCheck = fileCheck(files, gathered.lookups());
      }
      audit.files = intake
        .files()
        .map((file, index) => ({ ...audit.files[index], ...file }) as StoredAudit['files'][0]);
      audit.inputNotices = [...new Map(intake.notices().map((notice) => [notice.text, notice])).values()];
      saveAudit(db, { ...audit, imported: isLast });
    });
    audit.imported = isLast;
    unsaved = [];
    unsavedItems = 0;
    cardWriter.flushInThread();
  }

  meter.start('reading', null);
  for await (const batch of intake.batches({
    skip: audit.skip,
    fingerprint: keys.fingerprint,
    defersCardFingerprints: true,
    startScoring: (passwords) => (scoring = scorer?.startScoring(passwords)),
  })) {
    if (scoring) scoreRemaining = await scoring.upFront(batch.items, meter, signal);
    else meter.advance(batch.items.length);
    if (signal?.aborted) return { lookups: gathered.lookups() };
    if (unsavedItems >= ITEMS_PER_COMMIT) {
      await commit(false);
      await setImmediate();
    }
    gather(batch);
  }
  await commit(true);
  return { lookups: gathered.lookups(), carriedOf: gathered.carriedOf, scoreRemaining };
}
