import { findingsToBits } from '../../shared/findings.ts';
import type { PendingReason } from '../../shared/reasons.ts';
import { fingerprinter, fingerprintText } from '../secrets/fingerprint.ts';
import { startThread, type Thread } from '../threads.ts';
import { bulkInsert, compacted, type Column, type Value } from './bulk-insert.ts';
import type { Db, Store } from './database.ts';
import { itemId, VERDICT_CODE } from './item-rows.ts';
import type { NewItem } from './item-writer.ts';

const COLUMNS =
  'id file row sheet line label findings key brand last4 reference full_number card_lookup'.split(' ');

/** Saves cards that await their look-up, which is nearly every row of a large file. It holds them until a flush. */
export interface PendingCardWriter extends AsyncDisposable {
  /** Only the fingerprint of `digits` is saved. It is made at the flush, since that is as slow as reading the row. */
  insert(item: NewItem, digits: string, cardLookup: number): void;
  /** In the caller's transaction. */
  flush(): void;
  /** In a transaction of another thread, while this one reads on. Write nothing more until `flushed`. */
  flushInThread(): void;
  flushed(): Promise<void>;
}

interface Destination {
  audit: number;
  reason: PendingReason;
  fingerprintKey: Uint8Array;
}

export interface CardsToSave extends Destination {
  folder: string;
  /** Each card's digits, between spaces. */
  digits: string;
  columns: Record<string, Column>;
}

export function pendingCardWriter({ db, folder }: Store, destination: Destination): PendingCardWriter {
  let digits: string[] = [];
  let rows: Value[][] = [];
  let thread: Thread<CardsToSave, void> | undefined;
  let flushing = Promise.resolve();

  function take(): CardsToSave {
    const columns = COLUMNS.map(
      (name, index) => [name, compacted(rows.map((row) => row[index] ?? null))] as const,
    );
    const cards = { ...destination, folder, digits: digits.join(' '), columns: Object.fromEntries(columns) };
    [digits, rows] = [[], []];
    return cards;
  }

  return {
    insert(
      { number, file, row, sheet = null, line = null, label, findings, key, card },
      cardDigits,
      cardLookup,
    ) {
      const { brand = null, last4 = null, reference = null, full } = card ?? {};
      const bits = findingsToBits(findings);
      rows.push([
        number,
        file,
        row,
        sheet,
        line,
        label,
        bits,
        key,
        brand,
        last4,
        reference,
        Number(full),
        cardLookup,
      ]);
      digits.push(cardDigits);
    },
    flush() {
      if (rows.length > 0) insertCards(db, take());
    },
    flushInThread() {
      if (rows.length === 0) return;
      thread ??= startThread('card-saving-thread');
      flushing = thread.ask(take());
      // A failure is thrown by `flushed`.
      flushing.catch(() => undefined);
    },
    flushed: () => flushing,
    async [Symbol.asyncDispose]() {
      await Promise.allSettled([flushing]);
      await thread?.[Symbol.asyncDispose]();
    },
  };
}

export function insertCards(db: Db, { audit, reason, fingerprintKey, digits, columns }: CardsToSave): void {
  const keyed = fingerprinter(fingerprintKey);
  const fingerprint = digits.split(' ').map((card) => keyed(fingerprintText('card', card)));
  const pending = {
    kind: { always: 'card' },
    verdict: { always: VERDICT_CODE['not-checked'] },
    reason: { always: reason },
    pending: { always: 1 },
  };
  bulkInsert(
    db,
    'items',
    fingerprint.length,
    { ...columns, ...pending, fingerprint },
    {
      id: (number) => itemId(number, String(audit)),
      fingerprint: (hex) => `unhex(${hex})`,
    },
  );
}
