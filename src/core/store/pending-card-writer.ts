import { setImmediate } from 'node:timers/promises';
import { findingsToBits } from '../../shared/findings.ts';
import type { PendingReason } from '../../shared/reasons.ts';
import { fingerprinter, fingerprintText } from '../secrets/fingerprint.ts';
import { startThread, type Thread } from '../threads.ts';
import { bulkInsert, columnsOf, type Column, type Value } from './bulk-insert.ts';
import { keyOf } from './cipher.ts';
import type { Db, Store } from './database.ts';
import { itemId, VERDICT_CODE } from './item-rows.ts';
import type { NewItem } from './item-writer.ts';

const COLUMNS =
  'id file row sheet line label findings key brand last4 reference full_number card_lookup'.split(' ');

const FINGERPRINTS_PER_TURN = 100;

/** Saves cards that await their look-up, which is nearly every row of a large file. It holds them until a flush. */
export interface PendingCardWriter extends AsyncDisposable {
  /** Only the fingerprint of `digits` is saved. That is slow to make, so whichever thread is free makes it. */
  insert(item: NewItem, digits: string, cardLookup: number): void;
  /** Saves the cards that it holds, in the caller's transaction. */
  flush(): void;
  /** Saves them in another thread's transaction, while this one reads on. Write nothing more until `flushed`. */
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
  databaseKey: string;
  /** The first cards' fingerprints, as hex. They are joined by spaces, since one string crosses to a thread sooner than many. */
  fingerprints: string;
  /** The numbers of the remaining cards, joined in the same way. */
  digits: string;
  columns: Record<string, Column>;
}

export function pendingCardWriter(
  { db, folder }: Pick<Store, 'db' | 'folder'>,
  destination: Destination,
): PendingCardWriter {
  let digits: string[] = [];
  let fingerprints: string[] = [];
  let rows: Value[][] = [];
  let thread: Thread<CardsToSave, void> | undefined;
  let flushing = Promise.resolve();
  let isFlushing = false;
  const fingerprintOf = cardFingerprinter(destination);

  function take(): CardsToSave {
    const cards = {
      ...destination,
      folder,
      databaseKey: keyOf(db),
      fingerprints: fingerprints.join(' '),
      digits: digits.slice(fingerprints.length).join(' '),
      columns: columnsOf(COLUMNS, rows),
    };
    [digits, fingerprints, rows] = [[], [], []];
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
      isFlushing = true;
      flushing = thread.ask(take()).finally(() => (isFlushing = false));
      // A failure is thrown by `flushed`.
      flushing.catch(() => undefined);
    },
    async flushed() {
      // While the other thread is saving, this one makes the fingerprints of the next cards.
      while (fingerprints.length < digits.length) {
        await setImmediate();
        if (!isFlushing) break;
        const next = digits.slice(fingerprints.length, fingerprints.length + FINGERPRINTS_PER_TURN);
        fingerprints.push(...next.map(fingerprintOf));
      }
      await flushing;
    },
    async [Symbol.asyncDispose]() {
      await Promise.allSettled([flushing]);
      await thread?.[Symbol.asyncDispose]();
    },
  };
}

function cardFingerprinter({ fingerprintKey }: Destination): (digits: string) => string {
  const keyed = fingerprinter(fingerprintKey);
  return (digits) => keyed(fingerprintText('card', digits));
}

export function insertCards(db: Db, cards: CardsToSave): void {
  const { audit, reason, columns } = cards;
  const listed = (text: string): string[] => (text === '' ? [] : text.split(' '));
  const fingerprint = listed(cards.fingerprints).concat(listed(cards.digits).map(cardFingerprinter(cards)));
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
