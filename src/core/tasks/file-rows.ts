// An audit's rows, as tasks are paired with them: a vault's entries and addresses, or a list's cards or addresses.
import type { Subject } from '../../shared/tasks.ts';
import { KINDS } from '../kinds/index.ts';
import { pairingRules, pairRows, type Pairable } from '../series/pairing.ts';
import type { StoredAudit } from '../store/audits.ts';
import {
  allComparedItems,
  numberedItems,
  relatedItems,
  type ComparedItem,
  type Marker,
} from '../store/compared-items.ts';
import type { Db } from '../store/database.ts';
import { readAddressLinks, readEntries, type StoredEntry } from '../store/entries.ts';
import type { RowPlace } from '../store/tasks.ts';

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

export function vaultRows(db: Db, audit: StoredAudit): FileRow[] {
  const items = allComparedItems(db, audit.number);
  const own = Map.groupBy(items, ({ kind, row }) => (kind === 'email' ? 0 : row));
  const links = Map.groupBy(readAddressLinks(db, audit.number), ({ row }) => row);
  const entries = readEntries(db, audit.number).map((entry): FileRow => {
    const { row: number, key, title: label, site, username } = entry;
    const secrets = own.get(number) ?? NONE;
    return {
      kind: 'entry',
      key,
      fingerprint: secrets.map(({ fingerprint }) => fingerprint).join(''),
      label,
      site,
      username,
      folder: entry.folders[0],
      file: audit.firstAudit,
      isEntry: true,
      number,
      audit,
      subject: 'login',
      items: secrets,
      entry,
      addresses: links.get(number)?.flatMap(({ item }) => items[item - 1] ?? []) ?? NONE,
    };
  });
  return entries.concat((own.get(0) ?? []).map((item) => itemRow(audit, item)));
}

/** Every row of a vault. A list can be huge, so of that only the rows related to `markers`, and those `numbered`. */
export function fileRows(db: Db, audit: StoredAudit, markers: Marker[], numbered: number[] = []): FileRow[] {
  if (KINDS[audit.kind].hasEntries) return vaultRows(db, audit);
  const items = [...relatedItems(db, audit.number, markers), ...numberedItems(db, audit.number, numbered)];
  return [...new Map(items.map((item) => [item.number, item])).values()]
    .sort((first, second) => first.number - second.number)
    .map((item) => itemRow(audit, item));
}

/** What the series holds: the rows of its last whole file, each replaced by its row in any spot check since. */
export function heldRows(db: Db, files: StoredAudit[], rowsOf: (file: StoredAudit) => FileRow[]): FileRow[] {
  return files.reduce<FileRow[]>((held, file) => {
    const rows = rowsOf(file);
    if (held.length === 0) return rows;
    const pairs = pairRows(held, rows, pairingRules(db, files[0], file, rows));
    return pairs.flatMap(([before, after]) => after ?? before ?? []);
  }, []);
}

/** What is kept of a row to pair it by. */
export function identityOf(row: FileRow): Pairable {
  const { kind, key, fingerprint, label, site, username, folder, reference, last4, brand, full_number } = row;
  if (row.subject === 'card') return { kind, fingerprint, label, reference, last4, brand, full_number };
  return row.isEntry
    ? { kind, key, fingerprint, label, site, username, folder }
    : { kind, key, fingerprint: '', label };
}
