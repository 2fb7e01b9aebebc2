// An audit's rows, as tasks are paired with them: a vault's entries and addresses, or a list's cards or addresses.
import type { Subject } from '../../shared/tasks.ts';
import type { StoredAudit } from '../store/audits.ts';
import { relatedItems, numberedItems, type ComparedItem, type Marker } from '../store/compared-items.ts';
import type { Db } from '../store/database.ts';
import type { StoredEntry } from '../store/entries.ts';
import type { RowPlace } from '../store/tasks.ts';
import type { Pairable } from './identity.ts';

export interface FileRow extends Pairable, RowPlace {
  audit: StoredAudit;
  subject: Subject;
  /** The card or address itself, or an entry's passwords and cards. */
  items: ComparedItem[];
  entry?: StoredEntry;
  addresses: ComparedItem[];
}

const NONE: ComparedItem[] = [];

export function itemRow(audit: StoredAudit, item: ComparedItem): FileRow {
  const { kind, key, fingerprint, label, reference, last4, brand, full_number, number } = item;
  const subject = kind === 'card' ? 'card' : 'address';
  const file = audit.firstAudit;
  return {
    kind,
    key,
    fingerprint,
    label,
    reference,
    last4,
    brand,
    full_number,
    file,
    isEntry: false,
    number,
    audit,
    subject,
    items: [item],
    addresses: NONE,
  };
}

/** The items without repeats, in the file's order. */
export function distinctItems(items: ComparedItem[]): ComparedItem[] {
  return [...new Map(items.map((item) => [item.number, item])).values()].sort(
    (first, second) => first.number - second.number,
  );
}

/** The rows of a card or address list that are related to `markers`, and those `numbered`. */
export function listRows(db: Db, audit: StoredAudit, markers: Marker[], numbered: number[] = []): FileRow[] {
  const items = [...relatedItems(db, audit.number, markers), ...numberedItems(db, audit.number, numbered)];
  return distinctItems(items).map((item) => itemRow(audit, item));
}
