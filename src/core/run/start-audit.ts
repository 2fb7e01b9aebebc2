import { setImmediate } from 'node:timers/promises';
import { countedEntries } from '../../shared/audits.ts';
import { UserError } from '../../shared/errors.ts';
import { counted } from '../../shared/format.ts';
import { KIND_FACTS } from '../../shared/kinds.ts';
import { liveReadOf, MANAGER_WORDS } from '../../shared/origin.ts';
import { NOTHING_OUTGOING } from '../../shared/outgoing.ts';
import type { PendingReason } from '../../shared/reasons.ts';
import { sum, fullTotals } from '../../shared/totals.ts';
import type { ItemKind } from '../../shared/verdicts.ts';
import { KINDS, type Scoring } from '../kinds/index.ts';
import { gatherLookups } from '../kinds/lookups.ts';
import { saveFolderIds } from '../series/mark-targets.ts';
import { joinEvidentSeries, newSeriesName } from '../series/membership.ts';
import { appVersion } from '../resources.ts';
import { signInFinder } from '../sites/matching.ts';
import { logActivity, operator } from '../store/activity.ts';
import { deleteAuditRows, insertAudit, newAuditId, saveAudit, type StoredAudit } from '../store/audits.ts';
import { checkpoint, inTransaction } from '../store/database.ts';
import { insertEntries } from '../store/entries.ts';
import { itemWriter, type ItemWriter } from '../store/item-writer.ts';
import { isKnownExposed } from '../store/exposed-secrets.ts';
import { pendingCardWriter } from '../store/pending-card-writer.ts';
import { removeLock } from '../store/locks.ts';
import { tidySeries } from '../store/series.ts';
import type { Write } from './answer-log.ts';
import { lockAudit } from './audit-lock.ts';
import { fileCheck } from './file-check.ts';
import type { Batch, ParsedInput, PlannedItem } from '../kinds/parsed-input.ts';
import type { IdentifiedFile } from './open-input.ts';
import { runAudit, type Work } from './run.ts';
import type { Run } from './ask-sources.ts';
import { sealWriter } from './seals.ts';

/** Each commit writes its pages out again, so a few large ones are far quicker than many small. */
const ITEMS_PER_COMMIT = 10_000;
/** The rows that are saved at a time while look-ups are under way. A reply that arrives meanwhile waits for them. */
const ROWS_PER_TURN = 100;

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
  /** Without one, it starts a series that is named after its file. */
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

/** Reads the whole input. Its last rows are left to be saved during the look-ups. Null after a cancel. */
export async function importItems(
  run: Run,
  parsed: ParsedInput,
  files: IdentifiedFile[],
): Promise<Work | null> {
  const { store, audit, keys, sources, meter } = run;
  const { db } = store;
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
  let scoreRemaining: Work['scoreRemaining'];
  await using untilRead = new AsyncDisposableStack();
  // After a cancel or a fault, nobody will ask for the scores.
  untilRead.defer(() => scoring?.stop());
  const unsaved: Write[] = [];
  let unsavedItems = 0;

  /** Pending cards go to their writer at once: a million items cost the garbage collector less if they die young. */
  function gather(batch: Batch): void {
    const items = batch.items.filter((item) => {
      const serial = item.lookup && gathered.add(item.lookup, item.number).serial;
      if (!serial || !item.digits) return true;
      cardWriter.insert(item, item.digits, serial);
      return false;
    });
    const { entries = [], links = [], folderIds } = batch;
    if (folderIds) unsaved.push(() => saveFolderIds(db, audit.firstAudit, entries, folderIds));
    const count = Math.max(items.length, entries.length, links.length);
    for (let start = 0; start < count; start += ROWS_PER_TURN) {
      const end = start + ROWS_PER_TURN;
      unsaved.push((writer) => {
        insertEntries(db, audit.number, entries.slice(start, end), links.slice(start, end));
        for (const item of items.slice(start, end)) insert(writer, item);
      });
    }
    unsavedItems += batch.items.length;
  }

  function insert(writer: ItemWriter, item: PlannedItem): void {
    if (!item.lookup) return writer.insert(item, false);
    writer.insert({ ...item, reason: reasonFor(item.kind) }, true);
    seal(item.number, item.lookup);
  }

  function noteWhatWasRead(): void {
    audit.files = parsed
      .files()
      .map((file, index) => ({ ...audit.files[index], ...file }) as StoredAudit['files'][0]);
    audit.inputNotices = [...new Map(parsed.notices().map((notice) => [notice.text, notice])).values()];
  }

  async function commit(): Promise<void> {
    await cardWriter.flushed();
    noteWhatWasRead();
    inTransaction(db, () => {
      const writer = itemWriter(db, audit.number);
      for (const write of unsaved.splice(0)) write(writer);
      saveAudit(db, audit);
    });
    unsavedItems = 0;
    cardWriter.flushInThread();
  }

  meter.start('reading', null);
  for await (const batch of parsed.batches({
    skip: audit.skip,
    fingerprint: keys.fingerprint,
    isExposed: (fingerprint) => isKnownExposed(db, fingerprint, audit.demo),
    sharedSignIns: signInFinder(store.folder),
    defersCardFingerprints: true,
    startScoring: (passwords) => (scoring = scorer?.startScoring(passwords)),
  })) {
    if (scoring) scoreRemaining = await scoring.upFront(batch.items, meter, signal);
    else meter.advance(batch.items.length);
    if (signal?.aborted) return null;
    if (unsavedItems >= ITEMS_PER_COMMIT) {
      await commit();
      await setImmediate();
    }
    gather(batch);
  }
  await cardWriter.flushed();
  noteWhatWasRead();
  const lookups = gathered.lookups();
  const lastRows = unsaved.pop();
  unsaved.push((writer) => {
    lastRows?.(writer);
    cardWriter.flush();
    for (const [item, finding] of gathered.findings()) writer.addFinding(item, finding);
    if (!keys.lasting) audit.fileCheck = fileCheck(files, lookups);
    markImported(run, files.length);
  });
  untilRead.move();
  return { lookups, carriedOf: gathered.carriedOf, scoreRemaining, unsavedRows: unsaved };
}

function markImported({ store, audit }: Run, fileCount: number): void {
  audit.imported = true;
  joinEvidentSeries(store.db, audit);
  const entries = countedEntries(sum(audit.files.map((file) => file.entries)), audit.kind);
  const live = liveReadOf(audit);
  const input = live ? `${MANAGER_WORDS[live.manager].program} ${live.version}` : counted(fileCount, 'file');
  const origin = fileCount > 0 ? input : `what audit ${audit.recheckOf} kept`;
  logActivity(store, 'import', audit.id, `${KIND_FACTS[audit.kind].name}: ${entries} from ${origin}.`);
}
