import { setImmediate } from 'node:timers/promises';
import { countedEntries } from '../../shared/audits.ts';
import { counted } from '../../shared/format.ts';
import { KIND_FACTS } from '../../shared/kinds.ts';
import { liveReadOf, MANAGER_WORDS } from '../../shared/origin.ts';
import type { PendingReason } from '../../shared/reasons.ts';
import { sum } from '../../shared/totals.ts';
import { ITEM_KINDS, type ItemKind } from '../../shared/verdicts.ts';
import { KINDS, type Scoring } from '../kinds/index.ts';
import { gatherLookups } from '../kinds/lookups.ts';
import type { Batch, ParsedInput, PlannedItem } from '../kinds/parsed-input.ts';
import { saveFolderIds } from '../series/mark-targets.ts';
import { joinEvidentSeries } from '../series/membership.ts';
import { signInFinder } from '../sites/matching.ts';
import { drain, inSteps, type Steps } from '../steps.ts';
import { logActivity } from '../store/activity.ts';
import { saveAudit, type StoredAudit } from '../store/audits.ts';
import { inTransaction } from '../store/database.ts';
import { entryWriter } from '../store/entries.ts';
import { isKnownExposed } from '../store/exposed-secrets.ts';
import { itemWriter } from '../store/item-writer.ts';
import { pendingCardWriter } from '../store/pending-card-writer.ts';
import type { Run } from './ask-sources.ts';
import { fileCheck } from './file-check.ts';
import type { IdentifiedFile } from './open-input.ts';
import type { Work } from './run.ts';
import { sealWriter } from './seals.ts';

/** Each commit writes its pages out again, so a few large ones are far quicker than many small. */
const ITEMS_PER_COMMIT = 10_000;

/** Reads the whole input. Its last rows are left to be saved during the look-ups. Null after a cancel. */
export async function importItems(
  run: Run,
  parsed: ParsedInput,
  files: IdentifiedFile[],
): Promise<Work | null> {
  const { store, audit, keys, sources, meter } = run;
  const { db } = store;
  const { number, demo } = audit;
  const { signal } = sources.setup.options;
  const waitReasons = new Map(ITEM_KINDS.map((kind) => [kind, sources.waitReason(kind)]));
  const reasonFor = (kind: ItemKind): PendingReason => waitReasons.get(kind) ?? 'interrupted';
  await using cardWriter = pendingCardWriter(store, {
    audit: number,
    reason: reasonFor('card'),
    fingerprintKey: keys.fingerprintKey,
  });
  const writer = itemWriter(db, number);
  const { insertEntry, insertLink } = entryWriter(db, number);
  const seal = sealWriter(db, audit, keys);
  const gathered = gatherLookups();
  const scorer = await KINDS[audit.kind].scoring?.();
  let scoring: Scoring | undefined;
  let scoreRemaining: Work['scoreRemaining'];
  await using untilRead = new AsyncDisposableStack();
  // After a cancel or a fault, nobody will ask for the scores.
  untilRead.defer(() => scoring?.stop());
  const unsaved: Steps[] = [];
  let unsavedItems = 0;

  function gather(batch: Batch): void {
    const serials = batch.items.map(
      ({ lookup, number: item }) => lookup && gathered.add(lookup, item).serial,
    );
    // Pending cards go to their writer at once: a million items cost the garbage collector less if they die young.
    const withoutCards = (): Batch => ({
      ...batch,
      items: batch.items.filter((item, index) => {
        const serial = serials[index];
        if (serial && item.digits) cardWriter.insert(item, item.digits, serial);
        return !(serial && item.digits);
      }),
    });
    function* finishAndSave(steps: Steps): Steps {
      yield* steps;
      yield* save(withoutCards());
    }
    unsaved.push(batch.steps ? finishAndSave(batch.steps) : save(withoutCards()));
    unsavedItems += batch.items.length;
  }

  function* save({ items, entries = [], links = [], folderIds }: Batch): Steps {
    if (folderIds) saveFolderIds(db, audit.firstAudit, entries, folderIds);
    yield* inSteps(items, insertItem);
    yield* inSteps(links, insertLink);
    if (entries.length > 0) cardWriter.flush();
    // Last, since an entry that a kill left without its items would read as having nothing to check.
    yield* inSteps(entries, insertEntry);
  }

  function insertItem(item: PlannedItem): void {
    if (!item.lookup) return writer.insert(item, false);
    writer.insert(Object.assign(item, { reason: reasonFor(item.kind) }), true);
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
      unsaved.splice(0).forEach(drain);
      saveAudit(db, audit);
    });
    unsavedItems = 0;
    cardWriter.flushInThread();
  }

  meter.start('reading', null);
  for await (const batch of parsed.batches({
    skip: audit.skip,
    fingerprint: keys.fingerprint,
    isExposed: (fingerprint) => isKnownExposed(db, fingerprint, demo),
    sharedSignIns: signInFinder(store.folder),
    defersCardFingerprints: true,
    allowsSteps: !sources.notSentReason,
    startScoring: (passwords) => (scoring = scorer?.startScoring(passwords)),
  })) {
    if (scoring) scoreRemaining = await scoring.upFront(batch.items, meter, signal);
    else meter.advance(batch.items.length);
    // Its scoring starts in one of the steps.
    if (batch.steps) scoreRemaining = async (answers) => scoring?.later(batch.items)(answers);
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

  function* lastRows(): Steps {
    // With the first rows, so that a kill part-way still shows how many the file held.
    saveAudit(db, audit);
    for (const steps of unsaved.splice(0)) yield* steps;
    cardWriter.flush();
    for (const [item, finding] of gathered.findings()) writer.addFinding(item, finding);
    if (!keys.lasting) audit.fileCheck = fileCheck(files, lookups);
    markImported(run, files.length);
  }

  untilRead.move();
  return { lookups, carriedOf: gathered.carriedOf, scoreRemaining, unsavedRows: lastRows() };
}

function markImported({ store, audit }: Run, fileCount: number): void {
  audit.imported = true;
  joinEvidentSeries(store.db, audit);
  saveAudit(store.db, audit);
  const entries = countedEntries(sum(audit.files.map((file) => file.entries)), audit.kind);
  const live = liveReadOf(audit);
  const input = live ? `${MANAGER_WORDS[live.manager].program} ${live.version}` : counted(fileCount, 'file');
  const origin = fileCount > 0 ? input : `what audit ${audit.recheckOf} kept`;
  logActivity(store, 'import', audit.id, `${KIND_FACTS[audit.kind].name}: ${entries} from ${origin}.`);
}
