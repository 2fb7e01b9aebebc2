import { setImmediate } from 'node:timers/promises';
import type { Keys } from '../secrets/keys.ts';
import { saveAudit, type StoredAudit } from '../store/audits.ts';
import { inTransaction, type Store } from '../store/database.ts';
import { insertEntries } from '../store/entries.ts';
import { itemWriter } from '../store/item-writer.ts';
import { pendingCardWriter } from '../store/pending-card-writer.ts';
import { sealedWriter } from '../store/pending.ts';
import type { Circumstances } from './circumstances.ts';
import { fileCheck } from './file-check.ts';
import type { Batch, Intake } from './intake.ts';
import type { IdentifiedFile } from './open-input.ts';
import { sealLookup } from './sealed.ts';
import type { LaterScoring } from '../kinds/vault/checks/scoring.ts';
import {
  duplicateCards,
  noLookups,
  addPending,
  addPendingCard,
  type PendingLookups,
} from './pending-lookups.ts';
import type { Meter } from './progress.ts';

/** Each commit writes its pages out again, so a few large ones are far quicker than many small. */
const ITEMS_PER_COMMIT = 10_000;

/** One process's turn at an audit, which it holds the lock of. */
export interface Run {
  store: Store;
  audit: StoredAudit;
  keys: Keys;
  circumstances: Circumstances;
  meter: Meter;
}

/** What is left to do once the items are saved. */
export interface Work {
  pending: PendingLookups;
  /** Scores the passwords that were put off, while the network is busy. */
  scoreLater?: LaterScoring;
}

/** Saves every item of the input. After a cancel, `audit.imported` is still false. */
export async function saveItems(run: Run, intake: Intake, files: IdentifiedFile[]): Promise<Work> {
  const { store, audit, keys, circumstances, meter } = run;
  const { db } = store;
  const writer = itemWriter(db, audit.number);
  const cardWriter = pendingCardWriter(db, audit.number, circumstances.heldBack ?? 'interrupted');
  const seal = sealedWriter(db, audit.number);
  const work: Work = { pending: noLookups() };
  let unsaved: Batch[] = [];

  function insert({ items, entries = [], links = [] }: Batch): void {
    insertEntries(db, audit.number, entries, links);
    for (const item of items) {
      const { lookup, number } = item;
      if (lookup?.kind === 'card') {
        cardWriter.insert(item, addPendingCard(work.pending, number, lookup).serial);
        continue;
      }
      if (lookup) addPending(work.pending, number, lookup);
      if (lookup && circumstances.heldBack) item.reason = circumstances.heldBack;
      writer.insert(item, lookup !== null);
      if (lookup && keys.lasting) seal(number, sealLookup(keys, audit.id, number, lookup));
    }
  }

  function commit(isLast: boolean): void {
    inTransaction(db, () => {
      unsaved.forEach(insert);
      cardWriter.flush();
      if (isLast) {
        for (const item of duplicateCards(work.pending)) writer.addFinding(item, 'duplicate');
        if (!keys.lasting) audit.fileCheck = fileCheck(files, work.pending);
      }
      audit.files = intake
        .files()
        .map((file, index) => ({ ...audit.files[index], ...file }) as StoredAudit['files'][0]);
      audit.inputNotices = [...new Map(intake.notices().map((notice) => [notice.code, notice])).values()];
      saveAudit(db, { ...audit, imported: isLast });
    });
    audit.imported = isLast;
    unsaved = [];
  }

  meter.start('reading', null);
  for await (const batch of intake.batches({ skip: audit.skip, fingerprint: keys.fingerprint })) {
    if (intake.kind === 'vault') work.scoreLater = await scoreFirst(run, batch);
    else meter.advance(batch.items.length);
    if (circumstances.signal?.aborted) return work;
    if (unsaved.reduce((count, { items }) => count + items.length, 0) >= ITEMS_PER_COMMIT) {
      commit(false);
      await setImmediate();
    }
    unsaved.push(batch);
  }
  commit(true);
  return work;
}

/** The estimator's word lists take a while to load, and only a vault needs them. */
async function scoreFirst({ circumstances, meter }: Run, { items }: Batch): Promise<Work['scoreLater']> {
  const { scoreUpFront } = await import('../kinds/vault/checks/scoring.ts');
  return scoreUpFront(items, {
    overlaps: circumstances.online !== null,
    signal: circumstances.signal,
    meter,
  });
}
