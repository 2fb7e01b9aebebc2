// Saves an input's rows as "not checked", and gathers their look-ups.
import type { PendingReason } from '../../shared/reasons.ts';
import type { ItemKind } from '../../shared/verdicts.ts';
import { gatherLookups, type LookupGatherer } from '../kinds/lookups.ts';
import type { Batch, Plan, PlannedItem } from '../kinds/parsed-input.ts';
import type { Keys } from '../secrets/keys.ts';
import { saveFolderIds } from '../series/mark-targets.ts';
import { signInFinder } from '../sites/matching.ts';
import type { StoredAudit } from '../store/audits.ts';
import type { Db } from '../store/database.ts';
import { entryWriter } from '../store/entries.ts';
import { isKnownExposed } from '../store/exposed-secrets.ts';
import { itemWriter } from '../store/item-writer.ts';
import { pendingCardWriter, type PendingCardWriter } from '../store/pending-card-writer.ts';
import { sealWriter } from './seals.ts';

export interface RowDestination {
  folder: string;
  audit: Pick<StoredAudit, 'id' | 'number' | 'firstAudit' | 'demo' | 'skip'>;
  /** Why each kind's items are pending until they are answered. */
  reasons: Record<ItemKind, PendingReason>;
}

/** It holds the batches that are added until it is told to save them, in the caller's transaction. */
export interface RowWriter {
  plan: Plan;
  gathered: LookupGatherer;
  cards: PendingCardWriter;
  add(batch: Batch): void;
  heldItems(): number;
  /** Leaves the pending cards with their writer. */
  save(): void;
  /** Saves the cards too, and the findings that take every row to see. */
  saveLast(): void;
}

export function rowWriter(db: Db, keys: Keys, { folder, audit, reasons }: RowDestination): RowWriter {
  const { fingerprint, fingerprintKey } = keys;
  const cards = pendingCardWriter(
    { db, folder },
    { audit: audit.number, reason: reasons.card, fingerprintKey },
  );
  const writer = itemWriter(db, audit.number);
  const { insertEntry, insertLink } = entryWriter(db, audit.number);
  const seal = sealWriter(db, audit, keys);
  const gathered = gatherLookups();
  const held: Batch[] = [];
  let heldItems = 0;

  function insertItem(item: PlannedItem): void {
    if (!item.lookup) return writer.insert(item, false);
    writer.insert(Object.assign(item, { reason: reasons[item.kind] }), true);
    seal(item.number, item.lookup);
  }

  function save(): void {
    for (const { items, entries = [], links = [], folderIds } of held.splice(0)) {
      if (folderIds) saveFolderIds(db, audit.firstAudit, entries, folderIds);
      items.forEach(insertItem);
      links.forEach(insertLink);
      entries.forEach(insertEntry);
    }
    heldItems = 0;
  }

  return {
    plan: {
      skip: audit.skip,
      fingerprint,
      isExposed: (secret) => isKnownExposed(db, secret, audit.demo),
      sharedSignIns: signInFinder(folder),
      defersCardFingerprints: true,
    },
    gathered,
    cards,
    add(batch) {
      // Pending cards go to their writer at once: a million items cost the garbage collector less if they die young.
      const items = batch.items.filter((item) => {
        const serial = item.lookup && gathered.add(item.lookup, item.number).serial;
        if (serial && item.digits) cards.insert(item, item.digits, serial);
        return !(serial && item.digits);
      });
      held.push({ ...batch, items });
      heldItems += batch.items.length;
    },
    heldItems: () => heldItems,
    save,
    saveLast() {
      save();
      cards.flush();
      for (const [item, finding] of gathered.findings()) writer.addFinding(item, finding);
    },
  };
}
