import { setImmediate } from 'node:timers/promises';
import { countedEntries } from '../../shared/audits.ts';
import { counted } from '../../shared/format.ts';
import { KIND_FACTS } from '../../shared/kinds.ts';
import { liveReadOf, MANAGER_WORDS } from '../../shared/origin.ts';
import type { PendingReason } from '../../shared/reasons.ts';
import { sum } from '../../shared/totals.ts';
import type { ItemKind } from '../../shared/verdicts.ts';
import { startScoring, type Scoring } from '../kinds/index.ts';
import { gatherLookups, type Lookups } from '../kinds/lookups.ts';
import { planWithoutSaving, type ParsedInput } from '../kinds/parsed-input.ts';
import { joinEvidentSeries } from '../series/membership.ts';
import { logActivity } from '../store/activity.ts';
import { saveAudit, type StoredAudit } from '../store/audits.ts';
import { keyOf } from '../store/cipher.ts';
import { inTransaction } from '../store/database.ts';
import { startThread } from '../threads.ts';
import type { Run } from './ask-sources.ts';
import { fileCheck } from './file-check.ts';
import type { IdentifiedFile } from './open-input.ts';
import { rowWriter, type RowDestination } from './row-writer.ts';
import type { Work } from './run.ts';
import type { VaultToSave } from './vault-thread.ts';

/** Each commit writes its pages out again, so a few large ones are far quicker than many small. */
const ITEMS_PER_COMMIT = 10_000;

/** Reads the whole input and saves its rows, or leaves those to a thread where replies will be awaited. Null after a cancel. */
export async function importItems(
  run: Run,
  parsed: ParsedInput,
  files: IdentifiedFile[],
): Promise<Work | null> {
  const { store, keys, sources, meter } = run;
  const { db } = store;
  const { signal } = sources.setup.options;
  meter.start('reading', null);
  if (parsed.deferred && !sources.notSentReason) return importInThread(run, parsed, parsed.deferred, files);

  const rows = rowWriter(db, keys, destinationOf(run));
  await using cards = rows.cards;
  let scoring: Scoring | undefined;
  await using untilSaved = new AsyncDisposableStack();
  // After a cancel or a fault, nobody will ask for the scores.
  untilSaved.defer(() => scoring?.stop());

  async function commit(work: () => void): Promise<void> {
    await cards.flushed();
    inTransaction(db, () => {
      saveWhatWasRead(run, parsed);
      work();
    });
  }

  for await (const batch of parsed.batches({
    ...rows.plan,
    startScoring: (passwords) => (scoring = startScoring(passwords)),
  })) {
    if (scoring) await scoring.upFront(meter, signal);
    else meter.advance(batch.items.length);
    if (signal?.aborted) return null;
    if (rows.heldItems() >= ITEMS_PER_COMMIT) {
      await commit(() => rows.save());
      cards.flushInThread();
      await setImmediate();
    }
    rows.add(batch);
  }
  const lookups = rows.gathered.lookups();
  await commit(() => {
    rows.saveLast();
    markImported(run, files, lookups);
  });
  untilSaved.move();
  return { lookups, carriedOf: rows.gathered.carriedOf, alongside: scoring?.saveRemaining };
}

function importInThread(
  run: Run,
  parsed: ParsedInput,
  { vault, firstPass }: NonNullable<ParsedInput['deferred']>,
  files: IdentifiedFile[],
): Work | null {
  const { store, audit, keys, sources } = run;
  const gathered = gatherLookups();
  for (const { lookup, number } of firstPass(planWithoutSaving(audit.skip)))
    if (lookup) gathered.add(lookup, number);
  if (sources.setup.options.signal?.aborted) return null;
  // Now, so that a kill still shows how many rows the file held.
  saveWhatWasRead(run, parsed);
  const lookups = gathered.lookups();
  return {
    lookups,
    carriedOf: gathered.carriedOf,
    async alongside(log) {
      await using thread = startThread<VaultToSave | 'save' | 'score', unknown>('vault-thread');
      await thread.ask({ ...destinationOf(run), vault, dataKey: keys.dataKey, databaseKey: keyOf(store.db) });
      await log.pauseFor(async () => {
        await thread.ask('save');
        inTransaction(store.db, () => markImported(run, files, lookups));
      });
      await thread.ask('score');
    },
  };
}

function destinationOf({ store, audit, sources }: Run): RowDestination {
  const reason = (kind: ItemKind): PendingReason => sources.waitReason(kind) ?? 'interrupted';
  const reasons = { password: reason('password'), email: reason('email'), card: reason('card') };
  return { folder: store.folder, audit, reasons };
}

function saveWhatWasRead({ store, audit }: Run, parsed: ParsedInput): void {
  audit.files = parsed
    .files()
    .map((file, index) => ({ ...audit.files[index], ...file }) as StoredAudit['files'][0]);
  audit.inputNotices = [...new Map(parsed.notices().map((notice) => [notice.text, notice])).values()];
  saveAudit(store.db, audit);
}

function markImported({ store, audit, keys }: Run, files: IdentifiedFile[], lookups: Lookups): void {
  if (!keys.lasting) audit.fileCheck = fileCheck(files, lookups);
  audit.imported = true;
  joinEvidentSeries(store.db, audit);
  saveAudit(store.db, audit);
  const entries = countedEntries(sum(audit.files.map((file) => file.entries)), audit.kind);
  const live = liveReadOf(audit);
  const input = live
    ? `${MANAGER_WORDS[live.manager].program} ${live.version}`
    : counted(files.length, 'file');
  const origin = files.length > 0 ? input : `what audit ${audit.recheckOf} kept`;
  logActivity(store, 'import', audit.id, `${KIND_FACTS[audit.kind].name}: ${entries} from ${origin}.`);
}
